"""The twin's environments for trainers: a suite's splits, and the privileged signals."""

import weakref

import numpy as np
import pytest

from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.tools import TwinEnv, TwinParallelEnv, TwinVectorEnv
from simyard.twin import load_config
from simyard.twin.interfaces import coach, episode_source
from simyard.twin.interfaces.suites import scene_settings
from simyard.twin.session import open_scene
from simyard.twin.world import SUITES
from simyard.worlds.agents import AgentSpec
from simyard.worlds.registry import trial_runner
from simyard.worlds.splits import FIRST_TRAINING, draw
from simyard.worlds.trials import Agent, Job, Task, Trial

SMALL = {"camera.width": 32, "camera.height": 24}
EVERYTHING = ["progress", "reward", "oracle"]


def config(**more):
    return load_config(None, SMALL | {key.replace("__", "."): value for key, value in more.items()})


def follow_the_oracle(env, info):
    """Plays to the end, and returns the rewards' sum and the last info."""
    total = 0.0
    while True:
        action = info["privileged"]["oracle_action"]
        assert action in env.action_space
        _, reward, terminated, truncated, info = env.step(action)
        total += reward
        if terminated or truncated:
            return total, info


@pytest.mark.parametrize("name", SUITES)
def test_no_training_task_is_in_a_test_tasks_building(name):
    def buildings(split, indices):
        numbers = (draw(SUITES[name], split, index).number for index in indices)
        return {scene_settings(SUITES[name].kind, number).get("scene.usd_path") for number in numbers}

    trained_in = buildings("train", [*range(400), 10**12])
    assert len(trained_in) == 101
    assert not trained_in & {None, *buildings("test", range(400))}


@pytest.mark.parametrize(
    "settings",
    [
        {"task__goal": {"visit": ["fridge", "sofa"], "needs_done": True}},
        {"task__goal": {"reach": "sofa", "needs_done": True}, "agents__actions": "discrete"},
    ],
)
def test_the_oracle_finishes_from_wherever_a_learner_has_wandered(settings):
    env = TwinEnv(config(simulation__duration=120, **settings), privileged=EVERYTHING)
    _, info = env.reset(seed=0)
    assert info["privileged"]["distance_m"] > 2
    assert info["privileged"]["subgoals_done"] == 0
    rng = np.random.default_rng(1)
    total = 0.0
    for _ in range(8):
        action = rng.integers(1, 4) if "agents__actions" in settings else np.append(rng.uniform(-1, 1, 5), -1)
        _, reward, _, _, info = env.step(action)
        total += reward
    rest, info = follow_the_oracle(env, info)
    signals = info["privileged"]
    assert info["success"]
    assert (signals["distance_m"], signals["subgoals_done"]) == (0, signals["subgoals"])
    assert total + rest == pytest.approx(3)  # the distance, the subgoals and success, whichever way it went


def test_the_oracle_answers_a_question_which_has_no_distance():
    env = TwinEnv(config(task__question={"count": "sofa"}), privileged=EVERYTHING)
    env.reset(seed=0)
    *_, info = env.step("turn left 90 degrees")
    assert "distance_m" not in info["privileged"]
    assert follow_the_oracle(env, info)[0] == 2


@pytest.mark.slow
def test_a_guides_oracle_tells_the_seeker_its_goal():
    env = TwinParallelEnv(config(), suite="twin_talk", split="test", text_actions=True, privileged=["oracle"])
    _, infos = env.reset(seed=0)
    seen, *_ = env.step({name: info["privileged"]["oracle_action"] for name, info in infos.items()})
    assert seen["seeker"]["heard"].startswith("guide: Find the ")


def test_nothing_privileged_is_worked_out_or_given_unless_it_is_asked_for(monkeypatch):
    monkeypatch.delattr(coach.TwinCoach, "progress")
    monkeypatch.delattr(coach.TwinCoach, "oracle_action")
    env = TwinEnv(config())
    assert "privileged" not in env.reset(seed=0)[1]
    _, reward, _, _, info = env.step("move back 1 m")
    assert (reward, "privileged" in info) == (0, False)


