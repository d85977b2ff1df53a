"""The twin's sensors, `done`, answers and new moves, as Gymnasium, PettingZoo, Strands and MCP serve them."""

import asyncio
import base64
import io
import json
import os
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import yaml
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st
from mcp import Client, StdioServerParameters
from PIL import Image
from strands import Agent
from support.command_line import SIMYARD
from support.scripted_caller import ScriptedCaller
from support.twin_runs import room_settings, verified_events

from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.tools import TownParallelEnv, TwinEnv, TwinParallelEnv, strands_tools
from simyard.twin.config import TwinConfig
from simyard.worlds.spaces import Words

pytestmark = pytest.mark.filterwarnings("ignore:.*not having a spec")
ALL_SENSORS = ["depth", "masks", "camera"]
NEEDS_DONE = {"goal": {"reach": [4.4, 1, 1], "needs_done": True}}


def _config(**sections):
    return TwinConfig.model_validate(room_settings(simulation={"duration": 8}, **sections))


def _only_run():
    (folder,) = Path("runs").iterdir()
    verified_events(folder)
    return open_run(folder)


@given(st.text(st.characters(), max_size=12))
def test_any_text_survives_flattening(text):
    flat = spaces.flatten(space := Words(12), text)
    assert flat in spaces.flatten_space(space) and spaces.unflatten(space, flat) == text


def test_a_flattened_observation_holds_the_whole_task():
    prompt = "ソファを探して。Find the sofa! " * 400
    env = gymnasium.wrappers.FlattenObservation(TwinEnv(_config(task={"prompt": prompt}), sensors=ALL_SENSORS))
    flat, _ = env.reset()
    assert flat in env.observation_space and spaces.unflatten(env.env.observation_space, flat)["task"] == prompt


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("copy", [True, False])
def test_each_process_of_a_vector_gives_its_own_task(copy):
    prompts = ("Find the sofa.", "Où est le café ?")
    makers = [lambda config=_config(task={"prompt": each}): TwinEnv(config, sensors=["masks"]) for each in prompts]  # noqa: B008
    envs = gymnasium.vector.AsyncVectorEnv(makers, copy=copy)
    try:
        assert tuple(envs.reset(seed=0)[0]["task"]) == prompts
        observations, *_ = envs.step(np.array([[1, 0, 0, 0, 0], [0, 0, 0, 0, 0]], np.float32))
    finally:
        envs.close()
    assert tuple(observations["task"]) == prompts and observations["pose"][:, 0] == pytest.approx([3, 2])


def test_what_the_town_hears_and_is_told_survives_flattening():
    env = TownParallelEnv(players=1)
    env.reset()
    action = {"kind": env.kinds.index("chat"), "resident": 0, "place": 0, "text": "Hello, Zoë here!"}
    actions, observations = env.action_space("player_0"), env.observation_space("player_0")
    assert spaces.unflatten(actions, spaces.flatten(actions, action)) == action
    seen = (env.step({"player_0": action} if step == 0 else {})[0]["player_0"] for step in range(30))
    heard = next(each for each in seen if each["heard"])
    assert spaces.unflatten(observations, spaces.flatten(observations, heard))["heard"] == heard["heard"]
    env.close()


def test_sensors_are_opt_in_and_pass_gymnasiums_checker():
    plain = TwinEnv(_config())
    assert (list(plain.observation_space), list(plain.reset()[1])) == (["image", "pose", "task", "heard"], ["seed"])
    env = TwinEnv(_config(task=NEEDS_DONE), sensors=ALL_SENSORS)
    check_env(env, skip_render_check=True)
    observation, info = env.reset()
    (ahead,) = (each for each in info["objects"] if each.id == observation["masks"][36, 48])
    assert (ahead.prim_path, ahead.name) == ("/PartitionWall", "partition wall")
    ray = np.linalg.solve(observation["intrinsics"], (60, 30, 1)) * observation["depth"][30, 60]
    assert (observation["camera_to_world"] @ (*ray, 1))[0] == pytest.approx(5, abs=1e-3)
    with pytest.raises(SimyardError, match="'depth', 'masks' or 'camera'"):
        TwinEnv(_config(), sensors=["lidar"])


@pytest.mark.parametrize(("sensors", "note"), [(["depth"], ""), (["masks"], ", with object masks (privileged)")])
def test_a_record_says_when_masks_were_used(sensors, note):
    with TwinEnv(_config(), record=True, sensors=sensors) as env:
        env.reset()
        env.step("turn left")
    assert _only_run().result.outcome["agents"][0]["model"].endswith(f"the names of what it hits{note}")


