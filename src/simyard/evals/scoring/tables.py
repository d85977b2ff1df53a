"""Success by suite, task, training step, and level or kind of perturbation, as a paper gives it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from simyard.evals.scoring import pairing
from simyard.evals.scoring.rows import PaperPlace, Results, Score
from simyard.evals.scoring.scores import tallies
from simyard.runs.rates import stand_in_note
from simyard.stats.rates import Interval, Tally, joined_interval, mean_rate, mean_rate_interval
from simyard.wording import counted

MEAN, PLAIN, TOTAL = "Mean", "plain", "Total"
ALL_SUITES = "all suites"
PAPER_TABLES = ("libero_plus", "libero_pro")
Tallies = dict[tuple[str, str], dict[str, Tally]]  # by suite and agent, and then by task


@dataclass(frozen=True)
class Cell:
    """A rate with its 95% interval. It has no rate if every trial was an error."""

    successes: int
    trials: int  # errors included
    errors: int
    rate: float | None
    interval: Interval
    best_rate: float = 1.0  # had every error been a success

    @classmethod
    def of(cls, tasks: Sequence[Tally]) -> "Cell":
        return cls(
            successes=sum(task.successes for task in tasks),
            trials=sum(task.trials for task in tasks),
            errors=sum(task.unknown for task in tasks),
            rate=mean_rate(tasks),
            interval=mean_rate_interval(tasks),
            best_rate=fmean([1 - task.failures / task.trials for task in tasks] or [1]),
        )

    @classmethod
    def mean(cls, cells: list["Cell"], weights: Sequence[int] | None = None) -> "Cell":
        """Gives the mean in which each cell counts once, or by its weight, however many trials it has."""
        successes, trials, errors = map(sum, zip(*((c.successes, c.trials, c.errors) for c in cells), strict=True))
        rates = [(cell.rate, cell.best_rate) for cell in cells if cell.rate is not None]
        if len(rates) < len(cells):
            return cls(successes, trials, errors, None, (0, 1))
        interval = joined_interval(rates, [cell.interval for cell in cells], weights)
        return cls(successes, trials, errors, fmean([rate for rate, _ in rates], weights), interval)


Part = tuple[PaperPlace, Cell]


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
        return sorted(dict.fromkeys(column for _, column in self.cells), key=_is_summary)

    @property
    def caption(self) -> list[str]:
        sizes = sorted({cell.trials for (_, column), cell in self.cells.items() if not _is_summary(column)}) or [0]
        trials = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        return [f"Success in percent, with its 95% interval for these tasks. Trials in a cell: {trials}.", *self.notes]


def tables_of(results: Results) -> list[Table]:
    groups = pairing.by_suite_and_agent([*results["trials"], *results["unfinished"]])
    counts = {place: tallies(rows) for place, rows in groups.items()}
    plain = [score for score in results["scores"] if not score["perturbation"]]
    tables = (
        _by_suite(plain, counts),
        _by_task(plain, counts),
        _by_training_step(plain, counts),
        _by_level(results["scores"], counts),
        *(_by_kind(name, plain, counts) for name in PAPER_TABLES),
    )
    return [table for table in tables if table.cells]


def suite_heading(score: Score) -> str:
    """Names the suite, and its tasks if it was cut, so that the figure cannot pass for the benchmark's."""
    return f"{score['suite']} ({score['subset']})" if score["subset"] else score["suite"]


def _is_summary(column: str) -> bool:
    return column == MEAN or column.partition(" (")[0] == TOTAL


def _cell(score: Score, counts: Tallies) -> Cell:
    return Cell.of(list(counts.get((score["suite"], score["agent"]), {}).values()))


def _by_suite(scores: list[Score], counts: Tallies) -> Table:
    names = _agent_names(scores)
    rows = [((names[score["agent"]],), score) for score in scores]
    return Table("suites", ("agent",), "suite", _with_means(rows, counts), _notes(scores))


def _by_training_step(scores: list[Score], counts: Tallies) -> Table:
    scores = sorted((score for score in scores if score["curve"]), key=lambda score: score["training_step"] or 0)
    notes = {score["curve"]: stand_in_note(True, score["stand_in_kinds"]) for score in scores if score["stand_in"]}
    rows = [((f"{s['curve']}{notes.get(s['curve'], '')}", str(s["training_step"])), s) for s in scores]
    cells = _with_means(sorted(rows, key=lambda row: row[0][0]), counts)
    return Table("curve", ("agent", "step"), "suite", cells, _notes(scores))


