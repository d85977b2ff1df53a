import asyncio
import io
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from strands import Agent
from support.robot import FakeGr00t, Repeats, needs_gl, toward_target
from support.scripted_caller import ScriptedCaller

from simyard.robot.replay import differences
from simyard.runs import open_run
from simyard.tools import SimEnv, SteppedSimEnv, create_policy

EXAMPLES = Path(__file__).parents[2] / "examples" / "robot"


def _direct(tool):
    agent = Agent(model=ScriptedCaller(), tools=[tool])
    return lambda **request: agent.tool.sim(**request)


def _text(result):
    return result["content"][0]["text"]


@pytest.mark.slow
def test_an_agent_loop_runs_real_episodes():
    task = {"instruction": "turn on the stove", "policy_provider": "skills", "record_video": False}
    model = ScriptedCaller({"action": "execute", "max_episodes": 2, **task}, {"action": "status"})
    tool = SimEnv("sim", task_suite="libero_90")
    Agent(model=model, tools=[tool], callback_handler=None)("Turn on the stove twice.")
    tool.cleanup()
    executed, status = map(_text, model.results)
    assert (
        "Episodes: 2, Success rate: 100.0%" in executed and "privileged stand-in" in executed and "COMPLETED" in status
    )
    (run,) = map(open_run, Path("runs").iterdir())
    assert [event["init_state"] for event in run.events() if event["type"] == "start"] == [0, 1]


@needs_gl
def test_an_agent_loop_gives_sub_steps_and_is_shown_the_cameras():
    step = {"action": "execute_steps", "policy_provider": "skills", "num_steps": 200}
    model = ScriptedCaller(
        {
            "action": "reset_episode",
            "task_name": "KITCHEN_SCENE1_put_the_black_bowl_on_the_plate",
            "record_video": False,
        },
        step | {"instruction": "move gripper toward the bowl", "num_steps": 10},
        step | {"instruction": "pick up the bowl"},
        step | {"instruction": "move it to the plate"},
    )
    tool = SteppedSimEnv("sim", task_suite="libero_90")
    Agent(model=model, tools=[tool], callback_handler=None)("Put the bowl on the plate.")
    asyncio.run(tool.cleanup())
    texts = list(map(_text, model.results))
    assert (
        "Episode Steps: 10 / 400" in texts[1]
        and "Episode Reward: 0.000" in texts[2]
        and "Episode Reward: 1.000" in texts[3]
    )
    pictures = [block["image"]["source"]["bytes"] for result in model.results for block in result["content"][1:]]
    assert len(set(pictures)) == 8 and Image.open(io.BytesIO(pictures[0])).size == (256, 256)
    assert list(differences(open_run(*Path("runs").iterdir()))) == []


def test_videos_are_kept_under_the_usual_name_and_the_given_one():
    result = _direct(SimEnv("sim", "mock_libero", policy=Repeats(toward_target)))(
        instruction="Stack the blocks", max_episodes=2, video_path="demo.mp4"
    )
    assert result["status"] == "success" and "a stand-in" in _text(result)
    assert len(list(Path("rollouts").glob("*/*--episode=[12]--success=True--task=stack_the_blocks.mp4"))) == 2
    assert sorted(path.name for path in Path().glob("*.mp4")) == ["demo.mp4", "demo_2.mp4"]


def test_stop_ends_a_run_that_waits_on_a_silent_server_and_keeps_what_finished():
    with FakeGr00t() as server:
        server.answers = [{f"action.{key}": part for key, part in server.chunk.items()}, None]
        call = _direct(tool := SimEnv("sim", "mock_libero", data_config="libero"))
        call(action="start", instruction="go", policy_port=server.port, max_episodes=5, max_steps_per_episode=5)
        while server.answers:
            time.sleep(0.01)
        assert "RUNNING" in _text(call(action="status"))
        assert "already running" in _text(call(action="start", instruction="again"))
        assert "Episodes: 1" in _text(call(action="stop"))
    tool.cleanup()
    assert (open_run(*Path("runs").iterdir()).status, asyncio.run(tool.get_status())["task_status"]) == (
        "interrupted",
        "stopped",
    )


