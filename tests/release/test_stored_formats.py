"""stored/ holds files as a release wrote them. They are never edited or made anew."""

import shutil
from pathlib import Path

import pytest
from support.command_line import simyard_json

from simyard.evals import compare, evaluate
from simyard.runs import open_run
from simyard.runs.integrity import alterations
from simyard.town import Town, load_scenario
from simyard.twin import load_config


@pytest.fixture(autouse=True)
def _copies():
    shutil.copytree(Path(__file__).with_name("stored") / "1", ".", dirs_exist_ok=True)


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


def test_an_evaluation_reuses_its_trials_and_compares():
    shutil.copy("evaluation/results.json", "before.json")
    result = evaluate("eval.yaml", output_dir="evaluation")
    assert (result["reused"], result["ran"]) == (2, 0)
    assert result["results_hash"] in Path("before.json").read_text()
    assert compare("before.json", "evaluation")["ok"]
