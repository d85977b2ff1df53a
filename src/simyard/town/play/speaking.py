"""Says something as a player, and runs the town while the player walks over. It is for programs with no clock."""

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
    """Returns the first player's id. A visitor joins, if the town has no player."""
    known = next((person.id for person in town.world.people.values() if person.player), None)
    return known or str(town.command(type="join", name="Visitor")["player"])


def chat(town: Town, resident: str, text: str) -> ChatReport:
    """Says one line as the first player, in their conversation with the resident, and returns the reply."""
    person = town.commands.person(resident)
    player = first_player(town)
    before = town.world.meta.events
    town.mind.answers_only_players = True  # or a slow model would think for the whole town while the player walks
    try:
        say_in_person(town, player, "chat", person.id, text)
    finally:
        town.mind.answers_only_players = False
    said = town.store.events(after=before, player=player)
    own_lines = (event["id"] for event in said if event["actor"] == player and event.get("to") == person.id)
    asked = max(own_lines, default=None)
    replies = [event for event in said if asked and event["id"] > asked and event["actor"] == person.id]
    if not replies:
        raise SimyardError(f"{town.world.people[player].name} could not find {person.name}, so nothing was said")
    by = replies[-1]["by"]
    words = " ".join(reply["text"] for reply in replies)
    stand_in = by != town.mind.label or town.mind.config.stand_in
    return ChatReport(resident=person.id, name=person.name, reply=words, by=by, stand_in=stand_in)


def say_in_person(town: Town, player: str, kind: str, resident: str, text: str) -> str:
    """Walks the player over to say something. For a `tell`, returns the fact's id."""
    answer = town.command(type=kind, player=player, resident=resident, text=text)
    town.run(WALK_OVER_S, lambda: not town.world.people[player].requests)
    return str(answer.get("fact", ""))
