"""Words an action that came as data (JSON, a call's arguments, a table's row) in the motion language."""

import re
from contextlib import suppress

from simyard.embodied.language.forms.literals import MAX_DEPTH, POSITIONAL, NoLiteral, Value, literal_at

ACTION_WORD = (
    r"(?i:move|turn|rotate|look|go(?=to|_| |\b)|walk|step(?=[_ ]?[flrb])|strafe|fly|tilt|navigate"
    r"|click|forward|backward"
    r"|stay|stop|wait|done|finish|(?:final|submit)[_ ]?answer|answer|say|speak|note|remember|twin_move)"
)
# In the order in which they are trusted to hold the action.
ACTION_KEYS = (
    *("final_action", "next_action", "action", "action_name", "action_type", "command", "decision", "movement"),
    *("motion", "actions", "tool_calls", "executable_plan", "行动", "动作", "行動", "動作", "アクション"),
)
DIRECTION_KEYS = ("direction", "dir", "side", "方向")
POINT_KEYS = ("pixel", "target_pixel", "point_2d", "bbox_2d", "point", "coordinate", "coordinates", "target")
_AMOUNT_KEYS = {
    "cm": r"\w*cm|\w*centimet\w+",
    "radians": r"\w*rad(?:ian)?s?",
    "m": r"(?:\w+_)?(?:distance|dist|length|met(?:er|re)s|m|距离|距離)",
    "degrees": r"(?:\w+_)?(?:degrees?|deg|angle|rotation|角度)",
    "steps": r"(?:num_)?steps",
    "": r"amount|value|magnitude|by",
}
ARGUMENT_KEY = "|".join([*_AMOUNT_KEYS.values(), *DIRECTION_KEYS, "units?", "x", "y", "pixel"])
NAME_KEYS = ("name", "tool_name", "tool", "function", "type")
_ARGUMENTS_KEYS = ("function", "arguments", "parameters", "args", "params", "action_input", "input")
_TEXT_KEYS = ("answer", "final_answer", "text", "message", "content", "note", "value", POSITIONAL)
_ANSWER_KEYS = ("final_answer", "answer", "choice", "答案", "回答")
_NOTE_KEYS = ("note", "notes", "memory")
_SPEECH_KEYS = ("say", "speech")
_OWN_WORDS_KEYS = (*_ANSWER_KEYS, *_NOTE_KEYS, *_SPEECH_KEYS)
THINKING_KEY = re.compile(r"th(?:ought|ink)|reason|rationale|analy|expla|observ|descri|plan|previous|history|思考|理由")
_GENERAL_VERBS = ("move", "turn", "look", "navigate")
_NUMBER = re.compile(r"[-+]?\d*\.?\d+")

Fields = dict[str, Value]


def in_words(value: Value, name: str = "", depth: int = 0) -> str:
    """Words the action in some data, or gives an empty text. `name` is the function that was called."""
    if depth > MAX_DEPTH:
        return ""
    if isinstance(value, dict):
        return _record(flattened(value), snake_case(name), depth + 1)
    if name:
        return _record({POSITIONAL: value}, snake_case(name), depth + 1)
    if isinstance(value, list):
        return ", then ".join(filter(None, (in_words(item, depth=depth + 1).rstrip(".") for item in value)))
    return value


