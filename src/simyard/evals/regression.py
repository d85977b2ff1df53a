"""Compares two evaluations, trial for trial."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict, cast

from pydantic import BaseModel, ValidationError

from simyard.errors import SimyardError, did_you_mean
from simyard.evals.scoring import pairing
from simyard.evals.scoring.results import FORMAT_VERSION, RESULTS
from simyard.evals.scoring.rows import Change, PairedTrial
from simyard.wording import counted
from simyard.worlds.outcomes import Conditions

MAX_BYTES = 500_000_000
_CONDITIONS = {"versions": "library versions", "preprocessing": "preprocessing", "seeding": "seeding"}


class Regressions(TypedDict):
    """What `compare` returns, and `simyard compare --json` prints."""

    ok: bool
    comparisons: list[Change]
    warnings: list[str]


class _Score(BaseModel):
    suite: str
    suite_version: int | None
    agent: str
    stand_in: bool
    protocol: str = ""
    planned: int = 0
    successes: int = 0
    failures: int = 0
    errors: int = 0
    conditions: list[Conditions]


class _Results(BaseModel):
    scores: list[_Score]
    trials: list[PairedTrial]
    unfinished: list[PairedTrial] = []
    scoring_version: int | None = None


def compare(
    before: str | Path, after: str | Path, *, agents: tuple[str, str] | None = None, across_tasks: bool = False
) -> Regressions:
    """Compares two evaluations.

    Each is an evaluation's folder or its results.json. Agents pair up by name, unless `agents` names two.
    """
    old, new = _read(Path(before)), _read(Path(after))
    old_cells, new_cells = (pairing.by_suite_and_agent([*side.trials, *side.unfinished]) for side in (old, new))
    matched = _matches(old, new, agents)
    comparisons, warnings = [], list(_unmatched(old, matched, agents))
    both = [(old_cells.get((a.suite, a.agent), []), new_cells.get((b.suite, b.agent), [])) for a, b in matched]
    family = [pairing.pairs_of(*sides) for sides in both]
    for (was, now), sides, pairs, found in zip(matched, both, family, pairing.differences(family), strict=True):
        warnings += [f"{now.agent} on {now.suite}: {cause}" for cause in _unlike(was, now, pairs, max(map(len, sides)))]
        new_errors = sum(a["status"] != "error" and b["status"] == "error" for a, b in pairs)
        is_worse = bool(found and (found["verdict"] if across_tasks else found["verdict_these_tasks"]) == "worse")
        names = {"suite": now.suite, "agent": now.agent, "against": was.agent, "stand_in": was.stand_in or now.stand_in}
        ending = {"new_errors": new_errors, "regressed": is_worse or new_errors > 0}
        comparisons.append(cast(Change, {**names, **(found or {}), **ending}))
    if not any("pairs" in row or row["new_errors"] for row in comparisons):
        raise SimyardError(
            "the two have no scored trial of the same suite, task and seed; if the agents' names differ, use --agents"
        )
    if old.scoring_version != new.scoring_version:
        warnings.append("two releases with different rules of scoring made these")
    regressed = any(row["regressed"] for row in comparisons)
    for file, scores in zip((before, after), zip(*matched, strict=True), strict=True):
        missing = sum(max(0, score.planned - score.successes - score.failures - score.errors) for score in scores)
        if missing and not regressed:
            raise SimyardError(
                f"{file}: {counted(missing, 'trial has', 'trials have')} not run, and may hide a fall; finish it"
            )
    return {"ok": not regressed, "comparisons": comparisons, "warnings": warnings}


def _read(path: Path) -> _Results:
    file = path / RESULTS if path.is_dir() else path
    try:
        if file.stat().st_size > MAX_BYTES:
            raise SimyardError(f"{file}: larger than the limit of {MAX_BYTES:,} bytes")
        data = json.loads(file.read_bytes())
        if (
            isinstance(data, dict)
            and isinstance(version := data.get("format_version"), int)
            and version > FORMAT_VERSION
        ):
            raise SimyardError(f"{file}: format version {version} is newer than this Simyard reads; upgrade it")
        return _Results.model_validate(data)
    except OSError as error:
        raise SimyardError(f"{file}: {error.strerror}; name the folder that `simyard eval` wrote") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise SimyardError(f"{file} holds no evaluation: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except (ValueError, RecursionError) as error:
        raise SimyardError(f"{file} is not valid JSON: {error}") from None


def _matches(old: _Results, new: _Results, agents: tuple[str, str] | None) -> list[tuple[_Score, _Score]]:
    names = [list(dict.fromkeys(score.agent for score in side.scores)) for side in (old, new)]
    for name, known in zip(agents or (), names, strict=False):
        if name not in known:
            raise SimyardError(f"there is no agent {name!r}; {did_you_mean(name, known)}")
    if not agents and len(names[0]) == len(names[1]) == 1:
        agents = names[0][0], names[1][0]
    former = {agents[1]: agents[0]} if agents else {name: name for name in names[1]}
    scores = {(score.suite, score.agent): score for score in old.scores}
    return [(was, now) for now in new.scores if (was := scores.get((now.suite, former.get(now.agent, ""))))]


def _unmatched(old: _Results, matched: list[tuple[_Score, _Score]], agents: tuple[str, str] | None) -> Iterator[str]:
    compared = {(was.suite, was.agent) for was, _ in matched}
    for score in old.scores:
        if (score.suite, score.agent) not in compared and (not agents or score.agent == agents[0]):
            yield f"{score.agent} on {score.suite} is only in the first evaluation"


def _unlike(was: _Score, now: _Score, pairs: list[tuple[PairedTrial, PairedTrial]], trials: int) -> Iterator[str]:
    """Names the usual reasons why a score does not reproduce."""
    if was.suite_version != now.suite_version:
        yield f"the suite's versions differ ({was.suite_version} and {now.suite_version})"
    elif was.protocol != now.protocol:
        yield f"the protocols differ ({was.protocol or 'the standard one'}; {now.protocol or 'the standard one'})"
    if len(pairs) < trials:
        yield f"the initial states differ: only {len(pairs)} of {trials} trials share a task and a seed"
    if moved := sum(bool(a["start"] and b["start"] and a["start"] != b["start"]) for a, b in pairs):
        yield f"the initial states differ in {counted(moved, 'pair')} of the same task and seed"
    for key, words in _CONDITIONS.items():
        old, new = (_values(score.conditions, key) for score in (was, now))
        if was.conditions and now.conditions and old != new:
            gone, come = (", ".join(sorted(values)) or "nothing" for values in (old - new, new - old))
            yield f"a difference in {words}: {gone} became {come}"
    if "the agent is unseeded" in _values(was.conditions, "seeding") & _values(now.conditions, "seeding"):
        yield "seeding: the agent is unseeded in both, so single trials may differ by chance"


def _values(conditions: list[Conditions], key: str) -> set[str]:
    values = set[str]()
    for found in (getattr(condition, key) for condition in conditions):
        values |= {f"{name} {value}" for name, value in found.items()} if isinstance(found, dict) else {found}
    return values
