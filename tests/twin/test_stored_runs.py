"""Runs that were recorded under version 1 of the rules. They are never edited or made anew."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support.command_line import simyard_json
from support.twin_runs import rewritten, run_in_room, verified_events

from simyard import twin, verify
from simyard.runs import RecordError, open_run
from simyard.twin.apps.dataset.export import export_dataset
from simyard.twin.events import RULES_VERSION
from simyard.twin.interfaces.viewer.building import building_of
from simyard.twin.interfaces.viewer.playback import TwinPlayback
from simyard.twin.world import TwinWorld
from simyard.worlds import Locations

STORED = Path(__file__).parents[1] / "release" / "stored" / "1" / "twin-runs"


NAMES = ["menu", "looking", "see", "operator", "outside", "empty-reply", "point"]


@pytest.mark.parametrize("name", NAMES)
def test_a_run_of_other_rules_passes_on_its_hashes_and_names_its_release(name):
    found = verify(STORED / name)
    assert (found.ok, found.replayed, found.replays_with) == (True, {}, found.run.manifest.versions["simyard"])


def test_an_altered_run_of_other_rules_fails():
    events = shutil.copytree(STORED / "menu", Path("menu")) / "run.jsonl"
    events.write_text(events.read_text().replace("forward", "backward", 1))
    assert not verify("menu").ok


@pytest.mark.parametrize("version", [RULES_VERSION - 1, RULES_VERSION, RULES_VERSION + 1])
def test_only_this_releases_rules_are_current(version):
    run = open_run(STORED / "menu")
    manifest = run.manifest.model_copy(update={"details": run.manifest.details | {"rules_version": version}})
    assert TwinWorld().has_current_rules(replace(run, manifest=manifest)) == (version == RULES_VERSION)


@pytest.mark.parametrize("name", NAMES)
def test_a_run_of_other_rules_plays_whole(name):
    run = open_run(STORED / name)
    view = TwinWorld().view(run, Locations(str(STORED / "hall.usda") if name == "point" else None))
    assert len(view.resource(["moves", "0"]).moves) == len(list(run.events()))
    assert view.resource(["building"]).parts
    assert next(iter(view.video((640, 360)).frames)).size == (640, 360)


def test_a_run_of_other_rules_exports_its_saved_frames():
    run = STORED.with_name("twin-run")
    assert export_dataset([run], Path("set")).rows == len(list(open_run(run).events()))


@pytest.mark.parametrize("name", ["menu", "looking", "see", "operator", "outside", "empty-reply"])
def test_its_unsaved_views_are_drawn_again_where_todays_rules_lead_to_the_same_poses(name):
    assert export_dataset([STORED / name], Path("set")).rows == len(list(open_run(STORED / name).events()))


def test_views_that_only_other_rules_could_draw_again_are_refused_with_their_release():
    summary, events = run_in_room(["turn left 90 degrees", "stay"], visualization={"save_frames": False})
    run = open_run(summary.run_dir)
    events[1]["pose_before"]["yaw"] = 45.0
    details = run.manifest.details | {"rules_version": RULES_VERSION - 1}
    old = rewritten(Path("old"), run.config(), details, events, run.calls(), "finished", summary.outcome)
    with pytest.raises(RecordError, match=f"export it with Simyard {re.escape(old.manifest.versions['simyard'])}"):
        export_dataset([old.path], Path("set"))


def test_a_stored_config_runs_under_todays_rules():
    summary = twin.run(twin.load_config(shutil.copy(STORED / "menu" / "config.snapshot.yaml", "config.yaml")))
    assert [len(event["choice"]["offered"]) for event in verified_events(summary.run_dir)] == [5, 5, 5]


def test_the_viewer_calls_an_old_choice_run_privileged():
    assert TwinPlayback(open_run(STORED / "menu")).agents[0].model == "scripted (stand-in), privileged"
    assert TwinPlayback(open_run(STORED / "operator")).agents[0].model == "scripted (stand-in)"


def test_a_run_in_the_first_flat_is_shown_among_the_furniture_that_it_saw():
    run = open_run(STORED / "menu")
    shown = building_of(TwinPlayback(run), None)
    assert shown.scene.triangle_count == run.manifest.details["scene"]["triangles"]


def test_the_first_flat_has_the_start_that_its_runs_had():
    summary = simyard_json(
        "twin", "run", "--scene", "builtin:flat-0.1.0", "--baseline", "random", "--duration", 1, "--headless"
    )
    first, stored = (next(open_run(run).events()) for run in (summary["run_dir"], STORED.with_name("twin-run")))
    assert first["pose_before"] == pytest.approx(stored["pose_before"], abs=0.01)
