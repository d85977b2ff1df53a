"""Every way into an errand, and what each leaves behind."""

import json
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from gymnasium.utils.env_checker import check_env
from typer.testing import CliRunner

import simyard
from simyard.cli import app
from simyard.errands import load_config, run
from simyard.errands.config import ErrandConfig
from simyard.errands.events import Moment
from simyard.errands.interfaces.gym import ErrandsEnv
from simyard.errands.replay import differences
from simyard.errands.session import Session
from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.tools.toolsets import open_tools
from simyard.viewer.pages import open_view, resource_of
from simyard.web.errands.play import PlayedErrand

SMALL = {"width": 128, "height": 96}
FOLLOWS_THE_ORACLE = """
from simyard.embodied.camera import CameraConfig
from simyard.errands.agents.language import read_action

def agent(briefing, tools):
    while True:
        action = read_action(tools.errands_oracle().text, CameraConfig())
        if action.pixel:
            tools.errands_point(action=action.verb, x=action.pixel[0], y=action.pixel[1])
        elif move := action.command:
            tools.errands_move(turn_left_deg=move.yaw_delta, forward_m=move.distance, look_up_deg=move.pitch_delta)
        else:
            tools.errands_move()
"""


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    return run(
        load_config(None, {"baseline": "oracle", "camera": SMALL, "output_dir": str(tmp_path_factory.mktemp("r"))})
    )


def _sentences(summary):
    return [moment.reading for moment in open_run(summary.run_dir).typed_events(Moment)][1:]


def test_a_run_names_its_stand_in_and_verifies(solved):
    assert solved.typed_outcome.success
    assert open_run(solved.run_dir).manifest.stand_in_kinds == ("privileged oracle",)
    checked = simyard.verify(solved.run_dir)
    assert (checked.problems, checked.replayed) == ([], {"steps": solved.typed_outcome.steps})


@pytest.mark.parametrize(
    ("change", "problem"),
    [({"task": 1}, "step 0 replays with another people"), ({"blind": True, "baseline": None}, "another picture")],
)
def test_a_replay_tells_a_record_of_another_errand(solved, change, problem, monkeypatch):
    record = open_run(solved.run_dir)
    config = record.config() | change
    monkeypatch.setattr(type(record), "config", lambda self: config)
    assert problem in next(differences(record))


def test_a_model_solves_an_errand_in_free_text(solved):
    replies = [f"I know what to do.\nAction: {sentence}" for sentence in _sentences(solved)]
    summary = run(ErrandConfig(camera=SMALL, model={"replies": replies}))
    assert (summary.typed_outcome.success, summary.typed_outcome.steps) == (True, len(replies))
    last_prompt = list(open_run(summary.run_dir).calls())[-1]["prompt"]
    assert f"You are carrying the {next(iter(Session(ErrandConfig()).judge.destinations))}." in last_prompt

    unclear = run(ErrandConfig(camera=SMALL, max_steps=1, model={"replies": ["Hm."]})).typed_outcome
    assert (unclear.refused, unclear.walked_m) == (1, 0)


def test_the_page_and_the_video_need_only_the_record(solved, monkeypatch):
    monkeypatch.setattr(Session, "__init__", None)
    view = open_view(solved.run_dir)
    assert json.loads(resource_of(view, "summary").content)["verdict"] == "success"
    moments = json.loads(resource_of(view, "moments/0").content)["moments"]
    assert moments[0]["people"][0]["name"] == "agent"
    assert any(thing["where"] == "agent" for thing in moments[-2]["things"])
    assert len(list(view.exported_names())) == 1 + len(moments)
    assert resource_of(view, "thumbnail").media_type == "image/jpeg"
    frames = list(view.video((320, 180)).frames)
    assert {frame.size for frame in frames} == {(320, 180)} and len(frames) > len(moments)


