from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.evals import BASELINES, SOFA, eval_file, own_agent, run_eval

from simyard.errors import SimyardError
from simyard.evals.plan import read_plan

MODEL = {"m": {"model": {"backend": "scripted", "replies": ["stay"]}}}
GHOST = {"resident": "nobody", "text": "x"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"tasks": ["town_recall", "twin_raech"]}, "did you mean twin_reach"),
        ({"tasks": [{"suite": "libero_goal", "tasks": 11}]}, "no task 10"),
        ({"tasks": [{"suite": "town_news", "agents": ["flor"]}]}, "did you mean floor"),
        ({"tasks": ["town_news", "town_news"]}, "comes twice"),
        ({"tasks": []}, "at least 1"),
        ({"seed": 3}, "did you mean seeds"),
        ({"seeds": [1, 1]}, "appears twice"),
        ({"seeds": 10**12}, "a count must be"),
        ({"seeds": 200_000}, "limit of 200,000 trials"),
        ({"seeds": 51, "tasks": ["libero_10"]}, "below 50"),
        ({"agents": {"a": {}}}, "give one of"),
        ({"agents": {"a": {"basline": "floor"}}}, "did you mean baseline"),
        ({"agents": {"a": {"policy": "mock"}}}, "town tasks take no `policy`"),
        ({"agents": {"a": {"policy": "opnpi"}}, "tasks": ["libero_10"]}, "did you mean openpi"),
        (
            {"agents": {"a": {"policy": "openpi", "policy_options": {"prot": 1}}}, "tasks": ["libero_10"]},
            "no option prot",
        ),
        ({"agents": {"a": {"python": "gone.py:f"}}}, "No such file"),
        ({"agents": {"a": {"python": "json:nothing"}}}, "cannot load"),
        ({"agents": {"a": {"model": "embedded", "blind": True}}}, "town tasks take no `blind`"),
        ({"tasks": [SOFA | {"settings": {"task": {"goal": {"reach": "soffa"}}}}]}, "soffa"),
        ({"tasks": [SOFA | {"settings": {}}]}, "needs a `goal`"),
        ({"tasks": [{"suite": "twin_see", "settings": {"scene": {"usd_path": "gone.usd"}}}]}, "not found"),
        ({"tasks": [{"suite": "twin_see", "settings": {"camera": {"widht": 3}}}]}, "did you mean width"),
        ({"tasks": [{"suite": "twin_see", "settings": {"vlm": {}}}]}, "decided by the agent"),
        ({"tasks": [{"world": "town", "name": "x", "settings": {"news": GHOST}}]}, "not the name of one resident"),
    ],
)
def test_a_bad_file_is_refused_before_any_trial(content, cause):
    with pytest.raises(SimyardError, match=cause):
        run_eval(**content)
    assert not Path("out").exists()


def test_the_command_names_the_cause():
    assert "No such file" in simyard("eval", "gone.yaml", expect=2).stderr


def test_a_dry_run_counts_and_writes_nothing():
    agents = BASELINES | MODEL | {"small": {"model": "embedded"}}
    counts = simyard_json(
        "eval", eval_file(agents=agents, seeds=2, tasks=[{"suite": "twin_visit", "tasks": 3}]), "--dry-run"
    )
    assert counts == {"trials": 24, "reused": 0, "to_run": 24, "most_requests": {"m": 6 * 80, "small": 6 * 80 * 3}}
    assert not Path("runs").exists()


def test_an_agent_that_prints_as_it_loads_spoils_no_json():
    Path("loud.py").write_text("print('loading')\ndef answer(request, seed): ...\n")
    assert simyard_json("eval", eval_file(agents={"a": {"python": "loud.py:answer"}}), "--dry-run")["trials"] == 2


def test_a_count_may_be_in_quotes():
    assert len(read_plan(Path(eval_file(seeds="3"))).trials) == 12


def test_libero_defaults_to_the_standard_protocol():
    trials = read_plan(Path(eval_file(seeds=None, agents={"a": {"policy": "mock"}}, tasks=["libero_goal"]))).trials
    assert len(trials) == 500 and {trial.seed for trial in trials} == set(range(50))


def test_a_key_follows_content_and_not_names_or_folders():
    def key(folder, name, body="return 'a'", **more):
        Path(folder).mkdir(exist_ok=True)
        own_agent(body, f"{folder}/mine.py")
        file = eval_file(f"{folder}/e.yaml", agents={name: {"python": "mine.py:answer"}}, **more)
        return read_plan(Path(file)).trials[0].key

    assert key("a", "one") == key("b", "two", timeout_s=5)
    assert len({key("a", "one"), key("a", "one", "return 'b'"), key("a", "one", seeds=[1])}) == 3


def test_a_layer_that_a_scene_refers_to_is_part_of_the_key():
    def key(size):
        Path("part.usda").write_text(f'#usda 1.0\ndef Cube "Box" {{\n double size = {size}\n}}\n')
        Path("main.usda").write_text("#usda 1.0\n(subLayers = [@part.usda@])\n")
        entry = SOFA | {"settings": {"scene": {"usd_path": "main.usda"}, "task": {"goal": {"reach": "box"}}}}
        return read_plan(Path(eval_file(tasks=[entry]))).trials[0].key

    assert key(1) != key(2)
