import asyncio
import contextlib
import json
import math
import re
import signal
import subprocess
from pathlib import Path

import av
import numpy as np
import pytest
from support.command_line import SIMYARD, simyard, simyard_json
from support.fake_model_server import Answer
from support.robot import Repeats, needs_gl, of_type, run_robot, toward_target

from simyard import robot
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.replay import differences
from simyard.robot.runner import run_on
from simyard.runs import open_run
from simyard.stats.rates import wilson_interval

EXAMPLES = Path(__file__).parents[2] / "examples" / "robot"
MOCK = {"mock_environment": True, "task": 0}


def test_the_standard_protocol_is_the_default():
    summary, events = run_robot(policy="mock", episodes=2, first_init_state=3, suite="libero_goal", task=7)
    assert [(start["init_state"], start["max_steps"]) for start in of_type(events, "start")] == [(3, 300), (4, 300)]
    assert [sum(len(e["actions"]) for e in of_type(events, "steps") if e["episode"] == n) for n in (0, 1)] == [300, 300]
    manifest = open_run(summary.run_dir).manifest
    assert manifest.stand_in and {"mujoco", "robosuite", "hf-libero"} <= manifest.versions.keys()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ([{"action": [0, 0, math.nan, 0, 0, 0, 0]}], "NaN"),
        ([{"action": [0] * 7}, {"action": [math.inf] * 7}], "infinity"),
        ([{"action": [0] * 6}], r"shape \(6,\)"),
        ([{"action": [[0] * 7]}], r"shape \(1, 7\)"),
        ([{"action": ["0"] * 7}], "7 numbers, not"),
        ([{"action": [None] * 7}], "7 numbers, not"),
        ([{"move": [0] * 7}], "needs the key 'action'"),
        ([], "one or more actions"),
        (None, "one or more actions"),
        ([{"robot0_joint_pos": [0] * 7}], "not joint positions"),
        (ZeroDivisionError("so sorry"), "raised ZeroDivisionError: so sorry"),
        (SystemExit(0), r"called sys.exit\(0\)"),
        (MemoryError(), "raised MemoryError"),
    ],
)
def test_a_bad_answer_is_a_failure_that_counts_in_the_rate(answer, cause):
    calls = []

    def goes_wrong(observation):
        calls.append(not observation["robot0_eef_pos"].any())
        if sum(calls) != 2:
            return toward_target(observation)
        if isinstance(answer, BaseException):
            raise answer
        return answer

    summary, events = run_robot(Repeats(goes_wrong), episodes=3, **MOCK)
    ends = of_type(events, "end")
    assert [end["outcome"] for end in ends] == ["success", "failure", "success"]
    assert re.search(cause, ends[1]["message"]) and ends[1]["step"] == 0
    assert [summary.outcome[key] for key in ("errors", "failures", "success_rate")] == [0, 1, 0.6667]
    assert summary.outcome["causes"] == {"crashed" if isinstance(answer, BaseException) else "invalid_action": 1}
    assert list(differences(open_run(summary.run_dir))) == []


def test_a_policy_whose_own_server_is_down_has_an_error():
    def calls_out(observation):
        raise ConnectionRefusedError("nobody there")

    summary, _ = run_robot(Repeats(calls_out), **MOCK)
    assert [summary.outcome[key] for key in ("errors", "failures", "success_rate")] == [1, 0, None]


def test_physics_that_the_policy_made_unstable_is_a_failure():
    with contextlib.closing(SimulatorCache()) as simulators:
        config = robot.RobotConfig(suite="libero_90", task="20")
        simulator = simulators.of(find_task("90", 20), config)
        policy = Repeats(lambda _: simulator.physics.data.qvel.fill(1e12) or [{"action": [0] * 7}])
        policy.uses_images = False
        assert run_on(simulators, config, policy).outcome["causes"] == {"unstable_physics": 1}


@pytest.mark.parametrize("privileged", [False, True])
def test_only_a_privileged_policy_is_told_where_things_are(privileged):
    seen = []
    policy = Repeats(lambda observation: seen.append(observation) or [{"action": [0] * 7}])
    policy.uses_images, policy.privileged = False, privileged
    run_robot(policy, suite="90", task=20, max_steps=1)
    assert ("moka_pot_1_pos" in seen[0]) == ("object-state" in seen[0]) == privileged
    assert "robot0_eef_pos" in seen[0] and (privileged or all(key.startswith("robot0_") for key in seen[0]))


