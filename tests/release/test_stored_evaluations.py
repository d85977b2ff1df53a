"""An evaluation and an experiment, as release 0.1.0 wrote them. They are never edited or made anew.

The evaluation has two successes, three failures, and one error: the oracle cannot act in the mock environment.
"""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support.command_line import server_of, simyard_json

from simyard import verify
from simyard.experiments import run_experiment
from simyard.viewer.pages import open_view, resource_of

STORED = Path(__file__).with_name("stored") / "evaluations"
TRIALS = json.loads((STORED / "evaluation/results.json").read_text())["trials"]


@pytest.fixture(autouse=True)
def _copies():
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


def _files(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def _assert_is_kept(name, suffix):
    """Checks that a folder still has all its stored records, and its results under names that end in `suffix`."""
    now = _files(Path(name))
    for file, content in _files(STORED / name).items():
        top, *rest = map(Path, file.parts)
        if top.name != "trials.sqlite3":
            kept = file if top.name == "records" else Path(top.with_stem(f"{top.stem}.{suffix}"), *rest)
            assert now[kept] == content


def test_compare_pairs_every_scored_trial():
    assert Counter(trial["status"] for trial in TRIALS) == {"success": 2, "failure": 3, "error": 1}
    result = simyard_json("compare", "evaluation", "evaluation")
    assert result["ok"] and [row.get("pairs") for row in result["comparisons"]] == [2, 2, 1, None]


def test_the_viewer_lists_both_reports_and_names_every_trial():
    with server_of("view", ".") as api:
        listing = api.get("/runs").json()
        for name in ("evaluation", "experiment"):
            assert {"id": name, "kind": name} in listing["reports"]
            assert api.get("/report", params={"folder": name}).status_code == 200
    rows = {row["id"]: row for row in listing["runs"]}
    assert len(rows) == 8 and "damaged" not in {row["verdict"] for row in rows.values()}
    for trial in TRIALS:
        row = rows[f"evaluation/{trial['record']}"]
        assert row["trial"] == f"{trial['agent']} on {trial['suite']}, task {trial['task']}, seed 0"
        assert trial["status"] in (row["verdict"], "error")


@pytest.mark.parametrize(("name", "count"), [("evaluation", 6), ("experiment", 2)])
def test_every_trials_run_verifies_and_its_page_opens(name, count):
    folders = list(Path(name).glob("records/*/*"))
    assert len(folders) == count
    for folder in folders:
        found = verify(folder)
        assert found.ok and (found.replayed or found.replays_with == "0.1.0")
        view = open_view(folder)
        for resource in ("summary", *view.exported_names()):
            resource_of(view, resource)
        assert view.warnings == []


def test_the_evaluation_runs_again_to_the_same_outcomes_and_keeps_its_earlier_results():
    result = simyard_json("eval", "eval.yaml", "--output-dir", "evaluation", "--workers", 1)
    assert (result["reused"], result["ran"]) == (0, 6) and "results.version-3.json" in result["warnings"][-1]
    _assert_is_kept("evaluation", "version-3")
    trials = json.loads(Path("evaluation/results.json").read_text())["trials"]
    assert [trial["status"] for trial in trials] == [trial["status"] for trial in TRIALS]
    compared = simyard_json("compare", "evaluation/results.version-3.json", "evaluation")
    assert compared["ok"] and any("the suite's versions differ" in warning for warning in compared["warnings"])


def test_the_experiment_runs_again_and_keeps_its_earlier_tables():
    assert run_experiment("experiment.yaml", output_dir="experiment", workers=1)["ran"] == 2
    _assert_is_kept("experiment", "version-1")
