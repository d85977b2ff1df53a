"""For programs that play a town with no clock: says something, and lets the player walk over to say it."""

from typing import TypedDict

from simyard.errors import SimyardError
from simyard.town.session import Town
from simyard.town.state.clock import HOUR

WALK_OVER_S = 2 * HOUR  # enough to search the whole town for someone


class ChatReport(TypedDict):
    """What `simyard town say --json` prints."""

    resident: str
    name: str
    reply: str
    by: str
    stand_in: bool


def first_player(town: Town) -> str:
    """A visitor joins the town, if it has no player."""
    known = next((each.id for each in town.world.people.values() if each.player), None)
    return known or str(town.command(type="join", name="Visitor")["player"])


def chat(town: Town, resident: str, text: str) -> ChatReport:
    person, player, before = town.commands.person(resident), first_player(town), town.world.meta.events
    say_in_person(town, player, "chat", person.id, text)
    said = town.store.events(after=before, player=player)
    asked = max((each["id"] for each in said if each["actor"] == player and each.get("to") == person.id), default=None)
    replies = [each for each in said if asked and each["id"] > asked and each["actor"] == person.id]
    if not replies:
        raise SimyardError(f"{town.world.people[player].name} could not find {person.name}, so nothing was said")
    by, words = replies[-1]["by"], " ".join(each["text"] for each in replies)
    stand_in = by != town.mind.label or town.mind.config.stand_in
    return ChatReport(resident=person.id, name=person.name, reply=words, by=by, stand_in=stand_in)


def say_in_person(town: Town, player: str, kind: str, resident: str, text: str) -> str:
    """Returns the id of the fact, for a `tell`."""
    answer = town.command(type=kind, player=player, resident=resident, text=text)
    town.run(WALK_OVER_S, lambda: not town.world.people[player].requests)
    return str(answer.get("fact", ""))
