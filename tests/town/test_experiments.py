import csv
import json
import os
import shutil
import signal
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import yaml
from support.command_line import first, simyard, simyard_json, started
from support.fake_model_server import Answer, free_port
from support.fitting_answers import answering
from support.ray_cluster import new_cluster

from simyard.errors import SimyardError
from simyard.experiments import run_experiment
from simyard.experiments.town.effects.readings import Run
from simyard.experiments.town.effects.table import effects_of
from simyard.experiments.town.plan import read_plan
from simyard.experiments.town.tables import COLUMNS

EXAMPLES = Path(__file__).parents[2] / "examples" / "town"
BRIDGE = """
residents: 12
hours: 6
seeds: 4
arms:
  control: []
  told: [{at: "09:00", tell: maya, text: The bridge is shut.}]
surveys:
  - {id: bridge, at: 14:00, question: "Is the bridge shut?", choices: [yes, no, unsure]}
"""


def _file(**content):
    small = {"residents": 4, "hours": 2, "seeds": 2, "arms": {"control": []}}
    (file := Path("experiment.yaml")).write_text(yaml.safe_dump(small | content, sort_keys=False))
    return file


def _run(folder="out", **content):
    return run_experiment(_file(**content), output_dir=folder)


def _rows(result, table, **wanted):
    with Path(result["tables"][table]).open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def _survey(question, **form):
    return {"id": "s", "at": "10:00", "question": question, **form}


def _mind(url):
    return {"model": {"backend": "ollama", "model": "m", "base_url": url}}


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    (file := tmp_path_factory.mktemp("bridge") / "bridge.yaml").write_text(BRIDGE)
    return file, simyard_json("town", "experiment", file, "--output-dir", file.parent / "out")


def test_a_planted_effect_is_found_and_traced(bridge):
    _, result = bridge
    answers = _rows(result, "answers")
    assert len(answers) == 2 * 4 * 12 and list(answers[0])[:6] == ["arm", "seed", "resident", "survey", "answer", "by"]
    assert {row["answer"] for row in answers if row["arm"] == "control"} == {"unsure"}
    effect = next(each for each in result["effects"] if each["measure"] == "survey bridge: yes")
    assert effect["verdict"] == "higher" and 1 / 12 < effect["low"] < effect["difference"] < effect["high"]
    told = {(row["seed"], row["listener"]) for row in _rows(result, "tellings", claim="The bridge is shut.")}
    assert told == {(row["seed"], row["resident"]) for row in answers if row["answer"] == "yes"}
    assert pq.read_table(Path(result["tables"]["answers"]).with_suffix(".parquet")).num_rows == len(answers)
    page = Path(result["report"]).read_text()
    assert all(
        words in page for words in ("predicts nothing about real people", "stand-in", "Who told whom", "Over time")
    )
    assert simyard_json("verify", Path(result["report"]).parent / _rows(result, "runs")[-1]["record"])["ok"]


@pytest.mark.slow
def test_two_workers_and_a_killed_and_resumed_run_give_the_same_hash(bridge):
    file, expected = bridge
    with started("town", "experiment", file, "--workers", 2, "--output-dir", "out") as driver:
        first(lambda: len(list(Path("out").glob("records/*/*/result.json"))) >= 3)
        os.kill(driver.pid, signal.SIGKILL)
    result = simyard_json("town", "experiment", file, "--workers", 2, "--output-dir", "out")
    assert result["reused"] and result["ran"] and result["results_hash"] == expected["results_hash"]
    shutil.rmtree(Path("out", _rows(result, "runs")[0]["record"]))
    again = run_experiment(file, output_dir="out")
    assert (again["ran"], again["results_hash"]) == (1, expected["results_hash"])


def test_two_equal_arms_give_equal_tables_and_seeds_differ():
    # Written differently, so that each is really run: arms that are written alike share their runs.
    arms = {"a": [], "b": [{"at": "09:00", "weather": "clear"}]}
    result = _run(
        residents=10, hours=4, arms=arms, surveys=[_survey("How hungry are you?", number=True, rule="me.hunger")]
    )
    assert result["ran"] == 4 and {(e["difference"], e["verdict"]) for e in result["effects"]} == {(0, "not settled")}
    # Two seeds that agree prove little about others.
    assert all(effect["low"] is None or effect["low"] < -0.5 < 0.5 < effect["high"] for effect in result["effects"])
    for table in ("answers", "residents", "curves", "tellings", "actions"):
        a, b = ([row | {"arm": ""} for row in _rows(result, table, arm=arm)] for arm in arms)
        assert a == b != []
    assert len({row["state_hash"] for row in _rows(result, "runs")}) == 2


