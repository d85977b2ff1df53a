import csv
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from support.evals import run_eval
from support.robot import needs_gl, of_type, run_robot

from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.robot import RobotConfig, list_tasks
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.replay import differences
from simyard.robot.robustness.perturbations.language import rephrased
from simyard.robot.specs.observations import FRONT, WRIST
from simyard.runs import open_run

TASK = find_task("libero_goal", 8)  # the bowl on the plate


def _start(perturb, task=TASK, init_states=(1,), images=True):
    """Each part of the first moment that an axis might change."""
    with closing(SimulatorCache()) as simulators:
        simulator = simulators.of(task, RobotConfig(perturb=perturb, image_size=96))
        for init_state in init_states:
            simulator.reset(init_state)
        seen, qpos = simulator.observe(images=images), simulator.physics.joint_state()[0]
        places = {item.name: simulator.items.position_of(item.name).copy() for item in simulator.items.layout.items}
        assert not images or np.array_equal(simulator.cameras.snapshot()()[FRONT], seen[FRONT])
        return seen | places | {"arm": qpos[:9], "objects": qpos[9:], "names": list(places)}


@pytest.fixture(scope="module")
def plain():
    return _start([])


def _changed(before, after):
    return {part for part in ("arm", "objects", FRONT, WRIST) if not np.array_equal(before[part], after[part])}


def _shifts_m(before, after):
    return {name: after[name] - before[name] for name in before["names"]}


@needs_gl
@pytest.mark.slow
@pytest.mark.parametrize(
    ("axis", "parts"),
    [
        ("layout", {"objects", FRONT, WRIST}),
        ("camera", {FRONT}),
        ("robot", {"arm", FRONT, WRIST}),
        ("language", set()),
        ("light", {FRONT, WRIST}),
        ("background", {FRONT, WRIST}),
        ("noise", {FRONT, WRIST}),
    ],
)
def test_an_axis_changes_what_it_should_and_nothing_else(plain, axis, parts):
    middle, slight = _start([axis]), _start([f"{axis}:1"])
    assert _changed(plain, middle) == parts
    assert _changed(middle, _start([axis], init_states=(0, 2, 1))) == set()
    if parts:
        assert (
            np.abs(middle[FRONT] - plain[FRONT].astype(int)).mean()
            > np.abs(slight[FRONT] - plain[FRONT].astype(int)).mean()
        )


@needs_gl
@pytest.mark.slow
def test_a_background_leaves_the_objects_their_own_looks(plain):
    is_same = (_start(["background:5"])[FRONT] == plain[FRONT]).all(axis=2)
    assert 0.1 < is_same.mean() < 0.6


def test_layout_moves_each_loose_object_5_to_8_cm_and_robot_moves_only_the_hand():
    before, after = _start([], images=False), _start(["layout", "robot:5"], images=False)
    moved = {name: np.linalg.norm(shift) for name, shift in _shifts_m(before, after).items() if shift.any()}
    assert moved.keys() == {"akita_black_bowl_1", "cream_cheese_1", "wine_bottle_1", "plate_1"}
    assert all(0.05 <= distance <= 0.08 for distance in moved.values())
    assert np.linalg.norm(after["robot0_eef_pos"] - before["robot0_eef_pos"]) == pytest.approx(0.1, abs=0.005)
    turn = Rotation.from_quat(after["robot0_eef_quat"]) * Rotation.from_quat(before["robot0_eef_quat"]).inv()
    assert np.degrees(turn.magnitude()) == pytest.approx(20, abs=1)


@pytest.mark.slow
def test_layout_keeps_an_instruction_true():
    between, beside = find_task("libero_spatial", 0), find_task("libero_10", 6)
    shifts = list(_shifts_m(*(_start(each, between, images=False) for each in ([], ["layout"]))).values())
    assert np.allclose(shifts, shifts[0]) and np.linalg.norm(shifts[0]) >= 0.05
    shifts = _shifts_m(*(_start(each, beside, images=False) for each in ([], ["layout"])))
    assert [name for name, shift in shifts.items() if not shift.any()] == ["plate_1"]


def test_a_perturbed_run_says_so_and_verifies():
    settings = {"suite": "libero_goal", "task": 8, "policy": "mock", "max_steps": 3, "first_init_state": 1}
    summary, events = run_robot(**settings, perturb=["Layout", "robot:1", "language:4"])
    run = open_run(summary.run_dir)
    assert run.manifest.details["departures"]["perturb"] == ["layout:3", "robot:1", "language:4"]
    assert "place the bowl on the dish" in of_type(events, "instruction")[0]["text"] and list(differences(run)) == []


def test_every_instruction_has_other_words_at_every_level():
    for task in list_tasks():
        texts = [rephrased(task.instruction, level, np.random.default_rng(0)) for level in (1, 2, 3, 5)]
        assert len({task.instruction, *texts}) == 5


@pytest.mark.parametrize(
    ("perturb", "cause"),
    [("lights", "'layout', 'camera'"), ("light:6", "less than or equal to 5"), (["light", "light:1"], "twice")],
)
def test_a_wrong_axis_or_level_is_refused(perturb, cause):
    with pytest.raises(SimyardError, match=cause):
        check(RobotConfig, {"perturb": perturb}, "options")


def test_an_evaluation_pairs_each_level_with_the_plain_episodes():
    Path("p.py").write_text(
        "from simyard.robot import RobotPolicy\n"
        "class Literal(RobotPolicy):\n"
        "    uses_images, stand_in = False, True\n"
        "    def act(self, seen):\n"
        "        way = seen.sensors['target_pos'] - seen.sensors['robot0_eef_pos']\n"
        "        return [[*20 * way * ('put the' in seen.instruction), 0, 0, 0, 0]]\n"
    )
    entry = {"suite": "libero_goal", "tasks": [8], "perturb": ["language:1-2"]}
    entry["settings"] = {"mock_environment": True, "max_steps": 20}
    result = run_eval(agents={"literal": {"policy": "p.py:Literal"}}, tasks=[entry], seeds=3)
    assert [(row["level"], row["difference"], row["pairs"]) for row in result["robustness"]] == [(1, 0, 3), (2, -1, 3)]
    rows = csv.DictReader(Path("out/tables/robustness.csv").read_text("utf-8-sig").splitlines())
    assert [(row["level"], row["rate"]) for row in rows] == [("plain", "1.0"), ("1", "1.0"), ("2", "0.0")]
    assert "language" not in Path("out/tables/suites.md").read_text()
    assert "not that paper" in Path("out/report.html").read_text() and Path("out/tables/robustness.svg").exists()