@pytest.mark.parametrize(
    ("suite", "task", "expected"),
    [
        ("libero_long", "3", [("libero_10", 3)]),
        ("goal", "0,1, 4-6,1", [("libero_goal", index) for index in (0, 1, 4, 5, 6)]),
        ("LIBERO-Goal-Reworded", [7, 2], [("libero_goal", 7), ("libero_goal", 2)]),
    ],
)
def test_suites_and_tasks_go_by_their_usual_names(suite, task, expected):
    _, events = run_robot(policy="mock", mock_environment=True, suite=suite, task=task, max_steps=1)
    assert [(start["suite"], start["task"]) for start in of_type(events, "start")] == expected
    assert of_type(events, "instruction")[0]["text"].startswith("Could you") == ("Reworded" in suite)


def test_a_policy_in_a_file_takes_any_options_but_secrets_and_its_prints_stay_out_of_the_result():
    Path("mine.py").write_text(
        "import json\nfrom simyard.robot import MockPolicy\n"
        "class Mine(MockPolicy):\n"
        "    def __init__(self, **options):\n"
        "        super().__init__(); print('loading'); json.dump(options, open('got.json', 'w'))\n"
    )
    Path("mock.yaml").write_text("{mock_environment: true, task: 0, policy_options: {size: 3, keep: 1}}")
    options = ("unnorm_key=libero_goal", "crop=[0.9, 1]", "size=null")
    arguments = [word for option in options for word in ("--policy-option", option)]
    assert simyard_json("robot", "run", "-c", "mock.yaml", "--policy", "mine.py:Mine", *arguments)["episodes"] == 1
    got = json.loads(Path("got.json").read_text())
    assert got == {"unnorm_key": "libero_goal", "crop": [0.9, 1], "size": None, "keep": 1}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_cut_off_keeps_its_episodes(ending):
    Path("long.yaml").write_text("mock_environment: true\npolicy: mock\nepisodes: 50\n")
    with subprocess.Popen([*SIMYARD, "robot", "run", "-c", "long.yaml"], stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "state 2," in line)
        process.send_signal(ending)
        assert "Traceback" not in process.stderr.read()
    (folder,) = Path("runs").iterdir()
    result = simyard_json("verify", folder)
    assert result["episodes"] >= 3 and result["status"] == ("interrupted" if ending == signal.SIGINT else "incomplete")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--suite libero_spacial", "libero_spatial"),
        ("--policy skils", "did you mean skills"),
        ("--episodes 5 --first-init-state 48", "initial state 52"),
        ("--episodes 0", "episodes"),
        ("--preset openpy", "did you mean openpi"),
        ("--task 3-1", "write 1-3"),
        ("--task 0,10", "0 to 9"),
        ('--policy mock --policy-option auth={"api_key":"abc"}', "may hold no key"),
        ("--fault drop@soon", "write a fault as"),
        ("--policy groot --policy-option wire_fromat=n1.5", "did you mean wire_format"),
        ("--policy groot --policy-option api_token=abc", "may hold no key"),
        ("--policy groot --port 99999", "port from 1 to 65535"),
        ("--policy act", "needs a checkpoint"),
        ("--policy act --checkpoint ./nowhere", "no config.json"),
    ],
)
def test_bad_input_is_refused_before_a_record_is_made(arguments, message):
    assert message in simyard("robot", "run", *arguments.split(), expect=2).stderr
    assert not Path("runs").exists()


@pytest.mark.slow
def test_without_gl_only_exact_pictures_are_refused_and_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setenv("MUJOCO_GL", "glx")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    arguments = ("robot", "run", "--suite", "90", "--task", "20", "--policy", "mock", "--max-steps", "3")
    assert simyard_json(*arguments, "--video")["departures"]["fast_camera"]
    Path("mine.py").write_text("from simyard.robot import MockPolicy\nclass Looks(MockPolicy): uses_images = True")
    assert "apt-get install -y libegl1" in simyard(*arguments, "--policy", "mine.py:Looks", expect=2).stderr


def test_videos_have_both_cameras_and_safe_names():
    _, events = run_robot(Repeats(toward_target), video=True, instruction="Put ../it/ Down.", **MOCK)
    (end,) = of_type(events, "end")
    assert re.search(
        r"/rollouts/\d{4}_\d\d_\d\d/[\d_]{19}--episode=1--success=True--task=put____it__down_\.mp4$", end["video"]
    )
    with av.open(end["video"]) as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert np.shape(frames) == (end["step"] + 1, 256, 512, 3)


@needs_gl
@pytest.mark.slow
def test_the_planner_hears_of_a_drop_and_tries_again():
    result = simyard_json("robot", "run", "-c", EXAMPLES / "recovery.yaml")
    run = open_run(result["run_dir"])
    kinds = [event["type"] for event in run.events() if event["type"] != "steps"]
    assert kinds == ["start", "instruction", "fault", "instruction", "end"] and result["successes"] == 1
    first, second = run.calls()
    assert "failed: " in second["prompt"] and run.read(first["frame"]) != run.read(second["frame"])


