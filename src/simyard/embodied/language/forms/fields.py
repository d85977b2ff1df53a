"""Gathers an action that is spread over labelled fields or a table's cells into one sentence."""

import re

from simyard.embodied.language.forms.literals import Value
from simyard.embodied.language.forms.records import ACTION_KEYS, ARGUMENT_KEY, in_words

_ACTION = "|".join(key.replace("_", " ") for key in ACTION_KEYS)
_ARGUMENT = ARGUMENT_KEY.replace(r"(?:\w+_)?", "(?:turn |move )?").replace(r"\w*", "")
_LABEL = rf"(?:{_ACTION}|{_ARGUMENT}|action input)(?: ?\(\w{{1,9}}\))?"
_VALUE = r"(?:[^\n,;|:=()]|\([^\n()]{0,40}\)|(?<=\d),(?=\d)){1,80}?"
_FIELD = rf"\b({_LABEL}) ?[:=]\s{{0,3}}({_VALUE})(?=\.? ?(?:[\n,;|)]|$)|\.? {_LABEL} ?[:=])"
_RUN = re.compile(rf"{_FIELD}(?:[\s.,;|]{{1,6}}{_FIELD}){{1,6}}", re.I)
_TAGGED = re.compile(rf"<({_LABEL})>\s{{0,9}}([^<>]{{1,300}})</\1>", re.I)
_TABLE = re.compile(r"(?:^ ?\|.*\| ?(?:\n|\Z)){2,}", re.M)
_THINKING_LABEL = "(?:thoughts?|thinking|reason(?:ing)?|rationale|explanation|justification|analysis|理由|原因|思考) ?:"
_LATER_THINKING = re.compile(rf"^{_THINKING_LABEL}\s{{0,3}}[^\n]*(?:\n[^\n:]+$)*", re.I | re.M)
_OPENING_THINKING = re.compile(
    rf"\A{_THINKING_LABEL}.*?^(?=(?:final )?(?:response|answer|action) ?:)", re.I | re.M | re.S
)
# "Turn left (amount: 45 degrees)"
_LABELLED_AMOUNT = re.compile(
    r"\b((?:move|walk|go|turn|rotate|look) (?:forward|ahead|back|backward|left|right|up|down))[\s.,(]{1,3}"
    r"(?:amount|distance|angle) ?(?:[:=]|- ) ?(?=[\d.])",
    re.I,
)
_CAMEL_CASE = re.compile(r"\b(Move|Turn|Rotate|Look)(Ahead|Forward|Back|Backward|Left|Right|Up|Down|Around)\b")


def with_tags_as_labels(text: str) -> str:
    """Rewrites a tag such as `<direction>left</direction>` as a labelled field."""
    return _TAGGED.sub(r"\n\1: \2\n", text)


def with_fields_in_words(text: str) -> str:
    """Rewrites the labelled fields and tables of a plain text as sentences.

    Labelled reasons are left out where the action has a label too, as they name other moves.
    """
    text = _CAMEL_CASE.sub(r"\1 \2", _OPENING_THINKING.sub("", text))
    text = _LABELLED_AMOUNT.sub(r"\1 ", _RUN.sub(_run_in_words, _TABLE.sub(_table_in_words, text)))
    action = re.search(rf"^(?:{_ACTION}) ?:", text, re.I | re.M)
    return text[: action.end()] + _LATER_THINKING.sub("", text[action.end() :]) if action else text


def _run_in_words(run: re.Match[str]) -> str:
    fields = re.findall(_FIELD, run[0], re.I)
    labels = [label.lower() for label, _ in fields]
    # With no action, a direction and a distance may say where something is; an amount is only ever of a move.
    if sum(bool(re.fullmatch(_ACTION, label)) for label in labels) != 1 and sorted(labels) != ["amount", "direction"]:
        return run[0]
    record: dict[str, Value] = {label: value.strip("\"' ") for label, value in fields}
    return f"Action: {in_words(record)}"


def _table_in_words(table: re.Match[str]) -> str:
    lines = [line.strip(" |") for line in table[0].splitlines() if re.search(r"\w", line)]
    rows = [[cell.strip() for cell in line.split("|")] for line in lines]
    if len(rows) < 2:
        return table[0]
    heads, *body = rows
    is_across = any(re.fullmatch(_ACTION, head, re.I) for head in heads)
    if len(heads) == 2 and any(re.fullmatch(_LABEL, row[0], re.I) for row in body):
        return "".join(f"{row[0]}: {row[-1]}\n" for row in rows)  # a field to a row
    if not is_across:
        return table[0]
    if len(body) > 1 and any(re.search(r"option|pros|risk|score|result", head, re.I) for head in heads):
        return "\n"  # moves that are weighed or reported, and not ordered
    records: list[Value] = [dict(zip(heads, row, strict=False)) for row in body]
    is_under_label = table.string[: table.start()].rstrip().endswith(":")
    return f"{'' if is_under_label else 'Action: '}{in_words(records)}\n"
