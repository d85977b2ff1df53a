"""Keeps the conversation between a player and a resident, which lasts until they have long been silent."""

from simyard.people.conversation import Utterance, utterances, with_line
from simyard.town.state.clock import HOUR
from simyard.town.state.rows import Person, Talk
from simyard.town.state.town_state import TownState

ENDS_AFTER_S = 3 * HOUR  # half an hour of play; what was said is then left to the resident's memory


def between(world: TownState, one: Person, other: Person) -> Talk | None:
    """The conversation that a player and a resident are in, if any."""
    talk = world.talks.get(_id_of(one, other))
    return talk if talk and not _has_ended(world, talk) else None


def add_line(world: TownState, speaker: Person, listener: Person, text: str) -> None:
    """Adds a line to the two people's conversation, which it begins if need be."""
    if not (talk := between(world, speaker, listener)):
        for old in [old for old in world.talks.values() if _has_ended(world, old)]:
            world.remove(old)
        talk = world.add(Talk(_id_of(speaker, listener), [speaker.id, listener.id]))
    talk.lines = with_line(talk.lines, Utterance(speaker.name, text))
    talk.spoken_at = world.now
    if not speaker.player:
        talk.sale = None  # an offer to sell stands only until the seller speaks again


def transcript(world: TownState, talk: Talk | None) -> list[Utterance]:
    return utterances(talk.lines, (world.people[key].name for key in talk.people)) if talk else []


def _has_ended(world: TownState, talk: Talk) -> bool:
    return talk.spoken_at is not None and world.now - talk.spoken_at > ENDS_AFTER_S


def _id_of(*members: Person) -> str:
    return "+".join(sorted(person.id for person in members))
