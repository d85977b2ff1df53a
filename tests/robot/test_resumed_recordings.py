"""A recording goes on only with the very policy that began it."""

import shutil
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.robot import FakeGr00t

from simyard.errors import SimyardError
from simyard.robot import RobotConfig
from simyard.robot.dataset.recording import record

POLICY = """
import os
from pathlib import Path

import helper

from simyard.robot import RobotPolicy


class Steers(RobotPolicy):
    def __init__(self, speed=1, weights=None):
        self.episodes = 0

    def begin_episode(self, seed):
        self.episodes += 1
        if self.episodes == 2 and os.path.exists("st" + "op"):
            raise KeyboardInterrupt
        self.gain = helper.GAIN * float(Path("".join(["la", "te.txt"])).read_text())

    def act(self, observation):
        sensors = observation.sensors
        return [[*self.gain * (sensors["target_pos"] - sensors["robot0_eef_pos"]), 0, 0, 0, -1]]
"""
FILES = {
    "mine.py": POLICY,
    "helper.py": "GAIN = 5\n",
    "late.txt": "1",
    "mine.bin": "1",
    "mock.yaml": "mock_environment: true\ntask: 0\nepisodes: 3\nimage_size: 32\n",
}
RECORD = ("robot", "record", "-c", "mock.yaml", "--policy", "mine.py:Steers", "--policy-option", "weights=mine.bin")
RECORD += ("-o", "set")


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """A folder with a recording that was stopped after one episode, and a copy from which to put it back."""
    folder = tmp_path_factory.mktemp("stopped")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name, text in FILES.items():
            Path(name).write_text(text)
        Path("stop").touch()
        simyard(*RECORD, expect=130)
        Path("stop").unlink()
    return folder, shutil.copytree(folder, tmp_path_factory.mktemp("copy") / "stopped")


@pytest.fixture
def in_stopped(stopped, monkeypatch):
    folder, copy = stopped
    shutil.rmtree(folder)
    monkeypatch.chdir(shutil.copytree(copy, folder))


@pytest.mark.usefixtures("in_stopped")
@pytest.mark.parametrize(
    ("file", "cause"),
    [("mine.py", "policy's code"), ("helper.py", "policy's code"), ("mine.bin", "options"), ("late.txt", "late.txt")],
)
def test_a_change_to_anything_that_the_policy_reads_is_refused(file, cause):
    Path(file).write_text(FILES[file] + "0")
    assert cause in simyard(*RECORD, expect=2).stderr
    assert Path("set.part/0").is_dir() and not Path("set").exists()


@pytest.mark.usefixtures("in_stopped")
def test_other_options_are_refused_and_the_same_policy_goes_on():
    assert "policy_options" in simyard(*RECORD, "--policy-option", "speed=2", expect=2).stderr
    assert simyard_json(*RECORD)["dataset_episodes"] == 3


def test_a_server_that_does_not_name_its_weights_needs_a_label_to_go_on():
    def stop(*_):
        raise KeyboardInterrupt

    def record_one_more(folder, **label):
        served = {"policy": "groot", "policy_options": {"port": server.port}}
        config = RobotConfig(mock_environment=True, task="0", episodes=3, max_steps=2, **served, **label)
        return record(config, Path(folder), workers=1, as_png=True, on_episode=stop)[0].status

    with FakeGr00t() as server:
        assert record_one_more("plain") == "interrupted"
        with pytest.raises(SimyardError, match="--checkpoint-label"):
            record_one_more("plain")
        assert [record_one_more("named", checkpoint_label="v1") for _ in range(2)] == ["interrupted"] * 2
        with pytest.raises(SimyardError, match="another checkpoint_label"):
            record_one_more("named", checkpoint_label="v2")