@pytest.mark.slow
def test_the_evaluator_gives_causes_and_subgoals():
    agents = {"oracle": {"baseline": "oracle"}, "quitter": {"model": {"replies": ["give up"]}}}
    agents["caller"] = {"python": "caller.py:agent", "tools": {"allow": ["oracle"], "max_calls": 200}}
    Path("caller.py").write_text(FOLLOWS_THE_ORACLE)
    task = {"suite": "errand_ask", "tasks": [1], "settings": {"camera": SMALL}}
    Path("e.json").write_text(json.dumps({"agents": agents, "tasks": [task]}))
    result = CliRunner().invoke(app, ["eval", "e.json", "--workers", "1", "--json"])
    assert result.exit_code == 0, result.output
    trials = json.loads(Path("runs/eval-e/results.json").read_text())["trials"]
    endings = {trial["agent"]: (trial["status"], trial["cause_code"], trial["metrics"]["subgoals"]) for trial in trials}
    solved = ("success", "", 1)
    assert endings == {"oracle": solved, "caller": solved, "quitter": ("failure", "shut_away", 0)}


@pytest.mark.parametrize("text_actions", [False, True])
def test_a_trainer_who_follows_the_oracle_earns_the_whole_reward(text_actions):
    config = ErrandConfig(camera=SMALL)
    env = ErrandsEnv(
        config, suite="errand_tidy", split="test", privileged=["oracle", "reward"], text_actions=text_actions
    )
    _, info = env.reset(seed=2)
    total, ended = 0.0, False
    while not ended:
        action = info["privileged"]["oracle_action"]
        assert action in env.action_space
        _, reward, ended, is_cut_short, info = env.step(action)
        total += reward
        assert not is_cut_short
    assert total == pytest.approx(3)  # success, every subgoal, and the whole distance


def test_the_environment_keeps_gymnasiums_rules_and_hides_the_truth():
    env = ErrandsEnv(ErrandConfig(camera=SMALL, max_steps=1), split="test", record=True)
    assert env.reset(seed=1)[1] == {"seed": 1, "task": 1}
    with pytest.raises(SimyardError, match="the action's pixel is not in"):
        env.step({"verb": 3, "pixel": (500, 0)})
    assert env.step("wait")[1:] == (0, False, True, {"success": False, "refused": False})
    assert simyard.verify(next(Path("runs").iterdir()))


@pytest.mark.slow
def test_gymnasiums_checker_passes():
    check_env(ErrandsEnv(ErrandConfig(camera=SMALL)), skip_render_check=True)


def test_tools_solve_an_errand_and_leave_a_record(solved):
    with open_tools(["errands"], {"errands": ErrandConfig(camera=SMALL)}, "runs", lambda call: call()) as opened:
        tools = {tool.__name__: tool for tool in opened}
        with pytest.raises(SimyardError, match="call errands_start first"):
            tools["errands_move"]()
        assert tools["errands_start"]().text.startswith("Bring ")
        for moment in list(open_run(solved.run_dir).typed_events(Moment))[1:]:
            if move := moment.action.command:
                result = tools["errands_move"](
                    turn_left_deg=move.yaw_delta, forward_m=move.distance, look_up_deg=move.pitch_delta
                )
            else:
                x, y = moment.action.pixel
                result = tools["errands_point"](action=moment.action.verb, x=x, y=y)
        assert result.text.endswith("The errand is done.") and result.png
        with pytest.raises(SimyardError, match="the errand is over"):
            tools["errands_give_up"]()
    assert simyard.verify(next(Path("runs").iterdir()))


def test_a_person_plays_through_the_page(solved):
    errand = PlayedErrand(ErrandConfig(camera=SMALL))
    client = TestClient(errand.app)
    assert client.post("/api/errands/act", json={"txt": "wait"}).status_code == 400
    answers = [client.post("/api/errands/act", json={"text": text}).json() for text in _sentences(solved)]
    assert [answer["is_over"] for answer in answers[-2:]] == [False, True]
    summary = client.get("/api/run", params={"run": ".", "name": "summary"}).json()
    assert (summary["verdict"], summary["model"]) == ("success", "a person at the keys")
    assert simyard.verify(errand.close().run_dir)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--suite cook", "suite: Input should be 'fetch', 'tidy' or 'ask'"),
        ("--suite ask --residents 1", "residents must be at least 2 in errand_ask"),
        ("--task -1", "task: Input should be greater than or equal to 0"),
        ("--baseline oracle --blind", "a baseline has no model and never looks"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(flags, words):
    result = CliRunner().invoke(app, ["errands", "run", *flags.split()])
    assert (result.exit_code, words in result.output, Path("runs").exists()) == (2, True, False)
