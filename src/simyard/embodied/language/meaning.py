"""Turns one phrase into numbers, filling in defaults where it gives none."""

import math
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field

from simyard.config.settings import Settings, any_case
from simyard.embodied.language.phrase import Phrase, Unit
from simyard.embodied.language.points import usual_unit_of
from simyard.spatial.pose import wrapped

Channel = Literal["move", "rise", "turn", "gaze"]
_BEARINGS = {"forward": 0.0, "left": 90.0, "right": -90.0, "back": 180.0}
_OPPOSITES = ({"left", "right"}, {"forward", "back"}, {"up", "down"})


class InterpreterConfig(Settings):
    """The `interpreter` section: what is assumed where a reply leaves something out."""

    on_unparsed: Annotated[Literal["hold", "repeat_last"], any_case] = "hold"
    default_step: float = Field(0.5, gt=0, le=1000)
    default_turn: float = Field(30, gt=0, le=360)
    default_pitch: float = Field(15, gt=0, le=180)
    diagonal_bearing: float = Field(45, gt=0, lt=90)
    point_unit: Annotated[Literal["pixels", "thousandths", "percent"], any_case] | None = None

    def for_model(self, model: str) -> Self:
        """Returns these settings, with the model's own unit for points unless one is set."""
        return self.model_copy(update={"point_unit": self.point_unit or usual_unit_of(model)})


class Unreadable(Exception):
    """The phrase is an order, but carrying it out would take a guess."""


@dataclass
class Meaning:
    """The fields of a Command that one phrase sets."""

    fields: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    used_default: bool = False


def channel_of(phrase: Phrase) -> Channel:
    """Names the kind of movement.

    Phrases on one channel compete, and the last wins; those on different channels combine.
    """
    is_vertical = bool(phrase.directions) and set(phrase.directions) <= {"up", "down"}
    if phrase.verb == "move":
        return "rise" if is_vertical else "move"
    return "gaze" if is_vertical else "turn"


def meaning_of(phrase: Phrase, config: InterpreterConfig) -> Meaning:
    """Turns a phrase into a command's fields. Raises Unreadable instead of guessing."""
    if phrase.doubt:
        raise Unreadable(phrase.doubt)
    if any(pair <= set(phrase.directions) for pair in _OPPOSITES):
        raise Unreadable("its directions contradict each other")
    if any(amount.unit == "unknown" for amount in phrase.amounts):
        raise Unreadable("its amount is not one number")
    meaning = Meaning()
    ways = set(phrase.directions)
    sign = -1 if ways & {"right", "down"} else 1
    match channel_of(phrase):
        case "move":
            distance = _size(phrase, "m", config.default_step, meaning)
            bearing = _bearing(phrase, config, meaning)
            meaning.fields = {"distance": abs(distance), "bearing": wrapped(bearing + (180 if distance < 0 else 0))}
            words = "-".join(dict.fromkeys(phrase.directions)) or phrase.text
            meaning.notes.append(f"'{words}' -> bearing {meaning.fields['bearing']:+g} deg")
        case "rise":
            meaning.fields = {"vertical": sign * abs(_size(phrase, "m", config.default_step, meaning))}
            meaning.notes.append(f"'{phrase.text}' -> vertical {meaning.fields['vertical']:+g} m")
        case "gaze":
            meaning.fields = {"pitch_delta": sign * abs(_size(phrase, "deg", config.default_pitch, meaning))}
            meaning.notes.append(f"'{phrase.text}' -> gaze {meaning.fields['pitch_delta']:+g} deg")
        case "turn":
            meaning.fields = {"yaw_delta": _turn(phrase, sign, config, meaning)}
            meaning.notes.append(f"'{phrase.text}' -> turn {meaning.fields['yaw_delta']:+g} deg")
    return meaning


def _size(phrase: Phrase, unit: Unit, default: float, meaning: Meaning) -> float:
    is_heading = unit == "m" and phrase.verb == "move"
    amounts = [amount for amount in phrase.amounts if not (is_heading and amount.unit == "deg")]
    if not amounts:
        meaning.used_default = True
        meaning.notes.append(f"no amount given -> default {default:g} {unit}")
        return default
    amount = amounts[0]
    # "5 feet 6 inches" and "1メートル50センチ" are sums; in "1 m (100 cm)" the second only repeats the first.
    if len(amounts) > 1 and not math.isclose(amounts[1].value, amount.value, rel_tol=0.15):
        if not (len(amounts) == 2 and amount.unit == amounts[1].unit == "m" and 0 < amounts[1].value < amount.value):
            raise Unreadable("it gives more than one amount")
        amount = type(amount)(round(amount.value + amounts[1].value, 9), "m", f"{amount.text} {amounts[1].text}")
    if amount.unit not in (unit, "bare") and (amount.unit, unit) != ("step", "m"):
        raise Unreadable(f"'{amount.text}' is not {'a distance' if unit == 'm' else 'an angle'}")
    value = amount.value * default if amount.unit == "step" else amount.value
    meaning.used_default |= amount.unit != unit
    assumed = {"step": " (default step)", "bare": " (no unit given)"}.get(amount.unit, "")
    meaning.notes.append(f"'{amount.text}' -> {value:g} {unit}{assumed}")
    return value


def _bearing(phrase: Phrase, config: InterpreterConfig, meaning: Meaning) -> float:
    ways = set(phrase.directions)
    if "around" in ways:
        raise Unreadable("'around' is no direction to move in")
    angles = [amount.value for amount in phrase.amounts if amount.unit == "deg"]
    side = ("left" in ways) - ("right" in ways)
    if not side and phrase.diagonal:
        raise Unreadable("it does not say diagonally left or right")
    if side and (angles or phrase.diagonal or len(ways) > 1):
        off_axis = abs(angles[0]) if angles else config.diagonal_bearing
        return side * (180 - off_axis if "back" in ways else off_axis)
    if angles and not ways:
        return angles[0]
    if not ways:
        meaning.used_default = True
        meaning.notes.append("no direction given -> forward")
        return 0.0
    return _BEARINGS[ways.pop()]


def _turn(phrase: Phrase, sign: int, config: InterpreterConfig, meaning: Meaning) -> float:
    ways = set(phrase.directions)
    has_side = bool(ways & {"left", "right"})
    if phrase.verb == "look" and not ways & {"left", "right", "back"}:
        raise Unreadable("it does not say up, down, left or right")
    if not phrase.amounts and ("around" in ways or ways == {"back"}):
        return sign * 180.0
    if not phrase.amounts and phrase.diagonal and has_side:
        return sign * (180 - config.diagonal_bearing if "back" in ways else config.diagonal_bearing)
    angle = _size(phrase, "deg", config.default_turn, meaning)
    if has_side:
        return sign * abs(angle)
    if phrase.amounts and (angle % 180 == 0 or phrase.amounts[0].text[0] in "+-"):
        return angle
    raise Unreadable("it does not say left or right")
