"""An agent's label lists all that it is given, and nothing that it is not."""

from pathlib import Path

import numpy as np
import pytest
from support.command_line import simyard
from support.twin_runs import rewritten, room_settings, run_in_room, verified_events

from simyard.config.settings import check
from simyard.runs import open_run
from simyard.twin.config import TwinConfig
from simyard.twin.interfaces.viewer.playback import TwinPlayback
from simyard.twin.replay import differences
from simyard.twin.session import Session, open_scene
from simyard.twin.world import TwinWorld

LOOKING, MENU = ({"action_mode": "choice", "choice_by": by} for by in ("looking", "menu"))
TEXT_LABEL = "with depth (exact, for go to pixel), pose (exact), colour, collisions"
POINT, OTHER_POINT = [3, 1, 1], [1, 3, 1]


def session_with(agents, task=None, vlm=None):
    config = check(TwinConfig, room_settings(agents=agents, task=task or {}, vlm=vlm or {}), "test")
    return Session(config, open_scene(config))


@pytest.mark.parametrize(
    ("agents", "goal", "given"),
    [
        ({}, None, TEXT_LABEL),
        ({"sensors": ["depth", "masks"]}, None, TEXT_LABEL),  # only a Python agent is handed them
        ({"blind": True}, None, "blind, with pose (exact), collisions"),
        (MENU, None, "with pose (exact), colour, collisions"),
        (MENU | {"memory_size": 0}, None, "with pose (exact), colour"),
        (LOOKING, {"reach": POINT}, "with depth (exact), pose (exact), colour"),
        (LOOKING | {"blind": True}, None, "blind, with pose (exact)"),
        ({"action_mode": "navigate"}, {"reach": POINT, "markers": True}, "with depth (exact), pose (exact), colour"),
        (
            {"action_mode": "navigate", "blind": True},
            {"reach": POINT, "markers": True},
            "blind, with depth (exact), pose (exact)",
        ),
        ({}, {"reach": POINT}, f"{TEXT_LABEL}, the goal's coordinates"),
        ({}, {"visit": [POINT, OTHER_POINT], "markers": True}, f"{TEXT_LABEL}, a count of stops reached"),
    ],
)
def test_a_mind_has_depth_only_if_its_label_says_so(agents, goal, given):
    session = session_with(agents, {"goal": goal})
    assert session.details().agents[0].model == f"scripted (stand-in), {given}"
    assert np.isfinite(session.observe("agent").depth).any() == ("depth (exact)" in given)


def test_a_python_agents_label_lists_its_sensors():
    session = session_with({"sensors": ["depth", "camera", "masks"]}, vlm={"backend": "python", "model": "json:loads"})
    given = "with depth (exact), pose (exact), colour, collisions, camera calibration, with object masks (privileged)"
    assert session.details().agents[0].model.endswith(given)


def test_the_record_the_terminal_and_the_viewer_all_give_the_label():
    label = f"scripted (stand-in), {TEXT_LABEL}"
    summary, events = run_in_room(["go to pixel (48, 70)"])
    run = open_run(summary.run_dir)
    assert events[0]["travelled_m"] > 0
    assert {events[0]["model"], summary.outcome["agents"][0]["model"], TwinPlayback(run).agents[0].model} == {label}
    assert TwinWorld().describe(run).model == label
    assert label in simyard("twin", "run", "-c", summary.run_dir / "config.snapshot.yaml", "--headless").stdout


def test_a_record_whose_label_leaves_depth_out_does_not_verify():
    summary, events = run_in_room(["No"] * 3, agents=LOOKING)
    run, bare = open_run(summary.run_dir), {"model": "scripted (stand-in)"}
    details, outcome = run.manifest.details, summary.outcome
    details, outcome = (part | {"agents": [part["agents"][0] | bare]} for part in (details, outcome))
    events = [event | bare | {"frame": None} for event in events]
    relabelled = rewritten(Path("relabelled"), run.config(), details, events, run.calls(), "finished", outcome)
    assert list(differences(relabelled))
    assert verified_events(summary.run_dir)
