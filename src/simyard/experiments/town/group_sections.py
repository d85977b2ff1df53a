"""Sums up each meeting or game for the report: its measures in each round, and one transcript for each arm."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from simyard.experiments.town.rows import ExperimentTables, TranscriptRow
from simyard.town.experiments.groups.design import Group
from simyard.wording import counted

MAX_LINES, MAX_TRANSCRIPTS = 200, 8
Arm = tuple[str, str]  # its name, and the model's


class Tally(NamedTuple):
    """One measure in one round of one arm, over all games and seeds."""

    mean: float | None
    choices: list[tuple[str | None, int]]
    missing: int


class GroupSection(NamedTuple):
    group: Group
    games: int
    rounds: list[int]
    tallies: dict[tuple[str, Arm], dict[int, Tally]]  # by measure and arm, and then by round
    transcripts: dict[Arm, list[TranscriptRow]]


def group_sections(groups: Sequence[Group], transcript: Sequence[TranscriptRow]) -> Iterator[GroupSection]:
    for group in groups:
        lines = [line for line in transcript if line["group"] == group.id]
        games = defaultdict(list)
        for line in lines:
            games[(line["arm"], line["model"]), line["seed"], line["game"]].append(line)
        firsts: dict[Arm, list[TranscriptRow]] = {}
        for (arm, _, _), own in games.items():
            firsts.setdefault(arm, own[:MAX_LINES])
        rounds = sorted({line["round"] for line in lines})
        yield GroupSection(group, len(games), rounds, _tallies(lines), dict(list(firsts.items())[:MAX_TRANSCRIPTS]))


def group_warnings(groups: Sequence[Group], tables: ExperimentTables) -> Iterator[str]:
    """Warns of speeches that are missing, and of each group that did not meet in some run."""
    speeches = [line["answer"] for line in tables["transcript"] if line["kind"] == "speech"]
    if missing := speeches.count(None):
        yield f"{missing:,} of {len(speeches):,} speeches are missing; transcript.csv says why"
    finished = {(run["model"], run["arm"], run["seed"]) for run in tables["runs"] if run["status"] == "finished"}
    for group in groups:
        met = {(line["model"], line["arm"], line["seed"]) for line in tables["transcript"] if line["group"] == group.id}
        if missed := len(finished - met):
            yield f"the group {group.id} did not meet in {counted(missed, 'run')}; check its `who`, `where` and `when`"


def _tallies(lines: Sequence[TranscriptRow]) -> dict[tuple[str, Arm], dict[int, Tally]]:
    cells = defaultdict[str, dict[Arm, dict[int, list[TranscriptRow]]]](lambda: defaultdict(lambda: defaultdict(list)))
    for line in (line for line in lines if line["kind"] != "speech"):
        cells[line["measure"]][line["arm"], line["model"]][line["round"]].append(line)
    return {
        (measure, arm): {round: _tally(own) for round, own in by_round.items()}
        for measure, by_arm in cells.items()
        for arm, by_round in by_arm.items()
    }


def _tally(lines: Sequence[TranscriptRow]) -> Tally:
    values = [line["value"] for line in lines if line["value"] is not None]
    counts = Counter(line["answer"] for line in lines)
    missing = counts.pop(None, 0)
    return Tally(fmean(values) if values else None, [] if values else sorted(counts.items()), missing)


def changes_in_words(changes: Mapping[str, Any]) -> str:
    """Words what an arm changes in a group. Roles and steps are too long to show."""
    settings: dict[str, Any] = {
        key: "its own" if key in ("roles", "steps") else value for key, value in changes.items()
    }
    values = settings.pop("values", None) or {}
    return ", ".join(f"{key}: {value}" for key, value in (values | settings).items())