@pytest.mark.parametrize("kind", [SimEnv, SteppedSimEnv])
def test_a_server_error_is_an_error_result(kind):
    with FakeGr00t() as server:
        server.answers = [{"error": "no such embodiment"}]
        result = _direct(kind("sim", "mock_libero"))(instruction="go", policy_port=server.port, record_video=False)
    assert (
        result["status"] == "error"
        and "no such embodiment" in _text(result)
        and re.search(r"rate: no rate \(1 error\)", _text(result), re.I)
    )


@pytest.mark.parametrize("kind", [SimEnv, SteppedSimEnv])
@pytest.mark.parametrize(
    ("suite", "request_", "message"),
    [
        ("libero_goal", {}, "instruction is required"),
        ("libero_goal", {"action": "dance"}, "action: Input should be"),
        ("libero_goal", {"instruction": "go", "polcy_port": 1}, "did you mean policy_port"),
        ("libero_goal", {"instruction": "go", "task_name": "turn on the stov"}, "turn_on_the_stove"),
        ("libero_gaol", {"instruction": "go"}, "libero_goal"),
        ("libero_goal", {"instruction": "go", "policy_provider": "moc"}, "did you mean mock"),
    ],
)
def test_bad_input_names_its_cause(kind, suite, request_, message):
    result = _direct(kind("sim", task_suite=suite))(**request_)
    assert result["status"] == "error" and message in _text(result)


def test_a_stepped_episode_ends_at_its_limit_and_the_next_call_starts_another():
    call = _direct(SteppedSimEnv("sim", "mock_libero", steps_per_call=10, max_steps_per_episode=15, policy="mock"))
    assert "no episode has begun" in _text(call(action="get_state"))
    texts = [_text(call(instruction="go")) for _ in range(3)]
    assert [re.search(r"Episode: (\d)\n- Episode Steps: (\d+)", text).groups() for text in texts] == [
        ("1", "10"),
        ("1", "15"),
        ("2", "10"),
    ]
    assert "episode_done" in texts[1] and len(list(Path("rollouts").glob("*/*--success=False--task=go.mp4"))) == 1


@pytest.mark.parametrize("env_type", ["mock_libero", pytest.param("libero", marks=needs_gl)])
def test_a_program_steps_the_environment_itself(env_type):
    async def program(env):
        assert (
            await env.initialize() and env.set_task_name(env.available_tasks[2]) and not env.set_task_name("nonsense")
        )
        first, policy = await env.reset(), create_policy(provider="mock")
        policy.set_robot_state_keys(env.get_robot_state_keys())
        for action in [*(await policy.get_actions(first, "go"))[:1], {"action": [1.0] * 7}]:
            observation, reward, done, _ = await env.step(action)
        assert (reward, done, observation["front_camera"].shape, env.current_task_name) == (
            0,
            False,
            (256, 256, 3),
            env.available_tasks[2],
        )
        assert (observation["robot0_eef_pos"] != first["robot0_eef_pos"]).all()
        await env.cleanup()

    asyncio.run(program(SimEnv("sim", env_type).sim_env))


@pytest.mark.parametrize("example", ["libero_example", pytest.param("libero_stepped_example", marks=needs_gl)])
@pytest.mark.slow
def test_the_examples_run_in_a_logged_batch(example):
    task = ["--suite", "libero_90", "--task", "turn on the stove", "--no-video"]
    subprocess.run([sys.executable, EXAMPLES / "batch.py", example, "1", *task], check=True)
    (log,) = Path("exps").glob(f"{example}_????????_??????.log")
    assert re.search(
        r"Run 1: SUCCESS.*stove; skills \(privileged stand-in\)(.|\n)*success rate 100.0% \(1 of 1", log.read_text()
    )
