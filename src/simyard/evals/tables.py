"""Success by suite, task, training step and level of perturbation, as a paper gives it: for these very tasks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from simyard.evals.rows import Results, Score, TrialRow
from simyard.evals.statistics import mean_rate_interval
from simyard.runs.rates import stand_in_note, wilson_interval
from simyard.wording import counted

MEAN, PLAIN = "Mean", "plain"


@dataclass(frozen=True)
class Cell:
    """A rate with its 95% interval. It has no rate if every trial was an error."""

    successes: int
    trials: int
    errors: int
    rate: float | None
    interval: tuple[float, float]

    @classmethod
    def of(cls, successes: int, trials: int, errors: int) -> "Cell":
        return cls(
            successes, trials, errors, successes / trials if trials else None, wilson_interval(successes, trials)
        )

    @classmethod
    def of_score(cls, score: Score) -> "Cell":
        return cls.of(score["successes"], score["successes"] + score["failures"], score["errors"])

    @classmethod
    def mean(cls, cells: list["Cell"]) -> "Cell":
        """Each counts once, however many trials it has."""
        successes, trials, errors = (
            sum(each) for each in zip(*((c.successes, c.trials, c.errors) for c in cells), strict=True)
        )
        if not all(cell.trials for cell in cells):
            return cls(successes, trials, errors, None, (0, 1))
        interval = mean_rate_interval([(cell.successes, cell.trials) for cell in cells])
        return cls(successes, trials, errors, fmean(cell.successes / cell.trials for cell in cells), interval)


@dataclass(frozen=True)
class Table:
    """A cell for each row and column that has trials. A row is named by one text for each of the `headings`."""

    name: str
    headings: tuple[str, ...]
    column_heading: str
    cells: dict[tuple[tuple[str, ...], str], Cell]
    notes: list[str]

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(row for row, _ in self.cells))

    @property
    def columns(self) -> list[str]:
        return sorted(dict.fromkeys(column for _, column in self.cells), key=MEAN.__eq__)

    @property
    def caption(self) -> list[str]:
        sizes = sorted({cell.trials for (_, column), cell in self.cells.items() if column != MEAN}) or [0]
        trials = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        return [f"Success in percent, with its 95% interval for these tasks. Trials in a cell: {trials}.", *self.notes]


def tables_of(results: Results) -> list[Table]:
    plain = [score for score in results["scores"] if not score["perturbation"]]
    tables = (
        _by_suite(plain),
        _by_task(plain, results["trials"]),
        _by_training_step(plain),
        _by_level(results["scores"]),
    )
    return [table for table in tables if table.cells]


def _by_suite(scores: list[Score]) -> Table:
    names = _agent_names(scores)
    rows = [((names[score["agent"]],), score) for score in scores]
    return Table("suites", ("agent",), "suite", _with_means(rows), _notes(scores))


def _by_training_step(scores: list[Score]) -> Table:
    scores = sorted((score for score in scores if score["curve"]), key=lambda score: score["training_step"] or 0)
    notes = {score["curve"]: stand_in_note(True, score["stand_in_kinds"]) for score in scores if score["stand_in"]}
    rows = [((f"{s['curve']}{notes.get(s['curve'], '')}", str(s["training_step"])), s) for s in scores]
    return Table(
        "curve", ("agent", "step"), "suite", _with_means(sorted(rows, key=lambda row: row[0][0])), _notes(scores)
    )


def _by_level(scores: list[Score]) -> Table:
    names, by_name = _agent_names(scores), {(score["suite"], score["agent"]): score for score in scores}
    perturbed = [(changed, score) for score in scores if (changed := score["perturbation"])]
    cells, plain_scores = dict[tuple[tuple[str, ...], str], Cell](), []
    for changed, score in sorted(perturbed, key=lambda pair: pair[0]["level"]):
        row = (names[score["agent"]], changed["suite"], changed["axis"])
        plain_scores.append(plain := by_name[changed["suite"], score["agent"]])
        cells |= {(row, PLAIN): Cell.of_score(plain), (row, str(changed["level"])): Cell.of_score(score)}
    notes = ["Columns are levels. The axes are LIBERO-Plus's; the tasks are Simyard's own, and not that paper's."]
    return Table("robustness", ("agent", "suite", "axis"), "level", cells, notes + _notes(plain_scores))


def _with_means(rows: Sequence[tuple[tuple[str, ...], Score]]) -> dict[tuple[tuple[str, ...], str], Cell]:
    """A row gets a mean only if it has every suite, so that all means are of the same thing."""
    cells = {(row, score["suite"]): Cell.of_score(score) for row, score in rows}
    suites = dict.fromkeys(suite for _, suite in cells)
    for row in dict.fromkeys(row for row, _ in rows) if len(suites) > 1 and MEAN not in suites else ():
        if all((row, suite) in cells for suite in suites):
            cells[row, MEAN] = Cell.mean([cells[row, suite] for suite in suites])
    return cells


def _by_task(scores: list[Score], trials: list[TrialRow]) -> Table:
    names, statuses = _agent_names(scores), defaultdict[tuple[tuple[str, ...], str], list[str]](list)
    suites = {score["suite"] for score in scores}
    for trial in (trial for trial in trials if trial["suite"] in suites):
        statuses[(trial["suite"], trial["task"]), names[trial["agent"]]].append(trial["status"])
    cells = {
        place: Cell.of(each.count("success"), len(each) - each.count("error"), each.count("error"))
        for place, each in statuses.items()
    }
    return Table("tasks", ("suite", "task"), "agent", cells, _notes(scores))


def _agent_names(scores: list[Score]) -> dict[str, str]:
    marked = {s["agent"]: s["agent"] + stand_in_note(True, s["stand_in_kinds"]) for s in scores if s["stand_in"]}
    return {score["agent"]: score["agent"] for score in scores} | marked


def _notes(scores: list[Score]) -> list[str]:
    """What a reader needs to compare the figures with others: each protocol, and whatever is incomplete."""
    by_protocol = defaultdict(list)
    for score in filter(lambda score: score["protocol"], scores):
        by_protocol[score["protocol"]].append(score)
    notes = []
    for protocol, alike in by_protocol.items():
        agents, suites = (", ".join(dict.fromkeys(score[key] for score in alike)) for key in ("agent", "suite"))
        notes.append(f"{agents} on {suites}: {protocol}." if len(alike) < len(scores) else f"Protocol: {protocol}.")
    if missing := sum(s["planned"] - s["successes"] - s["failures"] - s["errors"] for s in scores):
        notes.append(f"{counted(missing, 'planned trial has', 'planned trials have')} not run.")
    return notes
