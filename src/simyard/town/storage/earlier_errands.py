"""How versions 1 and 2 of the rules read errands, for first_records.py to replay their records with."""

import re

from simyard.town.rules.errands import controls, lifecycle, offers, request_parser
from simyard.town.rules.errands.kinds.go_home import GoHome
from simyard.town.rules.errands.request_parser import RequestParser
from simyard.town.rules.social import senses
from simyard.town.state.rows import Errand, Person
from simyard.town.state.scenario import Step
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer

_NEGATION = re.compile(r"\b(?:not|never|no|nobody|nothing|neither|nor|cannot|dont|without|stop|avoid|refrain|\w+n't)\b")
_UNCLEAR = "The local rules read only clear requests that name known people, places and things, and no model is set."
_parse_today = RequestParser.parse


def _parse(parser: RequestParser, text: str, resident: str, speaker: str) -> list[Step] | None:
    return None if _NEGATION.search(request_parser.plain(text)) else _parse_today(parser, text, resident, speaker)


def _assign(world: TownState, resident: Person, player: Person, text: str, parser: RequestParser | None) -> Errand:
    errand = lifecycle.create(world, resident, player, text, "approaching")
    steps = parser.parse(text, resident.id, player.id) if parser else None
    lifecycle.set_steps(world, errand, steps or [], senses.BY_RULES)
    forbids = _NEGATION.search(" ".join(request_parser.without_opening(text).split()[:4]))
    if not steps and (forbids or not world.meta.thoughts_per_hour):
        lifecycle.end(world, errand, "not_understood", "It says what not to do." if forbids else _UNCLEAR)
    return errand


def _take_reading(world: TownState, errand: Errand, answer: Answer, by: str) -> None:
    lifecycle.set_steps(world, errand, answer.get("steps", ()), by)
    if errand.steps:
        return offers.take_on(world, errand)
    resident = world.people[errand.resident]
    senses.speak(world, resident, world.people[errand.giver], "I am not sure what you want me to do.", by=by)
    return lifecycle.end(world, errand, "not_understood", answer.get("why", "The request could not be read."))


# Each thing that they did otherwise, and what takes its place.
EARLIER_ERRANDS = (
    (request_parser, "_CLOSING", re.compile(r"(?:[ ,]+(?:please|thanks|thank you|for me))+$")),
    (request_parser, "_AS_A_FAVOUR", ""),
    (GoHome, "patterns", ()),
    (RequestParser, "parse", _parse),
    (controls, "assign", _assign),
    (offers, "take_reading", _take_reading),
)
