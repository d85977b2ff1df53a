"""The flags that `robot run` and `robot record` share."""

import pytest
from typer.main import get_command

from simyard.cli.robot import app
from simyard.cli.robot.run_options import RunOptions
from simyard.robot import load_config


@pytest.mark.parametrize("command", ["run", "record"])
@pytest.mark.parametrize("flag", ["--model", "--planner"])
def test_either_name_of_the_flag_sets_the_planners_model(command, flag):
    arguments = [flag, "llava", "--instruction", "wave", "--blind", "--camera", "wrist", "--fault", "drop"]
    parsed = get_command(app).commands[command].make_context(command, arguments).params
    options = RunOptions(**{name: parsed[name] or None for name in vars(RunOptions())})
    config = load_config(None, options.overrides())
    assert (config.planner.model.model, config.instruction, config.blind) == ("llava", "wave", True)
    assert (config.cameras, config.faults[0].kind) == (("robot0_eye_in_hand",), "drop")


def test_a_task_file_may_be_given_as_the_scene():
    assert get_command(app).commands["run"].make_context("run", ["--scene", "mine.bddl"]).params["task"] == "mine.bddl"
