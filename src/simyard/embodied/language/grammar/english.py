"""Finds movements in English.

A verb counts only when the words before it in its clause state the speaker's own intent, and it takes only the
directions and amounts that directly follow it. That is what keeps "the door is 2 m ahead" from moving anyone.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from simyard.embodied.language.grammar.amounts import amount_at
from simyard.embodied.language.phrase import Direction, Phrase, Stance, Verb

# Each verb, as its base and -ing forms, with the direction that it implies.
_VERBS: list[tuple[str, Verb, Direction | None]] = [
    (r"(?:stay|wait|remain|stand|hold)(?:ing)?|stop(?:ping)?|halt|pause|do nothing|keep still", "hold", None),
    (r"back(?:ing)? (?:up|away|off)|retreat(?:ing)?|revers(?:e|ing)", "move", "back"),
    (r"advanc(?:e|ing)|approach(?:ing)?", "move", "forward"),
    (r"ascend(?:ing)?|ris(?:e|ing)", "move", "up"),
    (r"descend(?:ing)?", "move", "down"),
    (r"(?:mak(?:e|ing)|do) a u[ -]turn|u-turn|about[ -]face", "turn", "around"),
    (r"(?:rais|lift)(?:e|ing)? (?:my|the|your) (?:gaze|camera|head|view)", "look", "up"),
    (r"lower(?:ing)? (?:my|the|your) (?:gaze|camera|head|view)", "look", "down"),
    (r"(?:turn|pivot|veer|yaw|swivel)(?:ing)?|(?:rotat|fac)(?:e|ing)|(?:spin|pan)(?:ning)?", "turn", None),
    (r"(?:look|tilt|pitch)(?:ing)?|(?:gaz|glanc)(?:e|ing)", "look", None),
    (r"(?:mov|straf|slid|driv|continu|tak|mak)(?:e|ing)|(?:side[ -]?)?step(?:ping)?|run(?:ning)?", "move", None),
    (r"(?:go|walk|head|proceed|travel|shift|fly|float|drift|climb)(?:ing)?", "move", None),
]
_VERB = re.compile(r"\b(?:" + "|".join(f"({pattern})" for pattern, _, _ in _VERBS) + r")\b")
_DIRECTIONS: list[tuple[str, Direction]] = [
    (r"(?:anti|counter)[ -]?clockwise|ccw|left(?:wards?)?", "left"),
    (
        r"clockwise|cw|right(?:wards?)?"
        r"(?! (?:now|away|here|there|up to|next to|to the|into|past|through|towards?|by the|in front)\b)",
        "right",
    ),
    (r"forwards?|ahead|straight(?! (?:back|up|down|left|right))|onwards?|front", "forward"),
    (r"backwards?|behind(?: me)?|back(?! (?:to(?! (?:the )?(?:left|right|get|see|avoid))|into|towards?)\b)", "back"),
    # In "walk down the hall" and "go up to the door" these are prepositions.
    (r"upwards?|up(?! (?:the|this|that|to (?:the|it|a|an))\b)", "up"),
    (r"downwards?|down(?! (?:the|this|that|to (?:the|it|a|an))\b)", "down"),
    (r"a?round(?! (?:the|a|an|it|this|that)\b)", "around"),
]
_DIRECTION = re.compile(
    "(?:" + "|".join(f"({pattern})" for pattern, _ in _DIRECTIONS) + r")\b(?: side|-hand side)?"
    r"(?! (?:wall|door|doorway|corner|panel|rack|window|room|edge|hatch|shelf|of the)\b)"
)
_MANNER = (
    r"(?!diagonally|nearly|previously|already)[a-z]{3,12}ly|just|now|also|still|again|first|then|next|further|farther"
)
_FILLER = re.compile(
    rf"[ (=~@/]|-(?![\d.])|(?:{_MANNER}|to|towards?|the|my|your|by|for|of|about|approx|another"
    r"|around(?= \d)|some|more|bit|little"
    r"|slight|sharp|small|short|closer|sideways|myself|body|camera|view|gaze|head|in place|on|at|in|direction|distance"
    r"|bearing|an?|angle|turn|step(?=s? )|steps)\b"
)
_DIAGONAL = re.compile(r"diagonal(?:ly)?\b")
_LATER_AMOUNT = re.compile(r"\b(?:by|for) (?:about |another |approximately |roughly )?|(?<= )(?=[\d.]+ ?[a-z°]+$)")
_AFTER_BARE_NUMBER = re.compile(r"$| ?[)]| (?:to|towards?|and|so|because|while|until)\b")
_AFTER_HOLD = re.compile(
    r"$|(?:here|still|put|there|right|in|at|where|for|now|on|to|my|position|a|moving|walking|\d+)\b"
)
_DESCRIBING = re.compile(
    r"\b(?:is|are|was|were|has|have|had|lies|sits|stands|seems|appears|would|will|could|might|may|should|can|cannot|can't"
    r"|won't|did|does|shows|showed|reveals|revealed|leads|led|gives|takes|brings|brought|puts|means|failed|got)\b"
)
_PURPOSE = re.compile(r"\b(?:to|towards?|so|because|since|as|until|while|where|which|that|for|at|into|through|along)\b")

_SOFTENERS = (
    rf"(?:{_MANNER}|ok|okay|alright|yes|well|please|so|thus|therefore|hence|instead|second|third|for now"
    r"|after that|afterwards)"
)
_SELF = r"(?:i|we|you|(?:the |this )?(?:agent|robot))"
_WILL = (
    r"(?:'ll|'d|'m|'re| will| shall| should| must| would| can| am| are| is| be"
    r"| have| has| need| needs| want| plan| intend"
    r"| decide| decided|'ve| choose| chose| like| ought| better| try| going| about| to| think| guess| i| gonna"
    rf"| recommend| suggest| continue| keep| start| begin| by| {_MANNER})"
)
INTENT = re.compile(
    rf"(?:{_SOFTENERS} )*"
    rf"(?:{_SELF}{_WILL}{{0,9}} |let(?:'s| us| me){_WILL}{{0,4}} "
    r"|(?:try|continue|proceed|need|time|going|have|best|better) to "
    r"|(?:keep|continue|try|start|begin)(?: by)? |(?:it is|it's|it would be) (?:best|better|time|safest|wise) to "
    r"|.{0,60}\b(?:action|move|step|plan|choice|decision|option|answer|approach|do)(?: now| here)?"
    r" (?:is|will be|would be)(?: to)? )?"
    rf"(?:{_SOFTENERS} )*"
)
LATE_SUBJECT = re.compile(r"\b(?:i|we)(?='ll| will| should| need| must|'m going| am going)|\blet(?:'s| me)\b")
NEGATION = re.compile(
    r"\b(?:not|never|no|cannot|dont|cant|wont|avoid|without|unable|neither|nor|instead of|rather than|stop)\b|n't\b"
)
_SUPPOSITION = re.compile(r"(?:\w+ )?(?:if|unless|whether|suppose|in case|either)\b")
_NOT_A_REAL_CONDITION = re.compile(r"\b(?:see|check|know|confirm|find out|determine) (?:if|whether)\b")
_JOINT = re.compile(
    r"((?<!\d),|,(?!\d)|[;|—→{}\[\]]|->| - |\b(?:and then|then|but|so|because|since|before|after(?! that)"
    r"|while|until|or(?! \w+ (?:m|met|deg|step))"
    r"|and(?! (?:a |one |three )?(?:half|quarter))(?<!hundred and))\b)"
)
_GOES_ON = re.compile(r"(?:and|then|next|after that|afterwards|finally)\b")
_FIRST = re.compile(r"(?<!the )\bfirst\b")
_TAKES_BACK = re.compile(r"\binstead\b(?! of)|\bon second thought\b")


@dataclass
class _Clause:
    joint: str
    text: str
    next_joint: str


def phrases_in(sentence: str, *, stands_alone: bool) -> Iterator[Phrase]:
    """Finds the movements in an English sentence.

    `stands_alone` says that the sentence is the whole answer, so that "2 m" in it can only be an order.
    """
    pieces = ["", *_JOINT.split(sentence.replace('"', " ").replace("go ahead and ", "")), ""]
    texts = [" ".join(text.split()).strip("'( )") for text in pieces[1::2]]
    clauses = [_Clause(*parts) for parts in zip(pieces[::2], texts, pieces[2::2], strict=False)]
    previous: Phrase | None = None
    inherited: Stance = "order"
    supposing = sentence.endswith("?")
    replaces = bool(_TAKES_BACK.search(sentence))
    joints: set[str] = set()
    follows = bool(_GOES_ON.match(sentence))
    is_put_off = False
    for clause in clauses:
        joints.add(clause.joint)
        if not (text := clause.text.rstrip("?")):
            continue
        supposing = (supposing and not joints & {"but", "so", ";"}) or bool(_SUPPOSITION.match(text))
        if joints & {"but", "so", ";"} or (inherited == "refusal" and joints == {","}):
            inherited = "order"
        phrase = _with_verb(text, clause, inherited, joints)
        if phrase is None and previous and _continues(previous, text, joints):
            joints = set()
            continue
        if phrase is None and (stands_alone or previous) and inherited == "order":
            phrase = _without_verb(text, alone=clause is clauses[0] and not clause.next_joint)
        if phrase:
            if supposing or re.search(r"\b(?:if|unless)\b", _NOT_A_REAL_CONDITION.sub("", text)):
                phrase.stance = "mention"
            if "or" in joints and previous and phrase.stance == "order":
                previous.doubt = phrase.doubt = "it offers a choice"
            phrase.in_sequence = bool(joints & {"and", "then", "and then"})
            phrase.replaces = replaces and phrase.stance == "order"
            replaces &= not phrase.replaces
            phrase.follows = follows
            phrase.comes_first = is_put_off or bool(_FIRST.search(text))
            is_put_off = "before" in joints and not follows  # "Before moving forward, turn left"
            follows |= phrase.stance == "order"
            inherited = phrase.stance
            yield phrase
        elif not re.fullmatch(rf"{_SOFTENERS}|no|hmm", text):
            stands_alone = False
            # "The stairs are narrow and go up 3 m": the subject carries over to the next verb.
            about_something_else = not re.match(rf"{_SELF}\b", text) and _DESCRIBING.search(text)
            inherited = "mention" if about_something_else and clause.next_joint == "and" else "order"
        previous = phrase
        joints = set()


def _with_verb(text: str, clause: _Clause, inherited: Stance, joints: set[str]) -> Phrase | None:
    mention = None
    for match in list(_VERB.finditer(text, 0, 400))[:8]:
        _, verb, implied = _VERBS[(match.lastindex or 1) - 1]
        phrase = Phrase(verb, directions=[implied] if implied else [])
        end = _read_arguments(text, match.end(), phrase) if verb != "hold" else match.end()
        lead = text[: match.start()]
        tail = text[end:].strip()
        if not _complete(phrase, match[0], text[match.end() : end], tail):
            continue
        phrase.text = text[match.start() : end].strip()
        if subjects := list(LATE_SUBJECT.finditer(lead)):
            lead = lead[subjects[-1].start() :]
        before_purpose = _PURPOSE.split(tail, maxsplit=1)[0]
        is_gerund = match[0].split()[0].endswith("ing") and not re.search(r"\w", re.sub(_SOFTENERS, "", lead))
        # "Moving forward is risky", "Looking left, I see a door"
        is_subject = _DESCRIBING.search(tail if is_gerund else before_purpose) or re.match(r"(?:i|we|there)\b", tail)
        is_aside = is_gerund and clause.next_joint == "," and not clause.joint and not phrase.amounts
        is_state = match[0] in ("facing", "looking", "gazing") and (not is_gerund or match[0] == "facing")
        is_reason = joints & {"after", "because", "since", "until"}
        if NEGATION.search(lead):
            phrase.stance = "refusal"
        elif is_subject or is_aside or is_state or is_reason or not INTENT.fullmatch(lead):
            phrase.stance = "mention"
        elif not re.search(rf"\b(?:{_SELF}|let)\b", lead):
            phrase.stance = inherited
        if phrase.stance != "mention":
            return phrase
        mention = phrase
    return mention


def _complete(phrase: Phrase, verb: str, arguments: str, tail: str) -> bool:
    """Settles what a verb means from what follows it, and says whether it is a movement at all."""
    if phrase.verb == "hold":
        return bool(_AFTER_HOLD.match(tail))
    if re.match(r"tak|mak", verb):
        if not re.search(r"turn|step|pace|stride", arguments):
            return False
        phrase.verb = "turn" if "turn" in arguments else "move"
    if phrase.verb == "move" and not phrase.amounts and not _DESCRIBING.search(tail) and not _VERB.search(tail):
        later = (amount_at(tail, match.end()) for match in _LATER_AMOUNT.finditer(tail, 0, 400))
        phrase.amounts += [found[0] for found in later if found and found[0].unit == "m"][:1]
    if verb == "step" and not phrase.directions and all(amount.unit == "bare" for amount in phrase.amounts):
        return False  # "Step 3"
    is_pose_word = verb in ("heading", "yaw", "pitch", "gaze")
    if is_pose_word and not phrase.directions and all(amount.unit != "m" for amount in phrase.amounts):
        return False  # "heading 90 degrees" repeats the pose from the prompt
    if re.match(r"[-+.]?\d", tail):
        phrase.doubt = "its amount is not one number"
    if any(amount.unit == "bare" for amount in phrase.amounts) and not _AFTER_BARE_NUMBER.match(f" {tail}".rstrip()):
        phrase.doubt = f"the unit in '{phrase.amounts[-1].text} {tail.split()[0][:20]}' is unknown"
    if not (phrase.directions or phrase.amounts or phrase.diagonal):
        if _VERB.search(tail) or re.match(r"go(?:ing)?$|look|tak|continu|head$|fac", verb):
            return False
        phrase.doubt = "it gives no direction or amount"
    return True


def _read_arguments(text: str, position: int, phrase: Phrase) -> int:
    """Takes directions and amounts until some other word comes, and returns where the last one ends."""
    end = position
    while position < len(text):
        if direction := _DIRECTION.match(text, position):
            way = _DIRECTIONS[(direction.lastindex or 1) - 1][1]
            means_roughly = way == "around" and amount_at(text, direction.end() + 1)
            if not means_roughly or (phrase.verb == "turn" and not phrase.directions):
                phrase.directions.append(way)
            end = position = direction.end()
        elif diagonal := _DIAGONAL.match(text, position):
            phrase.diagonal = True
            end = position = diagonal.end()
        elif found := amount_at(text, position):
            phrase.amounts.append(found[0])
            end = position = found[1]
        elif filler := _FILLER.match(text, position):
            position = filler.end()
            end = position if filler[0] in ("turn", "step", "steps") else end
        else:
            break
    return end


def _fragment(text: str) -> Phrase | None:
    phrase = Phrase("move", text, has_verb=False)
    whole = _read_arguments(text, 0, phrase) == len(text)
    return phrase if whole and (phrase.directions or phrase.amounts) else None


def _continues(previous: Phrase, text: str, joints: set[str]) -> bool:
    """Adds what is split off in "turn left, about 30 degrees" or "move forward and to the left"."""
    more = _fragment(text)
    if more is None or previous.verb == "hold" or not joints <= {",", "and", "or", " - "}:
        return False
    if "or" in joints:
        previous.doubt = "it offers a choice"
    elif more.directions and more.amounts and (previous.amounts or previous.verb != "move"):
        return False
    previous.directions += more.directions
    previous.amounts += more.amounts
    previous.text += f" {text}"
    return True


def _without_verb(text: str, *, alone: bool) -> Phrase | None:
    """Reads an order with no verb, such as "forward 2 m". A direction with no amount is no order."""
    phrase = _fragment(text)
    if phrase is None or not phrase.amounts or any(amount.unit == "bare" for amount in phrase.amounts):
        return None
    if re.search(r"\b(?:at|on|in|ahead|behind)\b", text) or not (alone or (phrase.directions and "to " not in text)):
        return None
    if all(amount.unit == "deg" for amount in phrase.amounts):
        phrase.verb = "turn"
    return phrase