@pytest.mark.slow
def test_a_moved_item_is_found_again_and_the_run_replays():
    summary, events = run_robot(suite="object", task=0, faults=["move:soup"], max_steps=500)
    (fault,) = of_type(events, "fault")
    assert fault["item"] == "alphabet_soup_1" and np.linalg.norm(fault["shift"]) > 0.08
    assert summary.outcome["successes"] == 1 and list(differences(open_run(summary.run_dir))) == []


@pytest.mark.parametrize(
    ("mode", "reply", "instruction"),
    [
        ("text", "<think>Instruction: no</think>Seen: a dot.\n**Instruction:** Open the drawer.", "Open the drawer"),
        ("text", '{"instruction": "open the drawer"}', "open the drawer"),
        ("choice", "B.", "place it on the plate"),
    ],
)
def test_a_model_server_plans_from_the_cameras(server, mode, reply, instruction):
    server.answers = [Answer(reply)]
    planner = {"model": {"model": "seer", "base_url": server.url}, "mode": mode, "max_turns": 2, "steps_per_turn": 5}
    _, events = run_robot(policy="mock", planner=planner, **MOCK)
    assert [(event["text"], event["step"]) for event in of_type(events, "instruction")] == [
        (instruction, 0),
        (instruction, 5),
    ]
    assert server.received[0].body["messages"][0]["images"] and of_type(events, "end")[0]["outcome"] == "failure"


def test_a_failing_planner_is_an_error_and_not_a_failure(server):
    server.answers = [Answer(status=500)]
    summary, _ = run_robot(policy="mock", planner={"model": {"model": "seer", "base_url": server.url}}, **MOCK)
    assert (summary.outcome["errors"], summary.outcome["failures"]) == (1, 0)


def test_a_planner_whose_reply_is_no_option_fails():
    summary, events = run_robot(policy="mock", planner={"model": {"replies": ["Perhaps."]}, "mode": "choice"}, **MOCK)
    assert (summary.outcome["errors"], summary.outcome["causes"]) == (0, {"unusable_reply": 1})
    assert "not one of the letters" in of_type(events, "end")[0]["message"]


def test_another_package_adds_a_policy_by_entry_point(tmp_path, monkeypatch):
    (tmp_path / "theirs.py").write_text("from simyard.robot import MockPolicy\nclass Theirs(MockPolicy): pass\n")
    (info := tmp_path / "theirs-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: theirs\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[simyard.policies]\ntheirs = theirs:Theirs\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert type(robot.create_policy("theirs")).__name__ == "Theirs"


@pytest.mark.parametrize(("successes", "trials"), [(0, 5), (3, 5), (50, 50), (371, 450)])
def test_intervals_agree_with_scipy(successes, trials):
    from scipy.stats import binomtest

    assert wilson_interval(successes, trials) == pytest.approx(
        binomtest(successes, trials).proportion_ci(method="wilson"), abs=0.001
    )


def test_a_step_that_was_just_done_is_not_offered_again():
    policy = Repeats(lambda _: setattr(policy, "finished", "done") or [{"action": [0] * 7}])
    policy.reset = lambda seed: asyncio.sleep(0, setattr(policy, "finished", None))
    _, events = run_robot(policy, planner={"model": {"replies": ["A"]}, "mode": "choice", "max_turns": 2}, **MOCK)
    assert [event["text"].split()[0] for event in of_type(events, "instruction")] == ["pick", "place"]


def test_an_error_never_improves_a_rate():
    starts = []

    def loses_its_server_once(observation):
        starts.append(not observation["robot0_eef_pos"].any())
        if sum(starts) == 2:
            raise ConnectionError
        return toward_target(observation)

    outcome = run_robot(Repeats(loses_its_server_once), **MOCK, episodes=4)[0].outcome
    assert (outcome["successes"], outcome["errors"], outcome["success_rate"]) == (3, 1, 0.75)
    assert outcome["interval_95"] == [wilson_interval(3, 4)[0], 1]


def test_a_planner_that_uses_up_its_budget_has_failed_the_episode():
    planner = {"model": {"replies": ["Instruction: go"], "max_requests": 2}, "steps_per_turn": 1}
    summary, _ = run_robot(**MOCK, policy="mock", planner=planner)
    assert (summary.status, summary.outcome["causes"]) == ("budget", {"out_of_budget": 1})


@pytest.mark.parametrize("reply", ['"B"', "`b`", "Close it."])
def test_a_planners_choice_may_be_quoted_or_spelt_out(reply):
    planner = {"model": {"replies": [reply]}, "mode": "choice", "max_turns": 1, "steps_per_turn": 1}
    _, events = run_robot(**MOCK, policy="mock", planner=planner, instruction="open it and close it")
    assert of_type(events, "instruction")[0]["text"] == "close it"
