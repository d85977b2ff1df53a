"""The Strands tools judge the task that was meant, or refuse."""

from pathlib import Path

import pytest
from strands import Agent
from support.scripted_caller import ScriptedCaller

from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.tools import SimEnv, SteppedSimEnv

MILK = "pick_up_the_milk_and_place_it_in_the_basket"
BUTTER = "pick_up_the_butter_and_place_it_in_the_basket"


def _caller(kind, **settings):
    tool = kind("sim", task_suite="libero_object", policy="mock", fast_camera=True, **settings)
    agent = Agent(model=ScriptedCaller(), tools=[tool])

    def call(**request):
        result = agent.tool.sim(record_video=False, **request)
        return result["status"], result["content"][0]["text"]

    return call


@pytest.mark.parametrize("kind", [SimEnv, SteppedSimEnv])
def test_an_instruction_that_is_no_task_is_refused_with_the_nearest(kind):
    status, text = _caller(kind)(instruction="put the milk in the basket")
    assert status == "error" and text.splitlines()[1].strip() == MILK and not Path("runs").exists()


def test_a_named_task_is_judged_with_the_camera_asked_for_and_other_words_are_a_departure():
    call = _caller(SimEnv)
    status, text = call(instruction="put the milk in the basket", task_name=MILK, max_steps_per_episode=2)
    run = open_run(*Path("runs").iterdir())
    assert status == "success" and next(run.events())["name"] == MILK
    assert 'instruction: "put the milk in the basket"' in text and run.config()["fast_camera"]
    assert call(instruction=MILK, max_episodes=51)[0] == "error"  # the 51st would repeat the first


@pytest.mark.parametrize("wrong", [{"task_name": "the butter one"}, {"task": BUTTER}])
def test_no_steps_are_taken_after_a_failed_reset(wrong):
    call = _caller(SteppedSimEnv)
    assert call(action="reset_episode", task_name=MILK)[0] == "success"
    assert call(action="reset_episode", **wrong)[0] == "error"
    assert "reset_episode failed" in call(instruction="pick up the butter")[1]
    assert call(action="reset_episode")[0] == "success" and "Steps: 10 /" in call(instruction="pick up the milk")[1]


def test_steps_never_go_to_another_task_than_the_one_that_is_named_or_told():
    call = _caller(SteppedSimEnv, max_steps_per_episode=20)
    assert "no task is named" in call(action="reset_episode")[1]
    assert MILK in call(instruction=MILK.replace("_", " "))[1]
    assert "under way" in call(instruction="pick it up", task_name=BUTTER)[1]
    assert "episode_done" in call(instruction="pick it up")[1]
    assert open_run(*Path("runs").iterdir()).result.outcome["departures"]["outside_agent"]
    assert call(instruction="put the butter in the basket")[0] == "error"
    assert f"**Task Name**: {BUTTER}" in call(instruction=BUTTER.replace("_", " "))[1]


def test_each_listed_task_is_another_scene():
    env = SimEnv("sim", task_suite="libero_90").sim_env
    env.read_tasks()
    assert [env.task_for(name).index for name in env.available_tasks] == list(range(90))


def test_a_setting_is_never_ignored():
    with pytest.raises(SimyardError, match="did you mean fast_camera"):
        SimEnv("sim", fastcamera=True)
