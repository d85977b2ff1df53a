"""Whether the words around `done`, `answer` or the like make it something that the agent does now."""

import re

from simyard.embodied.language.grammar import chinese, english
from simyard.embodied.language.phrase import Stance

_CONDITION = re.compile(
    r"\b(?:if|unless|when|once|until|whether|as soon as|later|eventually|(?:after|before) (?:i|we))\b"
    r"|\b(?:after(?! that)|before)\b.*(?:\bwill|'ll)\b|もし|なら|たら|れば|場合|如果|假如|要是|一旦|等到|之后|以后|时,"
)
_LATER_CONDITION = re.compile(r"\b(?:(?<!see )(?<!check )if|unless|when|once|after|as soon as|later|soon|yet)\b")
_CONCLUSION = re.compile(r"\b(?:so|but|therefore)\b|;|所以|因此|ので")
_CLAUSE_START = re.compile(r".*(?:[,;—→\[{、]| - |->|\b(?:and|then|so|but|therefore|thus)\b|ので|所以|然后)")
_CONVICTION = re.compile(r"^i(?: am|'m)? (?:now )?(?:think|believe|conclude|sure|confident|certain)(?: that)? ")
_JAPANESE_LEAD = re.compile(
    r"(?:私は|次は|まずは?|では|これで|よって|したがって|その場で|ここで|一度|もう一度|ゆっくり)*"
)


def stance_between(before: str, after: str) -> Stance:
    """Tells an order from a refusal or a mention. `before` and `after` are the rest of its sentence, in lower case."""
    since_conclusion = _CONCLUSION.split(before[-400:])[-1]
    if after.rstrip().endswith(("?", "か", "吗")) or _CONDITION.search(since_conclusion):
        return "mention"
    if english.NEGATION.search(since_conclusion.rpartition(",")[2]):
        return "refusal"
    lead = _CLAUSE_START.sub("", since_conclusion).lstrip(" \"'(")
    if subjects := list(english.LATE_SUBJECT.finditer(lead)):
        lead = lead[subjects[-1].start() :]
    lead = _CONVICTION.sub("", lead)
    is_own = any(form.fullmatch(lead) for form in (english.INTENT, chinese.INTENT, _JAPANESE_LEAD))
    return "order" if is_own and not _LATER_CONDITION.search(after[:400]) else "mention"
