"""A suite as TRL's environment, and as Inspect's task."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.evals import run_eval, trials_in
from support.tool_trials import GIVE, WAIT, scripted

from simyard import open_run, verify
from simyard.errors import SimyardError
from simyard.tools import trl_environment
from simyard.worlds.splits import FIRST_TRAINING, is_training

EXAMPLES = Path(__file__).parents[2] / "examples" / "agents"
SMALL = {"camera": {"width": 64, "height": 48}}


def tools_of(kind):
    """The methods that TRL offers a model, found as it finds them."""
    names = [name for name, _ in inspect.getmembers(kind, inspect.isfunction) if not name.startswith("_")]
    return [name for name in names if name not in ("reset", "get_reward")]


def test_a_groups_rollouts_share_a_training_task_and_nothing_else():
    town = trl_environment("town_errands", allow=["oracle"], output_dir="rollouts")
    assert (town.__name__, tools_of(town)) == ("TownEnvironment", ["town_give_errand", "town_oracle", "town_wait"])
    first, second = town(), town()
    assert first.reset(episode=1, prompt=[]) == second.reset(episode=1) != town().reset(episode=2)
    first.town_give_errand(steps=json.loads(first.town_oracle()))
    assert second.town_give_errand(step=1).startswith("Error: ")
    for rollout in (first, second):
        rollout.town_wait(minutes=240)
    assert (first.get_reward(), second.get_reward()) == (1.0, 0.0)
    finished = [run for run in map(open_run, Path("rollouts").iterdir()) if run.result]
    assert len(finished) == 2 and all(verify(run.path) for run in finished)
    with pytest.raises(SimyardError, match="each row needs an episode"):
        first.reset(prompt=[])


def test_an_environment_has_no_privilege_unless_asked_and_draws_only_training_tasks():
    town = trl_environment("town_errands")
    assert tools_of(town) == ["town_give_errand", "town_wait"]
    rollout = town()
    rollout.reset(episode=0)
    assert is_training(rollout._player.trial.job.trial.task.number)
    assert rollout.get_reward() == 0 and not any(Path().iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suite", "settings", "call"),
    [
        ("twin_reach", SMALL, ("twin_move", {"move": "turn left 90 degrees"})),
        ("libero_goal", {"fast_camera": True}, ("robot_move", {"action": [0, 1, 0, 0, 0, 0, -1]})),
    ],
)
def test_each_worlds_methods_have_the_schemas_and_the_pictures_that_trl_takes(suite, settings, call):
    from transformers.utils import get_json_schema

    kind = trl_environment(suite, settings=settings, pictures=True)
    rollout = kind()
    schemas = {name: get_json_schema(getattr(rollout, name))["function"] for name in tools_of(kind)}
    assert schemas[call[0]]["parameters"]["required"] == list(call[1])
    first, told = rollout.reset(episode=0)
    trial = rollout._player.trial.job.trial
    assert max(trial.task.number, trial.seed) >= FIRST_TRAINING and told["text"].startswith("Task: ")
    second, _ = getattr(rollout, call[0])(**call[1])
    assert first["image"].size == second["image"].size and first["image"] != second["image"]
    assert rollout.get_reward() == 0


@pytest.mark.slow
def test_trls_own_trainer_changes_the_weights_from_an_advantage():
    done = subprocess.run([sys.executable, EXAMPLES / "with_trl.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    result = json.loads(done.stdout.splitlines()[-1])
    # With no KL term and no weight decay, only a group whose rewards differ gives a gradient.
    assert all((step["reward_std"] > 0) == (step["grad_norm"] > 0) for step in result["steps"])
    assert any(step["reward_std"] > 0 for step in result["steps"]) and result["largest_weight_change"] > 0


def inspects_mock(replies):
    """Inspect's mock model, which makes the calls that our scripted one does."""
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    def answer(messages, tools, tool_choice, config):
        reply = replies[sum(message.role == "assistant" for message in messages) % len(replies)]
        name, _, arguments = reply.partition(" ")
        is_call = any(tool.name == name for tool in tools)
        output = (
            ModelOutput.for_tool_call("mock", name, json.loads(arguments))
            if is_call
            else ModelOutput.from_content("mock", reply)
        )
        output.usage = ModelUsage()  # or it would fetch a tokenizer, to count
        return output

    return get_model("mockllm/model", custom_outputs=answer, memoize=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suite", "settings", "replies"),
    [
        ("town_errands", {}, ['town_wait {"hours": 1}', GIVE, WAIT]),
        ("twin_reach", SMALL, ['twin_move {"move": "move forward 1 m"}']),
    ],
)
def test_inspects_own_runner_gives_the_scores_that_ours_does(suite, settings, replies):
    import inspect_ai

    from simyard.tools.inspect_adapter import inspect_task

    entry = {"suite": suite, "tasks": 6, "seeds": 2, "settings": settings}
    summary = run_eval(agents={"agent": scripted(*replies, max_calls=3)}, tasks=[entry])
    ours = {
        f"{row['task']}/{row['seed']}": (row["status"] == "success", row["cause_code"], row["metrics"])
        for row in trials_in()
    }
    task = inspect_task(**entry, max_calls=3, simulators=2)
    (log,) = inspect_ai.eval(task, inspects_mock(replies), display="none", log_dir="logs")
    assert log.status == "success", log.error.traceback
    scores = {sample.id: sample.scores["simyard_world"] for sample in log.samples}
    theirs = {name: (own.value, own.metadata["cause_code"], own.metadata["metrics"]) for name, own in scores.items()}
    assert theirs == ours and len(set(map(str, ours.values()))) > 1
    rate = summary["scores"][0]["successes"] / 12
    assert log.results.scores[0].metrics["accuracy"].value == pytest.approx(rate)
    assert all(score.metadata["stand_in"] for score in scores.values())


@pytest.mark.slow
def test_a_solver_of_inspects_own_can_use_the_tools():
    import inspect_ai
    from inspect_ai.solver import generate

    from simyard.tools.inspect_adapter import inspect_task

    task = inspect_task("town_errands", tasks=[1, 2], seeds=1)
    (log,) = inspect_ai.eval(task, inspects_mock([GIVE, WAIT, "Done."]), solver=generate(), display="none")
    assert log.status == "success", log.error.traceback
    assert [sample.scores["simyard_world"].value for sample in log.samples] == [0, 1]
