"""The check of a study against real people's answers."""

import csv
import json
import re
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from simyard.errors import SimyardError
from simyard.experiments import run_experiment
from simyard.experiments.town.humans.comparison import agreement_rows
from simyard.experiments.town.plan import read_plan
from simyard.models import ModelConfig
from simyard.stats import agreement

EXAMPLES = Path(__file__).parents[2] / "examples/town/experiments/humans"
MOCK = ModelConfig(backend="scripted", replies=("1",))
TRUST = {"id": "trust", "question": "How far do you trust the council?", "scale": [1, 5], "rule": "3"}
DRINK = {"id": "drink", "question": "Tea or coffee?", "choices": ["tea", "coffee"], "rule": "'tea'"}
_SAMPLES = st.lists(st.integers(0, 20).map(float), min_size=4, max_size=30)


def _file(real="", **content):
    Path("real.csv").write_text(real, "utf-8")
    study = {"residents": 4, "surveys": [TRUST, DRINK]} | content
    (file := Path("experiment.yaml")).write_text(yaml.safe_dump(study, sort_keys=False))
    return file


def _check(**keys):
    return [{"measure": "trust", "file": "real.csv", "column": "trust"} | keys]


def _values(real, **keys):
    return [answer.value for answer in read_plan(_file(real, humans=_check(**keys))).humans[0].answers]


def _figures(rows, *columns):
    return {(row["condition"], row["statistic"], row["of"]): tuple(row[name] for name in columns) for row in rows}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(_SAMPLES, _SAMPLES)
def test_the_figures_are_those_of_scipy(people, simulated):
    weights = {value: simulated.count(value) for value in simulated}
    distance = agreement.distance(people, weights, {0: 1, 20: 1}, is_ordered=True)
    assert distance.simulated == pytest.approx(stats.wasserstein_distance(people, simulated), abs=1e-9)
    assert distance.guess == pytest.approx(stats.wasserstein_distance(people, [0, 20]), abs=1e-9)
    ratio = agreement.variance_ratio(people, weights, weights, is_ordered=True).simulated
    assert ratio == (pytest.approx(np.var(simulated) / np.var(people), abs=1e-9) if np.ptp(people) else None)
    if np.ptp(people) and np.ptp(simulated):
        welch = stats.ttest_ind(simulated, people, equal_var=False).confidence_interval()
        assert agreement.effect(people, simulated, 0).interval == pytest.approx(tuple(welch), abs=1e-9)


def test_split_halves_are_those_of_all_the_ways_to_split():
    # Two of the six ways put both ones in one half, and the other four give equal halves.
    halves = agreement.distance([0, 0, 1, 1], {0: 1}, {0: 1}, is_ordered=False).split_half
    assert halves == pytest.approx(1 / 3, abs=0.08)
    apart = agreement.effect([1, 2, 1, 2], [8, 9, 8, 9], -1)
    assert (apart.people, apart.error.simulated, apart.error.guess) == (7, 8, 7)
    assert apart.same_sign == (0, 1, 0.5)
    noise = np.random.default_rng(0).normal(size=(30, 2, 60))
    assert np.mean([agreement.effect(*pair, 0).same_sign.split_half for pair in noise]) == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize(
    ("real", "keys", "values"),
    [
        ("Trust\n1\n2\n\nNA\n4\n5\n", {}, [1, 2, 4, 5]),
        ("id;trust\na;1\nb;2,5\nc;-9\nd;4\ne;5\n", {"missing": -9}, [1, 2.5, 4, 5]),
        ("trust\nNot at all\n2\n3\nFULLY\n", {"codes": {"not at all": 1, "Fully": 5}}, [1, 2, 3, 5]),
        ("Wave,trust\n1,1\n2,9\n1,2\n3,3\n1,4\n", {"only": {"Wave": [1, 3]}}, [1, 2, 3, 4]),
        ("trust\n1\n2\n2\n1\n", {"measure": "drink", "codes": {1: "Coffee", 2: "tea"}}, [1, 0, 0, 1]),
        (
            'Q1,Q2\nAge,Trust?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n' + "30,2\n" * 4,
            {"column": "Q2"},
            [2] * 4,
        ),
    ],
)
def test_real_answers_are_read_as_people_save_them(real, keys, values):
    assert _values(real, **keys) == values


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "real.csv, line 6: the answer -9 is not a number from 1 to 5; say what it stands for under `codes`"),
        ({"measure": "drink"}, "line 2: the answer 1 is not one of: tea, coffee"),
        ({"measure": "trst"}, "there is no survey or move trst; did you mean trust"),
        ({"column": "trst"}, "there is no column trst; did you mean trust"),
        ({"file": "absent.csv"}, "absent.csv"),
        ({"only": {"side": "c"}}, "`only` leaves no rows"),
        ({"only": {"side": "b"}, "missing": -9}, "needs 4 or more answers, and the column trust has 1"),
        ({"conditions": {"column": "side"}}, "the study has no condition a; give it one of control"),
        ({"missing": -9, "round": 2}, "trust has no round 2"),
        ({"missing": -9, "arm": "told"}, "there is no arm told"),
    ],
)
def test_real_answers_that_do_not_fit_are_refused_with_the_cure(keys, message):
    with pytest.raises(SimyardError, match=re.escape(message)):
        _values("side,trust\na,1\na,2\na,3\nb,4\nb,-9\n", **keys)