def test_a_record_names_the_signals_as_privileged(tmp_path):
    with TwinEnv(config(visualization__output_dir=str(tmp_path)), privileged=["oracle"], record=True) as env:
        env.step(env.reset(seed=0)[1]["privileged"]["oracle_action"])
    (folder,) = tmp_path.iterdir()
    assert open_run(folder).manifest.details["agents"][0]["model"].endswith("with oracle (privileged)")


@pytest.mark.parametrize(
    ("name", "split"), [("twin_reach", "test"), pytest.param("twin_approach", "train", marks=pytest.mark.slow)]
)
def test_an_episode_of_a_split_is_the_evaluators_trial(name, split, tmp_path):
    number, seed = draw(SUITES[name], split, 3)
    task = Task("twin", name, str(number), SUITES[name], number, {"camera": {"width": 32, "height": 24}})
    outcome = trial_runner("twin").run(Job(Trial(task, Agent("oracle", AgentSpec(baseline="oracle")), seed), tmp_path))
    (folder,) = tmp_path.iterdir()
    start = next(iter(open_run(folder).events()))["pose_before"]

    env = TwinEnv(config(), suite=name, split=split, privileged=["oracle"])
    seen, info = env.reset(seed=3)
    assert (info["task"], outcome.status) == (number, "success")
    assert seen["pose"] == pytest.approx(list(start.values()), abs=1e-4)
    assert follow_the_oracle(env, info)[0] == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", SUITES)
def test_the_oracle_solves_a_training_task_of_every_suite_after_a_wrong_move(name):
    env = TwinParallelEnv(
        config(camera__width=128, camera__height=96), suite=name, split="train", privileged=EVERYTHING
    )
    first = env.possible_agents[0]
    _, infos = env.reset(seed=1)
    actions = {first: "turn left 70 degrees and move forward 0.5 m"}
    total = 0.0
    while env.agents:
        _, rewards, _, _, infos = env.step(actions)
        total += rewards[first]
        actions = {agent: info["privileged"]["oracle_action"] for agent, info in infos.items()}
    assert total == pytest.approx(2 if name == "twin_answer" else 3)


@pytest.mark.slow
def test_buildings_that_are_left_behind_do_not_pile_up(monkeypatch):
    loaded = weakref.WeakSet()

    def open_and_note(config):
        scene = open_scene(config)
        loaded.add(scene.space)
        return scene

    monkeypatch.setattr(episode_source, "open_scene", open_and_note)
    env = TwinEnv(config(), suite="twin_approach", split="train", privileged=["progress"])
    for seed in (4, 8, 0):
        env.reset(seed=seed)
        env.step(env.action_space.sample())
    assert len(loaded) == 2


@pytest.mark.slow
def test_a_pool_of_buildings_has_new_tasks_without_end():
    envs = TwinVectorEnv(
        2,
        config(scene__load_textures=False),
        suite="twin_approach",
        split="train",
        buildings=2,
        privileged=["progress"],
    )
    infos = [envs.reset(seed=0)[1], *(envs.reset()[1] for _ in range(9))]
    tasks = np.concatenate([info["task"] for info in infos])
    assert len(set(tasks)) == 20
    assert tasks.min() >= FIRST_TRAINING
    assert len({scene for info in infos for scene in info["scene"]}) == 2
    assert all(1 < metres < 6.5 for info in infos for metres in info["privileged"]["distance_m"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"suite": "twin_find"}, "split is 'train' or 'test', not None"),
        ({"suite": "twin_fnd", "split": "test"}, "did you mean twin_find"),
        ({"split": "train"}, "need a suite"),
        ({"suite": "twin_find", "split": "test", "buildings": 2}, "needs split='train'"),
        ({"suite": "twin_find", "split": "train", "buildings": 0}, "whole number from 1"),
        ({"privileged": ["orcale"]}, "did you mean oracle"),
        ({"privileged": True}, "no signal True"),
    ],
)
def test_bad_arguments_are_refused(options, words):
    with pytest.raises(SimyardError, match=words):
        TwinEnv(config(), **options)
