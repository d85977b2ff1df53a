import csv
import json
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.evals import BASELINES, run_eval

from simyard.errors import SimyardError
from simyard.evals import compare

TASKS = [{"suite": "town_recall", "tasks": 6}]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("evaluations")
    for name in BASELINES:
        run_eval(root / name, name=root / "eval.yaml", agents={"agent": BASELINES[name]}, tasks=TASKS)
    return root / "ceiling", root / "floor"


def _edited(folder, edit):
    edit(results := json.loads((folder / "results.json").read_text()))
    Path("edited.json").write_text(json.dumps(results))
    return "edited.json"


def test_compare_fails_on_a_regression_and_only_then(folders):
    good, bad = folders
    (row,) = simyard_json("compare", good, bad, expect=1)["comparisons"]
    assert (row["difference"], row["pairs"], row["regressed"]) == (-1, 6, True)
    assert simyard_json("compare", bad, good)["ok"]
    assert simyard("compare", good, good).stderr == ""
    assert compare(good, _edited(good, lambda results: results["trials"][0].update(status="failure")))["ok"]
    assert not compare(good, _edited(good, lambda results: results["trials"][0].update(status="error")))["ok"]


@pytest.mark.parametrize(
    ("edit", "warning"),
    [
        (lambda results: results["trials"].pop(), "initial states differ"),
        (lambda results: results["trials"][0].update(start="other"), "initial states differ"),
        (lambda results: results["scores"][0]["conditions"][0]["versions"].update(numpy="1"), "became numpy 1"),
        (lambda results: results["scores"][0]["conditions"][0]["preprocessing"].update(size=1), "preprocessing"),
        (lambda results: results["scores"][0]["conditions"][0].update(seeding="no"), "seeding"),
        (lambda results: results["scores"][0].update(suite_version=1), "versions differ"),
    ],
)
def test_compare_warns_of_what_makes_scores_unlike(folders, edit, warning):
    (given,) = compare(folders[0], _edited(folders[0], edit))["warnings"]
    assert warning in given


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda results: results.update(format_version=9), "upgrade"),
        (lambda results: results["scores"][0].update(planned=8), "2 trials have not run"),
        (lambda results: results.pop("trials"), "holds no evaluation"),
        (lambda results: results["trials"].clear(), "no scored trial"),
    ],
)
def test_compare_refuses_what_it_cannot_compare(folders, edit, cause):
    with pytest.raises(SimyardError, match=cause):
        compare(folders[0], _edited(folders[0], edit))


def test_names_stay_text_in_a_spreadsheet():
    names = ["=1+1", "+a", "-b", "@c", 'd",=e', "日本$x$"]
    run_eval(agents=dict.fromkeys(names, BASELINES["floor"]), tasks=[{"suite": "town_recall", "tasks": 1}])
    with Path("out/results.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["agent"] for row in csv.DictReader(file)] == ["'=1+1", "'+a", "'-b", "'@c", *names[4:]]
