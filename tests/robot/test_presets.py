import itertools
from pathlib import Path

import numpy as np
import pytest
from support.command_line import simyard
from support.robot import Repeats, needs_gl, of_type, run_robot

from simyard.robot.benchmarks.libero.tasks import list_tasks
from simyard.robot.policies.checkpoints import files_hash
from simyard.robot.replay import differences
from simyard.robot.robustness.moved_items import item_to_move
from simyard.runs import open_run

MOCK = {"mock_environment": True, "task": 0}
SUITES = ("libero_spatial", "libero_object", "libero_goal", "libero_10", "libero_90")


def _still(seen, chunk=50):
    return Repeats(lambda observation: seen.append(observation) or [{"action": [0] * 7}] * chunk)


def _details(summary):
    return open_run(summary.run_dir).manifest.details


@pytest.mark.parametrize(
    ("preset", "limits", "horizon", "seed", "size", "settling"),
    [
        (None, (220, 280, 300, 520, 400), 5, 7, 256, 10),
        ("openpi", (220, 280, 300, 520, 400), 5, 7, 256, 10),
        ("OpenVLA", (220, 280, 300, 520, 400), 1, 0, 256, 10),
        ("lerobot", (280, 280, 300, 520, 400), 50, 1000, 360, 10),
        ("groot-n1.5", (220, 280, 600, 1000, 400), 1, 0, 256, 10),
        ("GR00T-N1.6", (720,) * 5, 8, 0, 256, 0),
    ],
)
def test_each_preset_is_its_projects_protocol(preset, limits, horizon, seed, size, settling):
    for suite, limit in zip(SUITES, limits, strict=True):
        summary, events = run_robot(_still(seen := []), preset=preset, suite=suite, **MOCK)
        assert (events[-1]["step"], len(seen)) == (limit, -(-limit // horizon))
    details = _details(summary)
    assert (open_run(summary.run_dir).config()["seed"], seen[0]["front_camera"].shape) == (seed, (size, size, 3))
    assert (details["settling_steps"], details["departures"]) == (settling, {"mock_environment": True})


def test_each_departure_is_recorded_and_a_policy_may_keep_its_own_horizon():
    policy = _still(seen := [])
    policy.horizon = 20
    summary, _ = run_robot(policy, max_steps=60, seed=3, blind=True, instruction="wave", **MOCK)
    changed = {"max_steps": 60, "action_horizon": 20, "seed": 3, "instruction": "wave", "blind": True}
    assert (_details(summary)["departures"], len(seen)) == (changed | {"mock_environment": True}, 3)
    summary, _ = run_robot(policy, max_steps=220, seed=7, action_horizon=5, **MOCK)
    assert _details(summary)["departures"] == {"mock_environment": True}


def test_the_command_tells_of_a_cut_chunk_a_departure_the_errors_and_a_policy_with_no_seed():
    Path("p.py").write_text("from simyard.robot import MockPolicy\nclass P(MockPolicy):\n    is_seeded = False\n")
    Path("mock.yaml").write_text("{mock_environment: true, task: 0}")
    done = simyard(
        "robot", "run", "-c", "mock.yaml", "--policy", "p.py:P", "--max-steps", 9, "--checkpoint-label", "v3"
    )
    for words in ("preset openpi, but with max_steps: 9", "5 of each 8 actions", "; 0 errors)", "Checkpoint: v3"):
        assert words in done.stdout
    assert "takes no seed" in done.stderr


def test_a_checkpoint_is_known_by_its_content_and_not_its_place():
    for folder, weights in (("a", b"1"), ("b", b"1"), ("c", b"2")):
        Path(folder, ".cache").mkdir(parents=True)
        Path(folder, ".cache", "note").write_text(folder)
        Path(folder, "model.bin").write_bytes(weights)
    a, b, c = (files_hash({"checkpoint": folder}) for folder in "abc")
    assert a == b != c
    summary, events = run_robot(policy="mock", policy_options={"checkpoint": "c"}, max_steps=1, **MOCK)
    assert _details(summary)["checkpoint"] == events[-1]["checkpoint"] == c


@needs_gl
def test_lerobots_pictures_are_drawn_at_360_pixels_and_the_run_replays():
    summary, events = run_robot(_still(seen := []), preset="lerobot", suite="90", task=20, max_steps=1, video=True)
    assert seen[0]["wrist_camera"].shape == (360, 360, 3) and seen[0]["wrist_camera"][-50:, -50:].std() > 0
    assert Path(events[-1]["video"]).is_file() and list(differences(open_run(summary.run_dir))) == []


@pytest.mark.parametrize(("task", "item"), [(8, "plate_1"), (0, "wooden_cabinet_1"), (7, "flat_stove_1")])
def test_a_moved_suite_moves_what_matters_before_the_first_look(task, item):
    class Watches(Repeats):
        uses_images, privileged = False, True

        async def get_actions(self, observation, instruction, scene):
            names = [each.name for each in scene.layout.items if not each.movable]
            fixtures = dict(zip(names, scene.fixture_poses[:, :3], strict=True))
            self.answer.append(fixtures[item] if item in fixtures else observation[f"{item}_pos"])
            return [{"action": [0] * 7}]

    run_robot(Watches(plain := []), suite="libero_goal", task=task, max_steps=1)
    summary, events = run_robot(Watches(moved := []), suite="libero_goal_moved", task=task, max_steps=5)
    assert np.linalg.norm(moved[0] - plain[0]) == pytest.approx(0.05, abs=0.001)
    assert moved[-1] == pytest.approx(moved[0], abs=0.001) and of_type(events, "fault")[0]["item"] == item
    assert list(differences(open_run(summary.run_dir))) == []


def test_what_rests_on_a_moved_thing_goes_with_it():
    _, events = run_robot(policy="mock", suite="spatial", task=3, faults=["move:cookies@0"], max_steps=1)
    assert [fault["item"] for fault in of_type(events, "fault")] == ["cookies_1", "akita_black_bowl_1"]


def test_every_task_has_something_to_move_that_its_goal_names():
    from simyard.robot.benchmarks.libero.stock import import_libero

    parse, moved = import_libero().envs.bddl_utils.robosuite_parse_problem, {}
    for task in list_tasks():
        problem = parse(str(task.bddl_file))
        goal = [" ".join(predicate) for predicate in problem["goal_state"]]
        items = dict.fromkeys(itertools.chain(*problem["objects"].values()), True)
        items |= {name: False for name in itertools.chain(*problem["fixtures"].values()) if name[-1].isdigit()}
        moved[task.suite, task.index] = item = item_to_move(goal, items)
        assert item in " ".join(goal)
    assert moved["libero_10", 6] != "plate_1"  # the pudding's place is "to the right of the plate"