@pytest.mark.parametrize(("strides", "reward"), [(2, 1.0), (0, 0.0)])
def test_only_done_ends_a_task_that_needs_it_and_pays_only_at_the_goal(strides, reward):
    with TwinEnv(_config(task=NEEDS_DONE), record=True) as env:
        env.reset()
        assert [env.step([1, 0, 0, 0, 0, -1])[1:4] for _ in range(strides)] == [(0, False, False)] * strides
        assert env.step([0, 0, 0, 0, 0, 1])[1:4] == (reward, True, False)
    assert (_only_run().status, _only_run().result.outcome["success"]) == ("finished", bool(reward))


@pytest.mark.parametrize(("answer", "reward"), [("answer 1", 1.0), ("answer 2", 0.0)])
def test_a_question_ends_with_its_answer(answer, reward):
    env = TwinEnv(_config(task={"prompt": "Be quick.", "question": {"count": "red box"}}))
    assert "Be quick. How many red boxes" in env.reset()[0]["task"] and answer in env.action_space
    assert env.step(answer)[1:4] == (reward, True, False)


def test_looking_around_gives_more_pictures_and_a_pixel_leads_there():
    env = TwinEnv(_config(), text_actions=True)
    env.reset()
    caption, behind = env.step("look around")[4]["pictures"][0]
    assert "turn left 72 degrees" in caption and (behind == env.step("turn left 72 degrees")[0]["image"]).all()
    env.reset()
    observation, *_, info = env.step("go to pixel (24, 36)")
    assert (
        observation["pose"][3] == pytest.approx(21, abs=1) and observation["pose"][1] > 1.2 and "pictures" not in info
    )


def test_success_pays_once_when_the_episode_goes_on():
    env = TwinEnv(_config(task={"goal": {"reach": [3.5, 1, 1]}, "stop_on_success": False}))
    env.reset()
    assert [env.step(move)[1:3] for move in ("move forward 1 m", "stay")] == [(1, False), (0, False)]


def test_company_earns_nothing_when_the_other_gives_up():
    team = [{"name": "seeker", "task": NEEDS_DONE}, {"name": "friend", "task": {"prompt": "Help."}}]
    env = TwinParallelEnv(_config(agents={"team": team}))
    env.reset()
    _, rewards, ended, *_ = env.step({"seeker": "done"})
    assert (set(rewards.values()), set(ended.values()), env.agents) == ({0}, {True}, [])


def test_a_strands_agent_looks_around_says_done_and_answers():
    model = ScriptedCaller(
        {"tool": "twin_start", "goal": "blue box", "needs_done": True},
        {"tool": "twin_measure", "x": 5, "y": 5},
        {"tool": "twin_move", "move": "look around"},
        {"tool": "twin_move", "move": "done"},
        {"tool": "twin_move", "move": "stay"},
        {"tool": "twin_start", "question": "Is there a red box?"},
        {"tool": "twin_move", "move": "answer yes"},
        {"tool": "twin_start", "question": "Why?"},
    )
    with strands_tools(["twin"], twin_config=_config()) as tools:
        Agent(model=model, tools=tools, callback_handler=None)("Go.")
    texts = [result["content"][0]["text"] for result in model.results]
    assert [len(result["content"]) - 1 for result in model.results] == [1, 0, 5, 1, 0, 1, 1, 0]
    expected = ['"done"', "no depth or masks", "Picture 5 is", "not reached", "over", '"answer"', "is right", "form"]
    assert [words in text for words, text in zip(expected, texts, strict=True)] == [True] * 8, texts
    assert sorted(verified_events(run)[-1]["success"] for run in Path("runs").iterdir()) == [False, True]


def test_an_mcp_client_gets_depth_masks_and_the_camera():
    Path("room.yaml").write_text(yaml.safe_dump(room_settings()))

    async def play():
        arguments = [*SIMYARD[1:], "mcp", "--world", "twin", "--config", "room.yaml"]
        async with Client(StdioServerParameters(command=SIMYARD[0], args=arguments, env=dict(os.environ))) as client:
            calls = [
                ("twin_start", {"sensors": ALL_SENSORS}),
                ("twin_measure", {"x": 48, "y": 36}),
                ("twin_measure", {"x": 96, "y": 0}),
            ]
            return [await client.call_tool(*call) for call in calls]

    start, measured, outside = asyncio.run(play())
    depth, masks = (np.asarray(Image.open(io.BytesIO(base64.b64decode(each.data)))) for each in start.content[2:])
    camera, objects = (json.loads(line.partition("): ")[2]) for line in start.content[0].text.splitlines()[-2:])
    assert (depth[36, 48], camera["intrinsics"][0][2], camera["camera_to_world"][2][3]) == (3000, 47.5, 1.6)
    assert (objects[0]["name"], objects[0]["colour"]) == ("partition wall", f"#{masks[36, 48].tobytes().hex()}")
    found = json.loads(measured.content[0].text)
    assert (found["depth_m"], found["point"][0], found["object"]) == (3, 5, objects[0])
    assert outside.is_error and "96 by 72" in outside.content[0].text
    assert "privileged" in _only_run().manifest.details["agents"][0]["model"]
