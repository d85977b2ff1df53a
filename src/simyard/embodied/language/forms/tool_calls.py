"""Each model family has its own syntax for a tool call. This writes them all as `name{arguments}`."""

import json
import re

_NAME = r"(?P<name>[\w.-]{1,60})"
_TOKEN = r"<[|｜][^<>\s]{1,40}[|｜]>"
_BEFORE = (
    (r'<\|"\|>|<escape>', '"'),  # Gemma's quotation marks
    (r"\]<\]minimax\[>\[|\[e~\[", ""),
    (r"<\|open\|>([^<>]{1,200})<\|sep\|>", r"<\1>"),  # Kimi K3's tags
    (r"<\|close\|>(\w{1,20})<\|sep\|>", r"</\1>"),
    (r"<(/?)(?:[|｜]{1,2}DSML[|｜]{1,2} ?|(?:atem|seed|minimax|steptml):)", r"<\1"),
    (r"<(/?\w{1,20}):\w{1,20}>", r"<\1>"),  # Hunyuan's suffix
    (r'<(\w{1,40}) ((?:\w{1,40}="[^"<>]{0,300}" ?){1,6})/>', r"\n\1(\2)\n"),
)
_XML_CALLS = (
    rf"<function={_NAME}>(?P<body>.{{0,2000}}?)</function>",  # Qwen, Seed, Nemotron, Llama
    rf'<(?P<tag>invoke|function|call) (?:name|tool)="{_NAME}"[^<>]{{0,40}}>(?P<body>.{{0,2000}}?)</(?P=tag)>',
    rf"<tool_call>\s{{0,9}}{_NAME}\s{{0,9}}(?:<tool_sep>)?(?P<body>\s{{0,9}}<arg_key>.{{0,2000}}?|)</tool_call>",  # GLM
)
_XML_ARGUMENTS = (
    r"<parameter=(\w{1,40})>(.*?)</parameter>",
    r'<(?:parameter|param|argument)\b[^<>]{0,40} (?:name|key)="(\w{1,40})"[^<>]{0,40}>(.*?)</\w{1,9}>',
    r"<arg_key>(\w{1,40})</arg_key>\s*<arg_value>(.*?)</arg_value>",
    r"<(\w{1,40})>([^<]*)</\1>",
)
# What stands before the arguments' opening brace.
_HEADERS = (
    rf"(?:\[TOOL_CALLS\]){_NAME}(?:\[CALL_ID\]\w{{1,20}})?(?:\[ARGS\])?",  # Mistral
    rf"function<[|｜]tool▁sep[|｜]>{_NAME}\s{{0,3}}(?:```json)?",  # DeepSeek R1
    rf"(?<=>){_NAME}(?::\d{{1,3}})?<[|｜](?:tool▁sep|tool_call_argument_begin)[|｜]>",  # DeepSeek V3.1, Kimi K2
    rf"(?:commentary)? ?\bto={_NAME}(?:{_TOKEN}|commentary|json| ){{0,8}}",  # gpt-oss
    rf"\bcall:{_NAME}",  # Gemma
    rf"\bAction: ?{_NAME}\s{{1,3}}Action Input:",  # ReAct
)
_OTHER_MARKERS = re.compile(
    rf"<\|start\|>assistant|(?<=<\|message_model\|>)\w{{1,60}}(?=<\|content_invoke)|{_TOKEN}|<\|\w{{1,20}}>|<\w{{1,20}}\|>"
    r"|\[TOOL_CALLS\]|\[END FINAL RESPONSE\]|</?(?:tool_?calls?|TOOLCALL|function_calls?|tools|calls)>"
)


def with_plain_calls(text: str) -> str:
    """Rewrites each tool call as `name{arguments}` on a new line, and drops the special tokens that frame a reply."""
    for pattern, replacement in _BEFORE:
        text = re.sub(pattern, replacement, text)
    for pattern in _XML_CALLS:
        text = re.sub(pattern, _xml_call, text, flags=re.S)
    for pattern in _HEADERS:
        text = re.sub(pattern + r"\s{0,3}(?=\{)", r"\n\g<name>", text)
    return _OTHER_MARKERS.sub("\n", text)


def _xml_call(match: re.Match[str]) -> str:
    body = re.sub(r"</?json\b[^<>]{0,40}>", "", match["body"]).strip()
    if not body.startswith("{"):
        found = next(filter(None, (re.findall(pattern, body, re.S) for pattern in _XML_ARGUMENTS)), [])
        body = json.dumps({key: value.strip() for key, value in found}, ensure_ascii=False)
    return f"\n{match['name']}{body}\n"
