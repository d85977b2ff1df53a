"""Copies a town as it was at a recorded moment, and changes something in the copy."""

import re
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.town.play.playback import RecordedTown
from simyard.town.rules.commands import PlayerCommand
from simyard.town.rules.inputs import apply_input
from simyard.town.session import Town
from simyard.town.state.clock import seconds_at
from simyard.town.state.values import TownInput
from simyard.town.storage.store import TownStore, new_database


def fork(source: Town, output: Path, at: str | None, close: Iterable[str], weather: str | None) -> tuple[int, str]:
    """Writes a changed copy of the town.

    Returns the copy's time and state hash. The file appears only once every change has been made.
    """
    with new_database(output.expanduser()) as partial:
        source.fork(partial, None if at is None else _seconds(at))
        commands: list[dict[str, object]] = [{"type": "close", "place": place} for place in close]
        commands += [{"type": "weather", "weather": weather}] if weather else []
        # To open it as a Town would ask for its plug-ins, and put offline rules in its model's place.
        with closing(TownStore(partial)) as store:
            copy = RecordedTown(store, source.setting)
            world = copy.world
            for fields in commands:
                entry: TownInput = {"command": check(PlayerCommand, fields, "command").model_dump(exclude_none=True)}
                result = apply_input(world, copy.commands, entry)
                store.save(world, world.take_delta(), entry, result=result)
            return world.now, world.state_hash()


def _seconds(text: str) -> int:
    try:
        return int(text) if re.fullmatch(r"\d{1,12}", text.strip()) else seconds_at(text)
    except ValueError:
        raise SimyardError('write --at as 09:30, as "day 2 09:30", or as seconds since the first midnight') from None