@pytest.mark.parametrize("has_model", [False, True])
def test_a_survey_leaves_no_trace(server, has_model):
    server.answers, mind = answering(), _mind(server.url) if has_model else {}
    asked = _run(
        "asked", mind=mind, seeds=1, surveys=[_survey("Is the mill haunted?", at=["08:30", "09:00"], rule="'no'")]
    )
    plain = _run("plain", mind=mind, seeds=1)
    assert _rows(asked, "runs")[0]["state_hash"] == _rows(plain, "runs")[0]["state_hash"]
    assert asked["requests"] - plain["requests"] == 8 * has_model


def test_each_kind_of_intervention_and_survey():
    steps = [{"announce": "The mill is haunted.", "claim": "ghost"}, {"close": "cafe"}, {"weather": "rain"}]
    steps += [{"price": "candles", "credits": 7}, {"tell": ["Maya", "noah"], "claim": "sum", "text": "<b>=1+1</b>"}]
    surveys = {
        "ghost": {"question": "How sure are you that the mill is haunted?", "scale": [1, 5], "claim": "ghost"},
        "told": {"question": "What have you heard of the mill?", "claim": "ghost"},
        "cost": {"question": "How much do candles cost?", "number": True, "rule": "town.price('shop', 'candles')"},
        "sky": {"question": "Is it dry?", "choices": ["Yes", "No"], "rule": "town.weather == 'clear'"},
        "steps": {"question": "?", "scale": [0, 100], "step": 10, "rule": "37"},
        "rule": {"question": "?", "scale": [-2, 2], "rule": "-9 if me.believes('ghost') else 9"},
        "formula": {"question": "?", "rule": "'=1+1'"},
    }
    arms = {"<i>all</i>": [{"at": "08:00"} | step for step in steps]}
    result = _run(seeds=1, arms=arms, surveys=[{"id": key, "at": "10:00"} | each for key, each in surveys.items()])
    maya = {row["survey"]: row["answer"] for row in _rows(result, "answers", resident="maya")}
    assert maya == {
        "ghost": "5",
        "cost": "7",
        "told": "The mill is haunted.",
        "sky": "No",
        "steps": "40",
        "rule": "-2",
        "formula": "'=1+1",
    }
    assert not any(tag in Path(result["report"]).read_text() for tag in ("<i>all", "<b>=1"))


@pytest.mark.slow
def test_own_people_and_a_plug_in_reach_the_tables():
    content = {"residents": None, "seeds": 1}
    people = _run("people", people=str(EXAMPLES / "people.csv"), **content)
    assert _rows(people, "residents", resident="ida-kowal")[0]["income"] == "47000"
    shutil.copy(EXAMPLES / "shopkeeper.py", "shop.py")
    priced = _run("priced", plugins=["shop.py:SetPrice"], hours=3, **content)
    assert float(_rows(priced, "curves", measure="town.price_changes")[-1]["value"]) >= 1


@pytest.mark.slow
def test_ray_carries_a_plug_in_and_gives_the_same_hash(monkeypatch):
    shutil.copy(EXAMPLES / "shopkeeper.py", "shop.py")
    file, cluster = (
        _file(plugins=["shop.py:SetPrice"], surveys=[_survey("How hungry are you?", number=True, rule="me.hunger")]),
        new_cluster(monkeypatch),
    )
    try:
        result = simyard_json("town", "experiment", file, "--ray", cluster.address)
    finally:
        cluster.shutdown()
    assert (result["errors"], result["results_hash"]) == (0, run_experiment(file, output_dir="here")["results_hash"])


def test_a_model_answers_surveys_within_the_dry_runs_count_and_its_missing_answers_are_reported(server):
    server.answers = answering(survey={"answer": "maybe"})
    file = _file(mind=_mind(server.url), surveys=[_survey("Tea?", choices=["yes", "no"]), _survey("Why?", id="why")])
    (most,) = simyard_json("town", "experiment", file, "--dry-run")["most_requests"].values()
    assert not server.received and not Path("runs").exists()
    result = run_experiment(file)
    assert 16 < result["requests"] <= most and result["missing_answers"] == 8 and not result["stand_in"]
    assert {row["by"] for row in _rows(result, "answers", survey="why")} == {"ollama:m"}
    assert {row["by"] for row in _rows(result, "answers", survey="s")} == {"nobody (the model's answer was invalid)"}
    assert "8 of 16 survey answers are missing" in Path(result["report"]).read_text()