def snake_case(name: str) -> str:
    """Gives a key or a function's name one form: `robot.moveForward` becomes move_forward."""
    return re.sub(r"\W+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name.rpartition(".")[2])).lower().strip("_")


def flattened(record: Fields) -> Fields:
    """Lifts a call's arguments up beside its name, and drops empty fields."""
    fields = {snake_case(key): value for key, value in record.items() if value}
    for key in _ARGUMENTS_KEYS:
        inner = fields.get(key)
        if isinstance(inner, str) and inner.startswith("{"):  # OpenAI's arguments are JSON in a string
            with suppress(NoLiteral):
                inner = literal_at(inner, 0)[0]
        if isinstance(inner, dict):
            del fields[key]
            fields |= {snake_case(name): value for name, value in inner.items() if value}
        elif inner and key != "function":
            fields[POSITIONAL] = fields.pop(key)
    return fields


def _record(fields: Fields, name: str, depth: int) -> str:
    action = _action(fields, name, depth)
    # The answer comes first, so that a move in the same record shows it to be a guess so far.
    answer = _text(fields, _ANSWER_KEYS)
    lines = [f'Answer: "{answer}"'] if answer and not action.startswith('answer "') else []
    lines.append(action)
    for verb, keys in (("note", _NOTE_KEYS), ("say", _SPEECH_KEYS)):
        if (words := _text(fields, keys)) and not action.startswith(f'{verb} "'):
            lines.append(f'{verb} "{words}"')
    if str(fields.get("done")).lower() in ("true", "yes"):
        lines.append("done")
    return "\n".join(filter(None, lines))


def _action(fields: Fields, name: str, depth: int) -> str:
    names = [name, *(fields.get(key) for key in NAME_KEYS)]
    called = [
        candidate
        for candidate in names
        if isinstance(candidate, str) and re.match(rf"(?:\w+\.)?{ACTION_WORD}", candidate)
    ]
    stated = next((fields[key] for key in ACTION_KEYS if key in fields), None)
    if isinstance(stated, dict | list):
        return in_words(stated, depth=depth)
    if stated:
        return _sentence(stated if " " in stated else snake_case(stated), fields)
    if called:
        return _sentence(snake_case(called[0]), fields)
    if point := _point(fields, is_meant=False) or _unlabelled_point(fields):
        return point
    verbs = [key for key in fields if re.match(r"(?:move|turn|rotate|look|go|walk|forward|backward)(?:_|$)", key)]
    if verbs := [key for key in verbs if not re.fullmatch(ARGUMENT_KEY, key) and fields[key] not in ("0", "false")]:
        shared = fields if len(verbs) == 1 else {}
        own = [(key, fields[key]) for key in verbs]
        return ", then ".join(_sentence(k, flattened(v) if isinstance(v, dict) else shared | {"": v}) for k, v in own)
    rest = {key: value for key, value in fields.items() if not THINKING_KEY.search(key) or key == "plan"}
    if _text(rest, DIRECTION_KEYS) and all(re.fullmatch(ARGUMENT_KEY, key) for key in rest):
        return _sentence("turn" if re.search("deg|°", " ".join(amounts_in(rest).values())) else "move", rest)
    wrappers = ("plan", "steps", "response", "output", "result", "text", "content", "message")
    if wrapped := next((rest[key] for key in wrappers if key in rest), None):
        return in_words(wrapped, depth=depth)
    # A key that is not known may hold prose with an order in it.
    texts = (value for key, value in rest.items() if isinstance(value, str) and key not in _OWN_WORDS_KEYS)
    return "\n".join(text for text in texts if re.search(rf"\b{ACTION_WORD}", text))


def _sentence(verb: str, fields: Fields) -> str:
    verb = verb.replace("_", " ").strip(" .")
    text = _text(fields, _TEXT_KEYS)
    if re.fullmatch(r"(?:final |submit )?answer", verb, re.I):
        return f'answer "{text}"' if text else ""
    if speaking := re.fullmatch(r"(say|speak)|note|remember", verb, re.I):
        return f'{"say" if speaking[1] else "note"} "{text}"' if text else ""
    if point := _point(fields, is_meant=bool(re.search(r"pixel|click", verb, re.I))):
        return point
    if re.search(r"\d|^(?:stay|stop|wait|done|finish|look around)", verb, re.I):
        return verb  # the other fields can only repeat it
    given = _text(fields, ("move", POSITIONAL))
    if verb == "twin move" or (verb in _GENERAL_VERBS and re.match(rf"(?!forward|backward){ACTION_WORD}", given)):
        return given  # it is a whole order already
    amounts = amounts_in(fields)
    is_turn = re.match(r"turn|rotate|look|tilt", verb, re.I)
    wanted = [words for unit, words in amounts.items() if not (is_turn and unit in ("m", "cm"))]
    arguments = " ".join(filter(None, [_text(fields, DIRECTION_KEYS), given.removeprefix("true"), *wanted]))
    is_japanese = re.search(r"[\u3040-\u30ff転]", verb + arguments)
    return f"{arguments} {verb}".strip() if is_japanese else f"{verb} {arguments}".strip()


def amounts_in(fields: Fields) -> dict[str, str]:
    """Collects the amounts, by the unit that each one's key implies."""
    amounts = {}
    for key, value in fields.items():
        unit = next((unit for unit, keys in _AMOUNT_KEYS.items() if re.fullmatch(keys, key)), None)
        if unit is not None and isinstance(value, str) and re.search(r"\d|[^\x00-\x7f]|\w \w", value):
            stated = _text(fields, ("unit", "units")) or unit
            amounts[unit] = f"{value} {stated}".strip() if _NUMBER.fullmatch(value) else value
    return amounts


def _point(fields: Fields, *, is_meant: bool) -> str:
    """Finds the pixel that the fields point at.

    Numbers that are not called a pixel may be a place in the world, and are left alone.
    """
    box = _numbers(fields.get("box_2d", ""))
    if len(box) == 4:
        return _as_gemini_points((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
    if "label" in fields and len(pair := _numbers(fields.get("point", ""))) == 2 and not is_meant:
        if isinstance(fields["point"], dict):  # it names its axes
            return f"go to pixel ({pair[0]:g}, {pair[1]:g})"
        return _as_gemini_points(*pair)
    keys = (*POINT_KEYS, POSITIONAL) if is_meant else POINT_KEYS[:4]
    candidates = [fields[key] for key in keys if key in fields] + ([fields] if is_meant else [])
    numbers = next(filter(None, map(_numbers, candidates)), [])
    if len(numbers) == 4:
        numbers = [(numbers[0] + numbers[2]) / 2, (numbers[1] + numbers[3]) / 2]
    return f"go to pixel ({numbers[0]:g}, {numbers[1]:g})" if len(numbers) == 2 else ""


def _unlabelled_point(fields: Fields) -> str:
    """Reads gemini's point with no label, which is two whole thousandths. Other numbers may be a place in the world."""
    point = fields.get("point")
    if not (isinstance(point, list) and len(pair := _numbers(point)) == 2):
        return ""
    is_in_thousandths = all(str(number).isdecimal() for number in point) and max(pair) <= 1000
    return _as_gemini_points(*pair) if is_in_thousandths else ""


def _as_gemini_points(y: float, x: float) -> str:
    """Reads a point as Gemini and Gemma give it: y first, in thousandths."""
    return f"go to pixel ({x:g}, {y:g}) in thousandths"


def _numbers(value: Value) -> list[float]:
    if isinstance(value, dict):
        value = [value.get("x", ""), value.get("y", "")]
    return [float(number) for number in _NUMBER.findall(str(value))]


def _text(fields: Fields, keys: tuple[str, ...]) -> str:
    """Returns the first of these fields, on one line and fit to be put in quotation marks."""
    value = next((fields[key] for key in keys if key in fields), "")
    words = [value] if isinstance(value, str) else [item for item in value if isinstance(item, str)]
    return " ".join(" ".join(words).replace('"', "'").split())
