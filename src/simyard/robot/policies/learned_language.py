"""The instructions that the `learned` policy can carry out: to take one of ten objects to the basket."""

import re

OBJECTS = (
    *("alphabet soup", "cream cheese", "salad dressing", "bbq sauce", "ketchup"),
    *("tomato sauce", "butter", "milk", "chocolate pudding", "orange juice"),
)
IT = "it"

_NAME = "|".join(OBJECTS)
_COURTESY = re.compile(
    r"\b(?:please|now|first|next(?! job)|finally|gently|carefully|for me"
    r"|(?:could|can|would) you|i would like you to|your (?:next )?job is to)\b"
)
_TAKE = "pick up|pick|grab|grasp|lift up|lift|take|get|fetch|bring"
_PUT = "put|place|set|drop|move|carry|bring|take"
_PACKET = "bottle|box|can|carton"
_THING = rf"(?:(?:the |a )?(?:(?:{_PACKET}) of )?(?P<name>{_NAME})(?: (?:{_PACKET}))?|it)"
_TO_THE_BASKET = "(?:in|into|inside|to|over to) (?:the )?(?:basket|hamper)"
_FORMS = (
    re.compile(rf"(?:(?:{_TAKE}) )?{_THING}(?: up)?(?: (?:and )?(?:then )?(?:{_PUT}) it {_TO_THE_BASKET})?"),
    re.compile(rf"(?:then )?(?:{_PUT}) {_THING} {_TO_THE_BASKET}"),
)
# A whole sentence that begins with its subject asks for nothing.
_REMARKS = re.compile(r"\s*(?:(?:it|we|the|there) [^.!?]*\. +)*(?=\w)")


def object_to_fetch(instruction: str) -> str | None:
    """Gives one of OBJECTS, or IT. It is None for an instruction that asks for anything else, or anything more."""
    text = instruction.casefold()
    remarks = _REMARKS.match(text)
    if remarks and not re.search(_NAME, remarks[0]):
        text = text[remarks.end() :]
    words = " ".join(re.findall(r"[^\W_]+", text))
    words = " ".join(_COURTESY.sub("", words).split())
    for form in _FORMS:
        if found := form.fullmatch(words):
            return found["name"] or IT
    return None
