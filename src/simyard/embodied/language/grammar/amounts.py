"""Numbers and units, in digits or in words."""

import math
import re

from simyard.embodied.language.phrase import Amount, Unit

_UNITS: list[tuple[str, Unit, float]] = [
    (r"centimet(?:er|re)s?|cms?|センチ(?:メートル)?", "m", 0.01),
    (r"millimet(?:er|re)s?|mm|ミリ(?:メートル)?", "m", 0.001),
    (r"kilomet(?:er|re)s?|km|キロ(?:メートル)?", "m", 1000),
    (r"decimet(?:er|re)s?|dm", "m", 0.1),
    (r"miles?|マイル", "m", 1609.344),
    (r"met(?:er|re)s?|m|メートル|メーター", "m", 1),
    (r"feet|foot|ft|フィート", "m", 0.3048),
    (r"inch(?:es)?|in(?! (?:the|a|front|that|this|order|place)\b)|インチ", "m", 0.0254),
    (r"yards?|yds?|ヤード", "m", 0.9144),
    (r"degrees?|degs?|°|度", "deg", 1),
    (r"radians?|rads?|ラジアン", "deg", 180 / math.pi),
    (r"(?:full )?(?:turns?|rotations?|revolutions?|circles?)|回転(?!し|す)|周", "deg", 360),
    (r"(?:small |short |big |large |more )?(?:steps?|paces?|strides?)|歩(?![くきいこけ])", "step", 1),
]
_SMALL = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORD_VALUES = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_KANJI_DIGITS = "〇一二三四五六七八九"
_KANJI_POWERS = {"十": 10, "百": 100, "千": 1000}
_PARTS = {"half": 2, "third": 3, "quarter": 4}

_WORD = rf"(?:{'|'.join(_WORD_VALUES)}|hundred|thousand)\b"
_PART = r"(?:(?:a|one|two|three)[ -])?(?:half|third|quarter)s?\b"
_DIGITS = r"\d{1,9} \d{1,3}/\d{1,3}|\d{1,3}/\d{1,3}|\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{0,12}[.,]\d{1,20}|\d{1,12}"
_NUMBER = (
    rf"[-+]?(?:{_DIGITS})(?![\d.,]?\d)(?:e[-+]?\d{{1,2}})?(?: and {_PART})?"
    rf"|{_PART}(?:(?: of)?[ -]an?\b)?"
    rf"|(?:minus |negative )?(?:a |point )?{_WORD}(?:(?:[ -]|(?<=hundred) and | point ){_WORD}){{0,8}}(?: and {_PART})?"
    rf"|an?\b|[{_KANJI_DIGITS}零十百千][{_KANJI_DIGITS}十百千点.・]{{0,9}}|半"
)
_UNIT = "|".join(f"(?P<unit{number}>{pattern})" for number, (pattern, _, _) in enumerate(_UNITS))
_AMOUNT = re.compile(rf"(?P<number>{_NUMBER})(?:[ -]?(?:{_UNIT})(?![a-z])(?P<half> and a half\b|半)?)?")
_RANGE = re.compile(r" ?(?:-|–|~|〜|to |or |から) ?")


def amount_at(text: str, position: int) -> tuple[Amount, int] | None:
    """Reads the amount that starts exactly here, and where it ends. A range such as "1-2 m" has the unit "unknown"."""
    match = _AMOUNT.match(text, position)
    if not match:
        return None
    unit: Unit = "bare"
    size = 1.0
    for number, (_, kind, factor) in enumerate(_UNITS):
        if match[f"unit{number}"]:
            unit, size = kind, factor
    if unit == "bare" and match["number"] in ("a", "an", "半"):
        return None
    joint = _RANGE.match(text, match.end())
    upper = joint and _AMOUNT.match(text, joint.end())
    if upper and upper["number"] not in ("a", "an"):
        return Amount(0, "unknown", text[position : upper.end()]), upper.end()
    try:
        value = (_value(match["number"]) + (0.5 if match["half"] else 0)) * size
    except (ValueError, ZeroDivisionError):
        return Amount(0, "unknown", match[0]), match.end()
    return Amount(round(value, 9), unit, match[0]), match.end()


def is_two_numbers(text: str) -> bool:
    """True if the text begins with number words that do not make one number, such as "one two" or "twenty thirty"."""
    small, tens, teens = ("|".join(words) for words in (_SMALL, _TENS, _SMALL[10:]))
    return bool(re.match(rf"(?:(?:{small})[ -](?:{small}|{tens})|(?:{tens})[ -](?:{tens}|{teens}))\b", text))


def _value(number: str) -> float:
    if sign := re.match(r"-|minus |negative ", number):
        return -_value(number[sign.end() :])
    if mixed := re.fullmatch(rf"(.+) and ({_PART})|\+?(\d+) (\d+/\d+)", number):
        return sum(_value(part) for part in mixed.groups() if part)
    if part := re.match(r"(?:(\w+)[ -])?(half|third|quarter)", number):
        return _WORD_VALUES.get(part[1], 1) / _PARTS[part[2]]
    if "/" in number:
        above, below = number.split("/")
        return float(above) / float(below)
    if re.search(r"\d", number):
        return float(number.replace(",", "" if re.fullmatch(r"\+?[1-9]\d{0,2}(?:,\d{3})+", number) else "."))
    return _english_words(number) if number.isascii() else _kanji(number)


def _english_words(number: str) -> float:
    whole, _, decimals = number.partition("point")
    total = current = 0
    for word in re.findall(r"[a-z]+", whole):
        if word == "thousand":
            total += max(current, 1) * 1000
            current = 0
        elif word == "hundred":
            current = max(current, 1) * 100
        elif word in _WORD_VALUES:
            value = _WORD_VALUES[word]
            # "one eighty" is 180
            current = current * 100 + value if 0 < current < 10 and value >= 10 else current + value
    digits = "".join(str(_WORD_VALUES.get(word, "?")) for word in re.findall(r"[a-z]+", decimals))
    return 1.0 if number in ("a", "an") else float(f"{total + current}.{digits}")


def _kanji(number: str) -> float:
    if number == "半":
        return 0.5
    digits = number.replace("零", "〇").translate(str.maketrans(_KANJI_DIGITS + "点・", "0123456789.."))
    whole, _, decimals = digits.partition(".")
    terms = re.findall(r"(\d*)([十百千]?)", whole)
    total = sum(int(count or 1) * _KANJI_POWERS.get(power, 1) for count, power in terms if count or power)
    return float(f"{total}.{decimals}")
