"""Converts a record of version 1 or 2 of the rules into a database: `python first_records.py RUN DATABASE`.

Such a record, unless it has a database of its own, holds only its start and its inputs. So this replays it with the
later rules switched off, and checks the result against each of its checkpoints. It is only ever run as a script.
"""

import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from unittest.mock import patch

from simyard.people import claims
from simyard.runs import RecordError, Run, open_run
from simyard.town.replay import replay, world_at_start
from simyard.town.rules import decisions, players
from simyard.town.rules.activities import choices, goods, options
from simyard.town.rules.activities.subjects import Me
from simyard.town.rules.commands import Commands
from simyard.town.rules.errands import request_parser
from simyard.town.rules.social import announcements, conversations, promises, senses, talks
from simyard.town.rules.social.thinking import think_for_player
from simyard.town.state import scenario_index
from simyard.town.state.clock import in_words
from simyard.town.state.rows import Fact, Person
from simyard.town.state.town_state import TickDelta, TownState
from simyard.town.state.values import PlayerRequest, TownInput
from simyard.town.storage.earlier_errands import EARLIER_ERRANDS
from simyard.town.storage.second_rules import claim_words, news
from simyard.town.storage.store import TownStore


def _nothing(*given: object, **named: object) -> None:
    return None


def _quoted_in(
    vocabulary: object, text: str, facts: object, meant: Fact | None = None
) -> claims.Statement[Fact] | None:
    return claims.Statement(meant, "believes") if meant and meant.text in text else None


def _asks_the_mind(world: TownState, player: Person, resident: Person, request: PlayerRequest) -> None:
    think_for_player(world, resident, "chat", player=player.id, text=request["text"])


# Each function that version 2 lacked or did otherwise, and what takes its place.
_VERSION_2 = (
    (Commands, "_tell", news.tell),
    (announcements, "announce", news.announce),
    (senses, "hear", news.hear),
    (decisions, "line_of", news.line_of),
    (options, "_places_heard_of", news.places_heard_of),
    (options, "_sights", news.sights),
    (Me, "has", lambda me, item: me._person.inventory.get(item, 0)),
    (Me, "likes", lambda me, person: me._person.relationships.get(person, 0)),
    (scenario_index, "Missing", str),
    (conversations, "add_line", _nothing),
    (players, "_is_answering", _nothing),
    (players, "_have_answered", _asks_the_mind),
    *EARLIER_ERRANDS,
)
# The same for version 1, beside those.
_VERSION_1 = (
    (choices, "consider", _nothing),
    (promises, "on_offer", _nothing),
    (promises, "judge", _nothing),
    (goods, "pay_wages", _nothing),
    (goods, "counted", lambda count, noun: f"{count} {noun}s"),
    (claim_words, "stated_in", _quoted_in),
    (talks, "_is_worth_saying", lambda talk, listener, fact, stance: fact.id not in listener.knows),
    (request_parser, "_says_again", _nothing),
    (Commands, "_require_giver", _nothing),
    (Commands, "_log_unsaid", _nothing),
)


def convert(run: Run, path: Path) -> None:
    """Writes the run's history to a new database. Exits if the replay diverges from the record."""
    world = world_at_start(run)

    def stated_in(text: str, facts: Iterable[Fact]) -> claims.Statement[Fact] | None:
        return claim_words.stated_in(world.setting.vocabulary, text, facts)

    with closing(TownStore(path)) as store, ExitStack() as second, ExitStack() as first:

        def keep_up_with_upgrades() -> None:
            for version, replaced in ((1, first), (2, second)):
                if world.meta.rules > version:
                    replaced.close()

        def save(delta: TickDelta, entry: TownInput | None) -> None:
            store.save(world, delta, entry)
            keep_up_with_upgrades()

        second.enter_context(patch.object(claims, "stated_in", stated_in))
        for replaced, changes in ((second, _VERSION_2), (first, _VERSION_1)):
            for owner, name, replacement in changes:
                replaced.enter_context(patch.object(owner, name, replacement))
        keep_up_with_upgrades()
        store.begin_town(world)
        with suppress(RecordError):  # a damaged record still opens, up to the damage
            for checkpoint in replay(run, world, save):
                if world.state_hash() != checkpoint.state_hash:
                    sys.exit(f"by {in_words(world.now)} the town is not as it was recorded")


if __name__ == "__main__":
    convert(open_run(sys.argv[1]), Path(sys.argv[2]))
