"""Keeps a run's games in its record, and plays them again from the recorded moves, with no model and no town."""

import zlib
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, TypeAdapter, ValidationError

from simyard.runs import RecordError, Run
from simyard.town.experiments.groups.design import Group
from simyard.town.experiments.groups.game import Game, Place, place_of, play
from simyard.town.experiments.groups.subject import Answer

GAMES_FILE = "games.json.z"
FORMAT_VERSION = 1
_Line = tuple[int, str, int | None, Answer, list[int]]  # an Entry, with those who saw it in order


class _Played(BaseModel):
    format_version: int
    group: Group
    transcripts: list[list[_Line]]


_FILE = TypeAdapter(list[_Played])


def games_file(played: Sequence[Sequence[Game]]) -> bytes:
    """Gives the content of GAMES_FILE, from the games of each group."""
    kept = [
        _Played(format_version=FORMAT_VERSION, group=games[0].group, transcripts=_transcripts(games))
        for games in played
        if games
    ]
    return zlib.compress(_FILE.dump_json(kept, exclude_defaults=True))


def differences(run: Run) -> Iterator[str]:
    """Yields a line for each group whose turns, results, payoffs or views are not those that its moves lead to."""
    if not (run.path / GAMES_FILE).is_file():
        return
    try:
        kept = _FILE.validate_json(zlib.decompress(run.read(GAMES_FILE)))
    except (zlib.error, ValidationError):
        raise RecordError(f"{run.path / GAMES_FILE} is damaged, or is from a later release") from None
    for played in kept:
        if _transcripts(_played_again(played)) != played.transcripts:
            yield f"the games of the group {played.group.id} are not as they were recorded"


def _played_again(played: _Played) -> list[Game]:
    moves = {
        Place(number, round, step, seat): answer
        for number, lines in enumerate(played.transcripts, 1)
        for round, step, seat, answer, _ in lines
    }
    return play(played.group, len(played.transcripts), lambda turns: [moves.get(place_of(turn)) for turn in turns])


def _transcripts(games: Sequence[Game]) -> list[list[_Line]]:
    return [[(*entry[:4], sorted(entry.seen_by)) for entry in game.entries] for game in games]