def test_probabilities_count_in_place_of_the_answer_drawn_from_them():
    plan = read_plan(_file("trust\ntea\ntea\ntea\ncoffee\n", humans=_check(measure="drink")))
    row = {"arm": "control", "seed": 0, "model": "m", "resident": "a", "survey": "drink", "time": "", "by": "m"}
    answers = [
        row | {"answer": "coffee", "chances": {"tea": 0.8, "coffee": 0.2}},
        row | {"answer": "coffee", "chances": {"tea": 0.4, "coffee": 0.6}},
        row | {"answer": None, "chances": None},
    ]
    figures = _figures(agreement_rows(plan.humans, {"answers": answers, "residents": []}), "simulated", "guess")
    assert figures["", "distance", ""] == (0.15, 0.25)  # tea has 0.75 of the people, and 0.6 of the probability
    assert figures["", "variance ratio", ""] == (1.28, 1.333333)  # 2 * 0.6 * 0.4 and 0.5, over 2 * 0.75 * 0.25
    assert [figures["", name, ""][0] for name in ("answers", "missing", "from probabilities")] == [2, 1, 2]


def test_a_hidden_column_and_a_file_with_conditions_are_checked_and_reported():
    Path("people.csv").write_text("name,hope,said\nAda,1,1\nBen,2,3\nCy,3,3\nDi,4,5\n")
    real = "frame,trust\n" + "G,2\nG,4\n" * 2 + "loss,1\nloss,2\n" * 2
    by_frame = TRUST | {"id": "framed", "rule": "2 if me.frame == 'gain' else 4"}
    checks = [
        {"measure": "trust", "column": "said", "credit": "<b>By us</b>"},
        *_check(measure="framed", conditions={"column": "frame", "codes": {"g": "gain"}}),
    ]
    study = {"people": "people.csv", "residents": None, "assign": {"frame": ["gain", "loss"]}, "humans": checks}
    study["surveys"] = [TRUST | {"rule": "me.hope"}, by_frame]
    with pytest.raises(SimyardError, match="shown the column said, and so its answers; list it under `hidden`"):
        read_plan(_file(real, **study))

    result = run_experiment(_file(real, hidden=["said"], **study), output_dir="out")
    figures = _figures(result["agreement"], "people", "simulated", "guess")
    assert figures["", "mean", ""] == (3, 2.5, 3)
    assert figures["", "distance", ""][1] == 0.5
    assert figures["", "variance ratio", ""][1:] == (0.625, 1)
    assert figures["", "error for a person", ""][1:] == (0.5, 1)
    assert figures["", "correlation", ""][1] == pytest.approx(3 / 10**0.5, abs=1e-6)
    assert figures["loss", "effect", ""] == (-1.5, 2, 0)
    assert figures["loss", "effect error", ""][1:] == (3.5, 1.5)
    assert figures["loss", "same sign", ""][1] == 0
    with Path(result["tables"]["agreement"]).open(encoding="utf-8") as table:
        assert {row["by"] for row in csv.DictReader(table)} == {"offline rules (stand-in)"}
    page = Path(result["report"]).read_text()
    assert "at a distance of 0.50 from 4 real answers" in page and "&lt;b&gt;By us" in page

    checks[0]["missing"] = 9
    assert run_experiment(_file(real, hidden=["said"], **study), output_dir="out")["ran"] == 0


def test_the_script_takes_the_wording_and_the_conditions_from_the_questionnaire():
    texts = {"Q29": "<p>To&nbsp;some.</p>", "Q30": "To all.", "fair1": "Fair?"}
    ends = {"1": {"Display": "1:<br>No"}, "9": {"Display": "9:<br>Yes"}}
    payloads = [{"DataExportTag": tag, "QuestionText": text, "Choices": ends} for tag, text in texts.items()]
    for payload, segment in zip(payloads, "21", strict=False):
        payload["DisplayLogic"] = {"0": {"0": {"RightOperand": segment}}}
    elements = [{"Element": "SQ", "Payload": payload} for payload in payloads]
    Path("survey.qsf").write_text(json.dumps({"SurveyElements": elements}))
    Path("response.csv").write_text("fair1,Segment\n" + "9,1\n4,2\n" * 4)
    experiment = runpy.run_path(str(EXAMPLES / "targeting_fairness.py"))["experiment_from"](Path("survey.qsf"))
    assert experiment["assign"] == {"target": {"broad": "To all.", "female": "To some."}}
    Path("study.yaml").write_text(json.dumps(experiment))
    answers = read_plan(Path("study.yaml"), MOCK).humans[0].answers
    assert {(answer.condition, answer.value) for answer in answers} == {("broad", 9), ("female", 4)}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "people"), [("dictator", [13_232]), ("ultimatum", [6047, 5993])])
def test_an_embedded_model_plays_against_real_players(game, people, shared_data):
    for data in (shared_data / "town" / "humans").glob("*.csv"):
        shutil.copy(data, ".")
    content = yaml.safe_load((EXAMPLES / f"{game}.yaml").read_text()) | {"residents": 4}
    Path("game.yaml").write_text(yaml.safe_dump(content))
    model = ModelConfig(backend="embedded", model="HuggingFaceTB/SmolLM2-135M-Instruct")
    rows = run_experiment("game.yaml", model=model)["agreement"]
    assert [row["people"] for row in rows if row["statistic"] == "answers"] == people
    assert {row["simulated"] for row in rows if row["statistic"] == "from probabilities"} == {2}
    assert all(row["split_half"] < 1 < row["guess"] for row in rows if row["statistic"] == "distance")
