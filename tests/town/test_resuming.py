"""A saved town goes on with all that it was run with, or says what it lacks."""

import json
from pathlib import Path

import pytest
from support.town import HOUR, events
from typer.testing import CliRunner

from simyard import town
from simyard.cli import app
from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.town import Action, MindConfig, Town

PLUGIN = """
from pathlib import Path
from simyard.town import Action

Path("loaded").touch()


class Ring(Action):
    id, doing = "ring", "Ringing a bell"

    def starting_state(self):
        return {"town.rings": 0}

    def appeal(self, me, town):
        return 5

    def perform(self, me, town):
        town.rings += 1
        return "Ding."
"""
SCRIPTED = ("--provider", "scripted")


def simyard(*arguments, expect=0):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == expect, done.stderr
    return done


def simyard_json(*arguments):
    return json.loads(simyard(*arguments, "--json").stdout)


class Wave(Action):
    id, doing = "wave", "Waving"

    def perform(self, me, town):
        return "A wave."


@pytest.fixture
def bell():
    """Names a plug-in, with which a.db has been run for two hours."""
    Path("bell.py").write_text(PLUGIN)
    name = f"{Path('bell.py').resolve()}:Ring"
    simyard("town", "run", "--database", "a.db", "--hours", 2, "--plugin", name)
    return name


def state_of(database):
    with Town(database, read_only=True) as saved:
        return saved.state_hash(), saved.world.meta.state


@pytest.mark.parametrize(
    "command", [["run"], ["serve", "--port", 0], ["ask", "Samir", "Visit the park"], ["say", "Maya", "Hello"]]
)
def test_no_command_goes_on_without_the_towns_plug_in(command, bell):
    before = state_of("a.db")
    refusal = simyard("town", *command, "--database", "a.db", expect=2).stderr
    assert "bell.py:Ring" in refusal and "--without plugins" in refusal
    assert state_of("a.db") == before


def test_a_saved_town_never_loads_the_code_that_it_names():
    Path("bell.py").write_text(PLUGIN)
    with Town("a.db") as saved:
        saved.store.keep_setup(saved.world.now, {"plugins": {"ring": "bell.py:Ring"}})
    simyard("town", "run", "--database", "a.db", expect=2)
    simyard("town", "interview", "Maya", "Who are you?", "--database", "a.db")
    simyard("town", "fork", "--database", "a.db", "-o", "b.db")
    simyard("town", "run", "--database", "b.db", "--hours", 0, "--without", "plugins")
    assert not Path("loaded").exists()


def test_a_resumed_town_and_its_fork_are_the_town_that_never_stopped(bell):
    whole = simyard_json("town", "run", "--hours", 4, "--plugin", bell)
    at_the_fork = state_of("a.db")
    assert simyard_json("town", "fork", "--database", "a.db", "-o", "b.db")["state_hash"] == at_the_fork[0]
    assert "bell.py:Ring" in simyard("town", "run", "--database", "b.db", expect=2).stderr
    for database in ("a.db", "b.db"):
        resumed = simyard_json("town", "run", "--database", database, "--hours", 2, "--plugin", bell)
        assert resumed["state_hash"] == whole["state_hash"]
        assert state_of(database)[1]["rings"] > at_the_fork[1]["rings"] > 0
    assert simyard_json("verify", resumed["run_dir"])["ok"]


def test_an_errand_can_be_given_in_a_town_with_a_plug_in(bell):
    report = simyard_json("town", "ask", "Samir", "Visit the park", "--database", "a.db", "--plugin", bell)
    assert report["status"] == "completed"


def test_another_plug_in_is_no_substitute(bell):
    with pytest.raises(SimyardError, match="Ring"):
        Town("a.db", plugins=[Wave])
    Town("a.db", plugins=[Wave, bell]).close()
    with pytest.raises(SimyardError, match="'Wave'"):
        Town("a.db", plugins=[bell])


def test_a_plug_in_that_was_given_up_is_needed_only_by_a_fork_from_before(bell):
    rings = state_of("a.db")[1]
    simyard("town", "run", "--database", "a.db", "--without", "plugins")
    simyard("town", "run", "--database", "a.db")
    assert state_of("a.db")[1] == rings
    simyard("town", "fork", "--database", "a.db", "--at", "09:00", "--close", "cafe", "-o", "b.db")
    assert "bell.py:Ring" in simyard("town", "run", "--database", "b.db", expect=2).stderr


def test_a_town_that_saved_no_names_still_needs_a_plug_in():
    with Town("a.db") as saved:
        saved.apply({"settings": {"has_plugins": True}})
    with pytest.raises(SimyardError, match="was run with a plug-in"):
        Town("a.db")


def test_a_resumed_town_keeps_its_ablations_and_prompts_until_they_are_set_again():
    mind = {"mind.reflections": False, "mind.retrieval": False, "mind.prompts": {"persona": "Du bist {name}."}}
    town.run(town.load_config(None, mind | {"database": "a.db", "hours": 0.1}))
    simyard("town", "fork", "--database", "a.db", "--weather", "rain", "-o", "b.db")
    resumed = simyard_json("town", "run", "--database", "b.db", "--hours", 12)
    recorded = open_run(resumed["run_dir"]).config()["mind"]
    assert {key: recorded[key.removeprefix("mind.")] for key in mind} == mind
    with Town("b.db", mind=MindConfig(reflections=True)) as saved:
        assert not events(saved, "reflected")
        saved.run(6 * HOUR)
        assert events(saved, "reflected") and not saved.mind.config.retrieval


def test_a_run_does_not_put_rules_in_its_models_place_unasked():
    run = ("town", "run", "--database", "a.db", "--hours", 0.05)
    simyard(*run, *SCRIPTED)
    assert "without it this time" in simyard("town", "say", "Maya", "Hello", "--database", "a.db").stderr
    assert "the model 'scripted (stand-in)'; name it again" in simyard(*run, expect=2).stderr
    assert "the last 0.05 thinking with offline rules" in simyard(*run, "--provider", "offline").stdout
    simyard(*run)


def test_a_refused_seed_leaves_the_town_as_it_was():
    simyard("town", "run", "--database", "a.db", "--hours", 0.05, *SCRIPTED)
    before = state_of("a.db")
    assert "another scenario" in simyard("town", "run", "--database", "a.db", "--seed", 4, expect=2).stderr
    assert state_of("a.db") == before
