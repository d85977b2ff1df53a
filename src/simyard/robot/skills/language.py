"""Reads an instruction, whole task or sub-step, into steps about things in the scene."""

import re
from dataclasses import dataclass

from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.skills.grounding import (
    Destination,
    NotUnderstood,
    item_called,
    items_called,
    joint_of,
    part_called,
    place_at,
)
from simyard.robot.skills.scene_model import SceneModel

MAX_CHARS = 500
_VERBS = {
    "reach": r"(?:go|move|bring|position|lower)(?: (?:the )?(?:gripper|hand|arm|robot))?(?: down)? "
    r"(?:to|towards?|above|over|near)|reach(?: for| towards?)?|approach",
    "release": r"release|let go(?: of)?|open (?:the )?(?:gripper|hand|fingers)",
    "pick": r"pick up|pick|grab|grasp|lift up|lift|take",
    "put": r"put down|put|place|stack|set|drop|move|insert",
    "turnon": r"(?:turn|switch) on",
    "turnoff": r"(?:turn|switch) off",
    "open": r"open|pull open|pull out",
    "close": r"close|shut|push in",
    "push": r"push|slide",
}
_ANY_VERB = "|".join(_VERBS.values())
_PREPOSITIONS = re.compile(
    r" ((?:to|on|at) the (?:left|right|front|back) of|(?:left|right) of|in front of|behind|on top of|"
    r"under(?:neath)?|onto|into|inside(?: of)?|on|in|to)(?: |$)"
)


@dataclass(frozen=True)
class Clause:
    """One step of an instruction: what to do, with what, and where."""

    verb: str  # a key of _VERBS
    item: SceneItem | None = None
    place: Destination | None = None
    share: float = 0.0


def read(scene: SceneModel, instruction: str, held: SceneItem | None) -> list[Clause]:
    """Reads a whole instruction into clauses, or raises NotUnderstood."""
    if len(instruction) > MAX_CHARS:
        raise NotUnderstood(f"the instruction is longer than {MAX_CHARS} characters")
    text = " ".join(
        re.findall(
            r"[^\W_]+",
            re.sub(r"\b(?:please|now|first|next(?! to)|finally|gently|carefully)\b", "", instruction.casefold()),
        )
    )
    text = re.sub(r"\b(turn|switch) ((?:the )?\w+) (on|off)\b", r"\1 \3 \2", text)
    text = re.sub(r"\b(pick|lift) (it|them) up\b", r"\1 up \2", text)
    reader = _Reader(scene, held)
    for clause in re.split(rf" (?:and then |and |then )?(?<!pull )(?=(?:{_ANY_VERB})\b)", text):
        reader.add(clause)
    return reader.steps


class _Reader:
    def __init__(self, scene: SceneModel, held: SceneItem | None) -> None:
        self._scene = scene
        self.steps: list[Clause] = []
        # What "it" and "them" can mean.
        self._items = [held] if held else []
        self._part: Destination | None = None

    def add(self, clause: str) -> None:
        matches = ((verb, re.fullmatch(rf"(?:{pattern})\b ?(.*)", clause)) for verb, pattern in _VERBS.items())
        verb, rest = next(((verb, match[1]) for verb, match in matches if match), ("", ""))
        if not verb:
            raise NotUnderstood(f"{clause!r} does not start with an action that the skills know")
        if verb == "release":
            self.steps.append(Clause(verb))
        elif verb == "pick":
            self._items = self._subjects(rest)
            self.steps.append(Clause(verb, self._items[0]))
        elif verb == "reach":
            self.steps.append(Clause(verb, place=self._named_part(rest)))
        elif verb in ("put", "push"):
            self._add_move(verb, rest)
        else:
            self._part = self._named_part(rest)
            joint_of(self._scene, self._part)
            if verb not in self._part.item.joint_ranges:
                raise NotUnderstood(f"{clause!r} is not something that {self._part.item.name} does")
            self.steps.append(Clause(verb, place=self._part))

    def _add_move(self, verb: str, rest: str) -> None:
        problem = NotUnderstood(f"{rest!r} does not say what goes where")
        for split in _PREPOSITIONS.finditer(rest):
            subject = rest[: split.start()]
            preposition = split[1].removesuffix(" of") if split[1].startswith("inside") else split[1]
            target = rest[split.end() :]
            try:
                items = self._subjects(subject)
                part = self._named_part(target)
                place = place_at(self._scene, preposition, part, target)
            except NotUnderstood as error:
                problem = error
                continue
            return self._move(verb, items, place, subject == "them")
        raise problem

    def _move(self, verb: str, items: list[SceneItem], place: Destination, is_plural: bool) -> None:
        last = self.steps[-1] if self.steps else Clause("")
        self._items = items
        self._part = place
        if place.item in items:
            raise NotUnderstood(f"{place.item.name} cannot be moved to itself")
        if is_plural and last.verb == "put" and last.place and last.place.item.movable and not last.place.region:
            # A stack is hard to carry, so its base goes first and it is built there.
            self.steps.insert(-1, Clause(verb, last.place.item, place))
            return
        if last.verb == "pick" and last.item in items:
            self.steps.pop()
        shares = [0.0] if len(items) == 1 else [2 * n / (len(items) - 1) - 1 for n in range(len(items))]
        self.steps += [Clause(verb, item, place, share) for item, share in zip(items, shares, strict=True)]

    def _subjects(self, phrase: str) -> list[SceneItem]:
        if phrase in ("", "it", "them"):
            if not self._items:
                raise NotUnderstood(f"nothing is held, and {phrase or 'the instruction'!r} names nothing")
            return self._items
        try:
            items = items_called(self._scene, phrase)
        except NotUnderstood:
            pair = phrase.removeprefix("both ").split(" and the ")
            if len(pair) < 2:
                raise
            items = [item_called(self._scene, name) for name in pair]
        if fixed := [item.name for item in items if not item.movable]:
            raise NotUnderstood(f"{fixed[0]} is fixed in place")
        return items

    def _named_part(self, phrase: str) -> Destination:
        if phrase not in ("", "it"):
            return part_called(self._scene, phrase)
        if not self._part:
            raise NotUnderstood("'it' refers to nothing")
        return self._part
