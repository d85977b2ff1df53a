"""Says what the navigator is to search for, and why it cannot take a task."""

import re

from simyard.embodied.language.description import Description
from simyard.embodied.language.question import QuestionConfig
from simyard.scenes.building.categories import category_in, category_named
from simyard.scenes.building.vocabulary import ROOMS
from simyard.scenes.building.words import is_numbered, meanings
from simyard.twin.config import TaskConfig
from simyard.twin.tasks.goals.names import target_name

MAX_NAME_WORDS = 4
NEEDS_WORDS = "it needs a thing to look for, in words; give --goal NAME or --instruction TEXT"
USE_A_GOAL = "give task.goal, which also takes several stops"
# The only sentences that it reads. What else a sentence may mean is left to a chat model.
_ORDER = re.compile(
    r"(?:please )?(?:find(?: me)?|look for|go to|walk to|locate|search for) (?:the|an?) (?P<thing>[^,.;:!?]+?)"
    r"(?: (?:by|near|beside|next to) (?:the|an?) (?P<near>[^,.;:!?]+?))?(?: in the (?P<room>[^,.;:!?]+?))?"
    r'(?: and (?:get close to|go into|go to|touch) it)?(?:,? please)?[.!]*(?: say "done" when you [^.]*\.)?',
    re.I,
)
_NOT_IN_A_NAME = re.compile(
    r"""\b(?:a|above|after|an|and|any|at|avoid|before|behind|below|beside|between|but|by|don't|downstairs|explore
    |farthest|first|follow|from|furthest|go|in|into|is|keep|last|left|move|near|nearest|next|no|not|on|opposite|or|other
    |outside|over|past|right|second|take|that|the|then|through|to|turn|under|until|upstairs|walk|which|with|without
    |you)(?![\w-])
    |\b(?!chest|guest|test)\w+est(?=\ )|\bnon-|\bmost\b|\b\d+\b""",
    re.I | re.X,
)


class BeyondTheNavigator(Exception):
    """The navigator cannot represent a task. The message completes "since"."""


def wanted_at(task: TaskConfig, stop: int) -> Description:
    """Describes what to search for at one stop. Raises BeyondTheNavigator for a task that is no such search."""
    if task.secret:
        raise BeyondTheNavigator(NEEDS_WORDS)
    if task.question:
        return Description(thing=_subject(task.question, task.look_for))
    if task.goal:
        target = task.goal.targets[stop]
        if isinstance(target, Description):
            return _with_a_known_room(target)
        if task.goal.visit or not task.look_for:
            if not (name := target_name(task.goal, stop)):
                raise BeyondTheNavigator(NEEDS_WORDS)
            return Description(thing=name)
    words = task.prompt or ""
    name = task.look_for or (words if category_named(words) or room_kind(words) else None)
    return _ordered(f"Find the {name.removeprefix('the ')}" if name else words)


def room_kind(name: str) -> str | None:
    """Gives the kind of room that a name means. "Office 12" is one room, which no look can tell from the others."""
    return None if is_numbered(name) else category_named(name, ROOMS)


def _ordered(text: str) -> Description:
    order = _ORDER.fullmatch(" ".join(text.split()))
    if not order:
        raise BeyondTheNavigator(f'it reads only "Find the THING [by the THING] [in the ROOM]"; {USE_A_GOAL}')
    for name in filter(None, order.groups()):
        if (word := _NOT_IN_A_NAME.search(name)) or len(name.split()) > MAX_NAME_WORDS:
            what = f'"{word[0]}" in "{name}"' if word else f'"{name}" as the name of one thing'
            raise BeyondTheNavigator(f"it cannot represent {what}; {USE_A_GOAL}")
    return _with_a_known_room(Description(thing=order["thing"], near=order["near"], room=order["room"]))


def _with_a_known_room(wanted: Description) -> Description:
    if wanted.room and not room_kind(wanted.room):
        raise BeyondTheNavigator(f"it knows a room by its kind, such as kitchen, and not as {wanted.room}")
    return wanted


def _subject(question: QuestionConfig, look_for: str | None) -> str:
    if reason := _why_not(question):
        raise BeyondTheNavigator(reason)
    if question.width or question.clear_width or question.is_clear:
        return f"{question.subject.removesuffix('door').strip()} door".strip()
    return look_for or question.subject


def _why_not(question: QuestionConfig) -> str | None:
    if question.room or question.storey:
        return "it cannot tell which room or storey a thing is in by that place's name"
    if question.exit_distance or question.step_free or question.exit_sign:
        return "it cannot find a room by its name"
    if isinstance(question.clear_width or question.is_clear, tuple):
        return "it measures only the way through one door"
    if question.width and category_in([question.width]) == "stair":
        return "it measures only doors"
    is_a_place = meanings(question.subject)[0] in ("room", "floor", "storey", "level") or (
        category_named(question.subject, ROOMS) and not category_named(question.subject)
    )
    return "it counts things, and not rooms or storeys" if is_a_place else None
