"""Data sets as releases wrote them. They are never edited or made anew."""

from pathlib import Path

import pytest

from simyard.errors import SimyardError
from simyard.robot.dataset.replaying.player import replay
from simyard.robot.dataset.replaying.sources import ReplayOptions

STORED = Path(__file__).with_name("stored") / "robots"


def test_one_with_no_starts_names_its_run_and_plays_from_that():
    with pytest.raises(SimyardError, match="the run 20261230-072859-robot-ddcffc as --starts-from"):
        replay(STORED / "joints/dataset")
    result = replay(STORED / "joints/dataset", ReplayOptions(starts_from=STORED / "joints/recorded-run"))
    (played,) = result.demonstrations
    assert (result.starts, played.outcome, played.steps) == ("matched", "success", 85) and played.drift < 0.001


def test_one_with_starts_plays_by_itself():
    result = replay(STORED / "starts/dataset")
    assert (result.starts, result.episodes, result.successes) == ("stored", 2, 2)
