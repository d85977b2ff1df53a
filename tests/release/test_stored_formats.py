"""stored/ holds files as a release wrote them. They are never edited or made anew."""

import json
import shutil
from pathlib import Path

import pytest
from support.command_line import simyard_json

from simyard.evals import compare, evaluate
from simyard.experiments import run_experiment
from simyard.runs import open_run
from simyard.runs.integrity import alterations
from simyard.town import Town, load_scenario, views
from simyard.twin import load_config


@pytest.fixture(autouse=True)
def _copies():
    shutil.copytree(Path(__file__).with_name("stored") / "1", ".", dirs_exist_ok=True)
    shutil.copytree(Path(__file__).with_name("stored") / "2", "2")


@pytest.mark.parametrize(("world", "events"), [("twin", 3), ("robot", 4), ("town", 3)])
def test_a_run_opens_whole_replays_and_exports(world, events):
    run = open_run(f"{world}-run")
    assert (run.manifest.world, run.status, len(list(run.events()))) == (world, "finished", events)
    assert list(alterations(run)) == []
    assert simyard_json("verify", run.path)["ok"]
    assert simyard_json("export", run.path)["bytes"] > 100_000


def test_a_town_resumes_with_its_errand_and_its_memories():
    with Town("town.sqlite3") as town:
        assert town.state_hash() == open_run("town-run").result.outcome["state_hash"]
        assert "millpond" in town.interview("Sune", "Is there a pike?")["answer"]
        (errand,) = town.world.errands.values()
        assert errand.status == "running"
        town.run(3600)
        assert town.errand(errand.id)["status"] == "completed"


def test_a_scenario_and_the_configs_load():
    assert [person.name for person in load_scenario("scenario.json").residents] == ["Oda", "Bertil", "Sune"]
    assert load_config("twin-run/config.snapshot.yaml").task.goal.reach == "sofa"
    assert simyard_json("robot", "run", "-c", "robot-run/config.snapshot.yaml")["episodes"] == 1


def test_labels_a_checklist_and_trips_load():
    from simyard.scenes.building.labels import load_labels
    from simyard.twin.apps.checklist import read_checklist
    from simyard.twin.apps.layouts.trips import read_trips

    assert [region.name for region in load_labels(Path("twin-files/labels.yaml")).regions] == ["lobby", "fuse box"]
    assert read_checklist(Path("twin-files/checklist.yaml")).questions[2].expected == "yes"
    assert len(read_trips(Path("twin-files/trips.yaml"))) == 8


def test_an_evaluation_opens_and_its_runs_verify():
    assert compare("evaluation", "evaluation")["ok"]
    records = [trial["record"] for trial in json.loads(Path("evaluation/results.json").read_text())["trials"]]
    assert len(records) == 2 and all(simyard_json("verify", Path("evaluation", each))["ok"] for each in records)


def test_an_evaluation_of_a_corrected_suite_runs_again_and_keeps_its_earlier_results():
    before = Path("evaluation/results.json").read_bytes()
    result = evaluate("eval.yaml", output_dir="evaluation")
    assert (result["reused"], result["ran"]) == (0, 2) and "results.version-1.json" in result["warnings"][-1]
    assert evaluate("eval.yaml", output_dir="evaluation")["reused"] == 2
    assert Path("evaluation/results.version-1.json").read_bytes() == before
    compared = compare("evaluation/results.version-1.json", "evaluation")
    assert compared["ok"] and "the suite's versions differ (1 and 5)" in compared["warnings"][0]


def test_a_town_of_version_2_resumes_with_its_stances_prices_and_attributes():
    with Town("2/town.sqlite3") as town:
        assert town.state_hash() == "092b166534db9b4a19e69374860f361aa18482d8421f46ef983c9172cb86780c"
        assert town.setting.scenario == load_scenario("2/scenario.json")
        assert views.news(town.world)[0]["denied_by"] == 2 and views.resident(town, "Sune")["attributes"] == {"age": 70}
        town.run(3600)
        assert "5 credits" in town.interview("Oda", "How much is coffee?")["answer"]


def test_an_experiments_runs_and_a_pushed_robots_verify_and_a_new_run_keeps_its_tables():
    runs = [*Path("2/experiment").glob("records/*/*"), Path("2/robot-run")]
    assert len(runs) == 3 and all(simyard_json("verify", run)["ok"] for run in runs)
    before = Path("2/experiment/experiment.json").read_bytes()
    assert run_experiment("2/experiment.yaml", output_dir="2/experiment")["ran"] == 2
    assert Path("2/experiment/experiment.version-1.json").read_bytes() == before