def _by_level(scores: list[Score], counts: Tallies) -> Table:
    names, by_name = _agent_names(scores), {(score["suite"], score["agent"]): score for score in scores}
    perturbed = [(changed, score) for score in scores if (changed := score["perturbation"])]
    cells, plain_scores = dict[tuple[tuple[str, ...], str], Cell](), []
    for changed, score in sorted(perturbed, key=lambda pair: pair[0]["level"]):
        plain = by_name[changed["suite"], score["agent"]]
        plain_scores.append(plain)
        row = (names[score["agent"]], suite_heading(plain), changed["axis"])
        cells[row, PLAIN] = _cell(plain, counts)
        # A stopped evaluation may have other tasks at this level than in the plain column.
        if score["subset"] == plain["subset"]:
            cells[row, str(changed["level"])] = _cell(score, counts)
    notes = ["Columns are levels. The axes are LIBERO-Plus's; the tasks are Simyard's own, and not that paper's."]
    return Table("robustness", ("agent", "suite", "axis"), "level", cells, notes + _notes(plain_scores))


def _by_kind(name: str, scores: list[Score], counts: Tallies) -> Table:
    """Gives a benchmark's own table. Each task weighs alike in its totals, as in the papers."""
    placed = [(place, score) for score in scores if (place := score.get("paper_place")) and place["table"] == name]
    placed.sort(key=lambda pair: pair[0]["order"])
    names = _agent_names(scores)
    cells: dict[tuple[tuple[str, ...], str], Cell] = {}
    # An entry with a name of its own may have settings of its own, so it gets rows of its own.
    parts = defaultdict[tuple[str, str], list[Part]](list)
    for place, score in placed:
        agent = names[score["agent"]]
        column = place["column"] if place["is_representative"] else f"{place['column']} ({score['subset']})"
        cell = cells[(agent, _row_name(place["entry"], place["row"])), column] = _cell(score, counts)
        if place["is_representative"]:
            parts[agent, place["entry"]].append((place, cell))
    for (agent, entry), own in parts.items():
        for row, column, cell in _totals(own):
            cells[(agent, _row_name(entry, row)), column] = cell
    shown = [score for _, score in placed]
    samples = [f"{s['suite']} is {s['subset']}." for place, s in placed if place["is_representative"] and s["subset"]]
    notes = ["A total weighs each kind and suite by its number of tasks.", *dict.fromkeys(samples), *_notes(shown)]
    return Table(name, ("agent", "suite"), "kind", cells, notes)


def _row_name(entry: str, row: str) -> str:
    return f"{entry}: {row or ALL_SUITES}" if entry else row or ALL_SUITES


def _totals(parts: list[Part]) -> Iterator[tuple[str, str, Cell]]:
    """Yields the row, column and cell of each kind that has every suite, and then of each row's total."""
    rows = defaultdict[str, dict[str, list[Part]]](dict)
    kinds = defaultdict[str, list[Part]](list)
    for place, cell in parts:
        rows[place["row"]][place["column"]] = [(place, cell)]
        kinds[place["column"]].append((place, cell))
    whole = parts[0][0]
    for kind, suites in kinds.items():
        if len(suites) == whole["rows"] and kind not in rows[""]:
            rows[""][kind] = suites
            yield "", kind, _weighted(suites)
    for row, own in rows.items():
        if len(own) > 1:
            heading = TOTAL if len(own) == whole["columns"] else f"{TOTAL} ({len(own)} of {whole['columns']} kinds)"
            yield row, heading, _weighted([part for suites in own.values() for part in suites])


def _weighted(parts: list[Part]) -> Cell:
    return Cell.mean([cell for _, cell in parts], [place["tasks"] for place, _ in parts])


def _with_means(
    rows: Sequence[tuple[tuple[str, ...], Score]], counts: Tallies
) -> dict[tuple[tuple[str, ...], str], Cell]:
    """Gives the cells and their means.

    A row gets a mean only if it has all of every suite, so that all means are of the same thing.
    """
    cells = {(row, suite_heading(score)): _cell(score, counts) for row, score in rows}
    suites = dict.fromkeys(score["suite"] for _, score in rows)
    for row in dict.fromkeys(row for row, _ in rows) if len(suites) > 1 and MEAN not in suites else ():
        if all((row, suite) in cells for suite in suites):
            cells[row, MEAN] = Cell.mean([cells[row, suite] for suite in suites])
    return cells


def _by_task(scores: list[Score], counts: Tallies) -> Table:
    names = _agent_names(scores)
    cells: dict[tuple[tuple[str, ...], str], Cell] = {
        ((score["suite"], task), names[score["agent"]]): Cell.of([tally])
        for score in scores
        for task, tally in counts.get((score["suite"], score["agent"]), {}).items()
    }
    return Table("tasks", ("suite", "task"), "agent", cells, _notes(scores))


def _agent_names(scores: list[Score]) -> dict[str, str]:
    marked = {s["agent"]: s["agent"] + stand_in_note(True, s["stand_in_kinds"]) for s in scores if s["stand_in"]}
    return {score["agent"]: score["agent"] for score in scores} | marked


def _notes(scores: list[Score]) -> list[str]:
    """Says what a reader needs to compare the figures with others: each protocol, and whatever is incomplete."""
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
