"""Runs that were recorded under version 1 of the rules. They are never edited or made anew."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support.twin_runs import verified_events

from simyard import twin
from simyard.runs import RecordError, open_run
from simyard.runs.integrity import alterations
from simyard.twin.events import RULES_VERSION
from simyard.twin.interfaces.viewer.playback import TwinPlayback
from simyard.twin.replay import differences

STORED = Path(__file__).parents[1] / "release" / "stored" / "1" / "twin-runs"


def _under_rules(name, version):
    run = open_run(STORED / name)
    details = run.manifest.details | {"rules_version": version}
    return replace(run, manifest=run.manifest.model_copy(update={"details": details}))


@pytest.mark.parametrize("name", ["menu", "looking", "see", "operator", "outside", "empty-reply"])
def test_a_run_replays_under_the_rules_that_made_it(name):
    assert verified_events(STORED / name)


@pytest.mark.parametrize("name", ["menu", "looking", "see", "operator"])
def test_it_would_not_under_todays(name):
    assert list(differences(_under_rules(name, RULES_VERSION)))


def test_a_generated_point_goal_replays_in_a_scene_with_too_many_instancers():
    run = open_run(STORED / "point")
    assert "the point (" in run.config()["task"]["prompt"]
    assert [*alterations(run), *differences(run, str(STORED / "hall.usda"))] == []


def test_newer_rules_are_refused():
    with pytest.raises(RecordError, match="upgrade"):
        list(differences(_under_rules("menu", RULES_VERSION + 1)))


def test_a_stored_config_runs_under_todays_rules():
    summary = twin.run(twin.load_config(shutil.copy(STORED / "menu" / "config.snapshot.yaml", "config.yaml")))
    assert [len(event["choice"]["offered"]) for event in verified_events(summary.run_dir)] == [5, 5, 5]


def test_the_viewer_calls_an_old_choice_run_privileged():
    assert TwinPlayback(open_run(STORED / "menu")).agents[0].model == "scripted (stand-in), privileged"
    assert TwinPlayback(open_run(STORED / "operator")).agents[0].model == "scripted (stand-in)"
