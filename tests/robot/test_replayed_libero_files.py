"""HDF5 files, laid out as LIBERO's scripts write them."""

import json
from pathlib import Path

import h5py
import mujoco
import numpy as np
import pytest

from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.config import RobotConfig
from simyard.robot.dataset.replaying.player import replay
from simyard.robot.dataset.replaying.sources import ReplayOptions, playable
from simyard.robot.policies import load_policy
from simyard.robot.replay import differences
from simyard.robot.session import Session
from simyard.runs import open_run

STOVE = "libero/libero/bddl_files/libero_goal/turn_on_the_stove.bddl"
STATE_SIZE = 79


def libero_file(demos, name="demo.hdf5", **attributes):
    """Each demonstration is its states, its actions and its XML."""
    with h5py.File(name, "w") as file:
        data = file.create_group("data")
        data.attrs.update(attributes)
        for key, (states, actions, xml) in demos.items():
            group = data.create_group(key)
            group.update(states=states, actions=actions)
            group.attrs["model_file"] = xml
    return Path(name)


def standing_still(times=(0, 0.05, 0.1), size=STATE_SIZE):
    return np.c_[times, np.zeros((len(times), size - 1))], np.zeros((len(times), 7)), ""


def with_the_stove_moved():
    """Has `skills` turn on a stove that stands 15 cm from its usual place."""
    states, actions = [], []
    with LiberoSimulator(find_task("libero_goal", 7)) as simulator:
        model, data = simulator.physics.model, simulator.physics.data
        session = Session(simulator, RobotConfig(), 0)
        stove = model.body("flat_stove_1_main")
        stove.pos[0] += 0.15
        mujoco.mj_forward(model, data)
        simulator.physics.capture()

        def keep(action):
            states.append(np.r_[data.time, data.qpos, data.qvel])
            actions.append(action)

        session.before_step = keep
        session.follow(load_policy("skills", {}), "turn on the stove", 200)
        assert simulator.success
        position, turn = (" ".join(map(str, numbers)) for numbers in (stove.pos, stove.quat))
    body = f'<body name="flat_stove_1_main" pos="{position}" quat="{turn}"/>'
    return states, [*actions, actions[-1]], f"<mujoco><worldbody>{body}</worldbody></mujoco>"


def test_a_demonstration_plays_among_its_own_fixtures_and_its_record_verifies():
    states, actions, xml = with_the_stove_moved()
    demos = {"demo_10": (states, actions, ""), "demo_2": (states, actions, xml)}
    result = replay(libero_file(demos, bddl_file_name=STOVE))
    placed, unplaced = result.demonstrations
    assert (placed.name, placed.outcome, unplaced.outcome) == ("demo.hdf5 demo_2", "success", "failure")
    assert placed.drift < 0.01 and placed.drift_unit == "rad"
    assert "no `model_file` says where" in result.warnings[0]
    assert not list(differences(open_run(result.run_dir)))


def test_the_task_is_the_users_choice_or_the_files_bddl_or_the_one_that_it_names():
    def task_of(name="demo.hdf5", options=None, **attributes):
        file = libero_file({"demo_0": standing_still()}, name, **attributes)
        return playable(file, options or ReplayOptions())[0].demonstrations[0].start.task.instruction.lower()

    plate = find_task("libero_goal", 8).bddl_file.read_text()
    assert task_of("turn_on_the_stove_demo.hdf5") == "turn on the stove"
    assert task_of(bddl_file_name=STOVE, bddl_file_content="<_io.TextIOWrapper>") == "turn on the stove"
    assert task_of(bddl_file_name=STOVE, bddl_file_content=np.bytes_(plate)) == "put the bowl on the plate"
    assert task_of(options=ReplayOptions(suite="goal", task="8"), bddl_file_name=STOVE) == "put the bowl on the plate"


def test_a_file_that_left_out_a_wait_begins_after_it_and_a_bad_demonstration_is_named():
    demos = {"demo_0": standing_still((0.25, 0.8, 0.85)), "demo_1": standing_still(size=50)}
    source, _ = playable(libero_file(demos, bddl_file_name=STOVE), ReplayOptions())
    (start,) = (demonstration.start for demonstration in source.demonstrations)
    assert (start.first_action, start.task.states[0][0]) == (1, 0.8)
    assert "is 79 numbers, and its states have 50" in source.skipped["demo.hdf5 demo_1"]


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({}, "no task named 'demo'.*--suite and --task"),
        ({"env_info": json.dumps({"controller_configs": {"type": "JOINT_VELOCITY"}})}, "JOINT_VELOCITY"),
        ({"env_args": json.dumps({"env_kwargs": {"control_freq": 10}})}, "at 10 Hz"),
        ({"bddl_file_content": "(define (problem"}, "demo.hdf5: line 1"),
    ],
)
def test_a_file_that_cannot_be_played_is_refused_with_the_cause(attributes, cause):
    with pytest.raises(SimyardError, match=cause):
        replay(libero_file({"demo_0": standing_still()}, **attributes))


def test_a_cut_file_is_refused():
    file = libero_file({"demo_0": standing_still()}, bddl_file_name=STOVE)
    file.write_bytes(file.read_bytes()[:2000])
    with pytest.raises(SimyardError, match="not a whole HDF5 file"):
        replay(".")