def test_a_budget_stops_it_and_a_larger_one_goes_on(server):
    server.answers = answering()
    stopped = _run(mind=_mind(server.url), budget={"requests": 3})
    assert stopped["status"] == "budget" and len(server.received) <= 3 and not _rows(stopped, "runs")
    assert _run(mind=_mind(server.url), budget={"requests": 500})["ran"] == 2


def test_rules_never_stand_in_for_a_model_that_cannot_be_reached(server):
    down = simyard_json("town", "experiment", _file(mind=_mind(f"http://127.0.0.1:{free_port()}")), expect=1)
    assert down["errors"] == 2 and not _rows(down, "curves")
    server.answers, file = [Answer(status=500), *answering()], _file(mind=_mind(server.url), seeds=1)
    assert [run_experiment(file, retry_errors=retries)["errors"] for retries in (False, False, True)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"arms": {"a": [{"at": "09:00", "tell": "mya", "text": "Hi"}]}}, r"arms\.a\.0: .*did you mean Maya"),
        ({"arms": {"a": [{"at": "07:00", "close": "cafe"}]}}, "outside the experiment"),
        ({"arms": {"a": [{"at": "9am", "close": "cafe"}]}}, "write a time as"),
        ({"arms": {"a": [{"at": "09:00", "close": "cafe", "weather": "rain"}]}}, "exactly one of"),
        ({"arms": {"a": [{"at": "09:00", "price": "tea", "credits": 1}]}}, "no shop sells 'tea'"),
        ({"surveys": [_survey("?", at="18:00")]}, "the survey s: day 1, 18:00 is outside"),
        ({"surveys": [_survey("?"), _survey("!")]}, "two surveys have the id s"),
        ({"surveys": [_survey("?", choices=["a", "A"])]}, "two or more choices"),
        ({"residents": 5, "surveys": [_survey("?", rule="me.believes('oter')")]}, "did you mean otter"),
        ({"surveys": [_survey("?", rule="me.hungry")]}, "did you mean hunger"),
        ({"version": 2}, "version"),
        ({"hours": 1e9}, "hours"),
    ],
)
def test_a_bad_file_is_refused_before_anything_runs(content, message):
    with pytest.raises(SimyardError, match=message):
        _run(**content)
    assert not Path("out").exists()


def test_a_run_with_an_error_is_not_left_out_of_an_effect():
    plan = read_plan(_file(**yaml.safe_load(BRIDGE.replace("14:00", "'14:00'")) | {"seeds": 10, "surveys": []}))

    def effect(lost):
        pairs = [(arm, seed) for arm in ("control", "told") for seed in range(10) if (arm, seed) not in lost]
        ending = {"model": "offline rules", "status": "finished", "by": "rules", "fallbacks": 0, "decisions": 0}
        runs = [ending | {"arm": arm, "seed": seed} for arm, seed in pairs]
        point = {"measure": "heard: news", "time": "14:00", "hour": 6}
        curves = [run | point | {"value": 0.5 + 0.2 * (run["arm"] == "told")} for run in runs]
        tables = {name: [] for name in COLUMNS} | {"runs": runs, "curves": curves}
        return effects_of(plan, tables, [Run("offline rules", *run) for run in lost])[0]

    assert effect([])["verdict"] == "higher"
    unsure = effect([("told", 0), ("told", 1)])
    assert (unsure["verdict"], unsure["difference"], unsure["seeds"]) == ("not settled", 0.2, 8) and unsure["low"] < 0


@pytest.mark.parametrize(
    ("name", "arm", "measure", "sign"),
    [
        ("rumour", "denied", "denies: rats", 1),
        ("referendum", "leaflets", "town.votes_for", 1),
        ("price_rise", "sudden rise", "bought coffee", -1),
    ],
)
@pytest.mark.slow
def test_an_example_shows_its_effect(name, arm, measure, sign):
    Path("one_seed.yaml").write_text(
        (EXAMPLES / "experiments" / f"{name}.yaml").read_text().replace("seeds: 6", "seeds: 1")
    )
    assert "predicts nothing" in simyard("town", "experiment", "one_seed.yaml", "--output-dir", "out").stdout
    effects = json.loads(Path("out/experiment.json").read_text())["effects"]
    assert sign * next(each for each in effects if (each["arm"], each["measure"]) == (arm, measure))["difference"] > 0
