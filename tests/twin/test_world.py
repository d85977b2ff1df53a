"""What the twin gives the rest of Simyard."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.twin_runs import run_in_room

from simyard.runs import RecordError, StandIn, open_run
from simyard.twin import load_config
from simyard.twin.events import DecisionEvent, TwinDetails, TwinOutcome
from simyard.twin.world import TwinWorld
from simyard.worlds import Locations, RunDescription

GOAL = {"goal": {"reach": [3.5, 1, 1]}, "prompt": "Go."}
STORED = sorted((Path(__file__).parents[1] / "release" / "stored" / "1").glob("twin-run*/**/run.jsonl"))


def test_listing_runs_loads_none_of_the_twins_libraries():
    program = "import sys, simyard.twin.world; print({'numba', 'pxr', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_a_run_is_described_by_its_model_task_and_verdict():
    run = open_run(run_in_room(["move forward 1 m"], task=GOAL)[0].run_dir)
    label = "scripted (stand-in), with depth (exact, for go to pixel), pose (exact), colour, collisions"
    assert TwinWorld().describe(run) == RunDescription(label, "Go.", "1 decision", "success")
    assert TwinWorld().replay_size(run) == {"decisions": 1}


@pytest.mark.parametrize(
    ("baseline", "kind"), [(None, StandIn.MOCK), ("random", StandIn.RANDOM), ("shortest_path", StandIn.ORACLE)]
)
def test_the_record_tells_a_mock_a_baseline_and_an_oracle_apart(baseline, kind):
    summary, _ = run_in_room(task=GOAL, agents={"baseline": baseline})
    assert open_run(summary.run_dir).manifest.stand_in_kinds == (kind,)


@pytest.mark.parametrize("events", STORED, ids=lambda path: path.parent.name)
def test_the_typed_record_holds_every_field_of_a_stored_one(events):
    run = open_run(events.parent)
    for stored, typed in zip(run.events(), run.typed_events(DecisionEvent), strict=True):
        assert typed.model_dump(mode="json") | {"hash": stored["hash"]} == stored
    assert run.typed_outcome(TwinOutcome).model_dump(mode="json") == run.result.outcome
    assert run.typed_details(TwinDetails).rules_version == 1


def _foreign_folder(folder, **fields):
    pose = {"x": 0, "y": 0, "z": 0, "yaw": 0, "pitch": 0}
    event = {"step": 0, "sim_time": 0, "pose_before": pose, "pose_after": pose | {"x": 1}, "command": None}
    (folder / "run.jsonl").write_text(json.dumps(event | fields) + "\n")
    (folder / "config.snapshot.yaml").write_text("vlm: {model: llava}\nvisualization: {inset: upper_left}\n")
    return folder


def test_a_folder_of_the_reference_opens_with_straight_paths(tmp_path):
    world = TwinWorld()
    run = world.open_foreign_run(_foreign_folder(tmp_path, inference_wall_ms=12.5))
    view = world.view(run, Locations())
    (move,) = view.resource(["moves", "0"]).moves
    assert (world.describe(run).model, view.summary().display.inset) == ("ollama:llava", "top left")
    assert (move.understood, len(move.path), move.length_m) == ("stay", 10, pytest.approx(1))


def test_a_pose_that_is_not_a_number_is_damage(tmp_path):
    run = TwinWorld().open_foreign_run(_foreign_folder(tmp_path, pose_after={"x": float("nan"), "y": 0, "z": 0}))
    with pytest.raises(RecordError, match=r"pose_after\.x"):
        list(run.typed_events(DecisionEvent))


def test_one_of_our_runs_that_lost_its_manifest_is_not_taken_for_the_references(tmp_path):
    (_foreign_folder(tmp_path) / "calls.jsonl").touch()
    assert TwinWorld().open_foreign_run(tmp_path) is None


def test_a_variable_wins_over_a_team_members_own_setting_and_a_flag_over_both(monkeypatch):
    Path("c.yaml").write_text("agents: {team: [{eye_height: 1.0, max_turn: 10}, {}]}")
    monkeypatch.setenv("SIMYARD_TWIN_AGENTS__EYE_HEIGHT", "1.2")
    monkeypatch.setenv("SIMYARD_TWIN_AGENTS__MAX_TURN", "20")
    agents = load_config("c.yaml", {"agents.max_turn": 30}).agent_configs
    assert [(agent.eye_height, agent.max_turn) for agent in agents] == [(1.2, 30), (1.2, 30)]
