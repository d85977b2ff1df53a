"""The vector environment, and the short cut by which an environment's numbers become a move."""

from pathlib import Path

import gymnasium
import numpy as np
import pytest
from support.twin_runs import room_settings, verified_events

from simyard.config.settings import check
from simyard.embodied.language.command import Command
from simyard.errors import SimyardError
from simyard.tools import TwinEnv, TwinVectorEnv
from simyard.twin import interpret
from simyard.twin.config import TwinConfig
from simyard.twin.interfaces import episode_source

ID = "simyard.twin.interfaces.gym:simyard/Twin-v0"


def _config(duration=3, simulation=None, **agents):
    clock = {"duration": duration} | (simulation or {})
    return check(TwinConfig, room_settings(simulation=clock, agents={"noise": "typical"} | agents), "test")


def test_each_copy_plays_as_a_single_environment_with_its_seed_would():
    envs = gymnasium.make_vec(ID, num_envs=3, config=_config(), sensors=["depth"])
    single = gymnasium.make(ID, config=_config(), sensors=["depth"])
    envs.reset(seed=5)
    single.reset(seed=7)
    envs.action_space.seed(0)
    for _ in range(3):
        actions = envs.action_space.sample()
        seen, _, _, cut_short, _ = envs.step(actions)
        alone = single.step(actions[2])[0]
        assert all((seen[key][2] == alone[key]).all() for key in ("image", "depth", "pose"))
    assert isinstance(envs, TwinVectorEnv) and seen["image"].shape == (3, 72, 96, 3) and cut_short.all()
    assert envs.step(actions)[0]["pose"][:, :2] == pytest.approx(np.tile((2, 1), (3, 1)), abs=0.1)  # a new episode


def test_the_copies_share_one_scene_and_no_seed(monkeypatch):
    opened, open_scene = [], episode_source.open_scene
    monkeypatch.setattr(episode_source, "open_scene", lambda config: opened.append(config) or open_scene(config))
    _, info = TwinVectorEnv(3, _config(simulation={"seed": 4})).reset()
    assert (len(opened), info["seed"].tolist()) == (1, [4, 5, 6])
    with pytest.raises(SimyardError, match="at least 1"):
        TwinVectorEnv(0)


def test_a_command_as_written_is_what_its_text_is_read_as():
    rng = np.random.default_rng(0)
    sizes = rng.choice([0, 1e-4, 1e-2, 1], (400, 5), p=[0.2, 0.1, 0.1, 0.6])
    for distance, bearing, *rest in (rng.uniform(-1, 1, (400, 5)) * sizes * (100, 180, 360, 180, 100)).tolist():
        command = Command(abs(distance), round(bearing / 15) * 15, *rest).as_written()
        reading = interpret(command.as_text())
        assert (reading.command, reading.status, reading.turn_after) == (command, "ok", 0)


@pytest.mark.parametrize("actions", ["continuous", "discrete"])
def test_a_record_of_numeric_actions_replays_from_its_text(actions):
    with TwinEnv(_config(20, actions=actions), record=True) as env:
        env.reset(seed=0)
        env.action_space.seed(0)
        for _ in range(20):
            env.step(env.action_space.sample())
    (folder,) = Path("runs").iterdir()
    assert len(verified_events(folder)) == 20
