import csv
from pathlib import Path

import pytest
from support.command_line import simyard
from support.evals import BASELINES, SOFA, eval_file, own_agent, run_eval, trials_in
from support.fake_model_server import Answer, free_port
from support.robot import served

from simyard.evals import compare

DOT = {"suite": "libero_goal", "tasks": 1, "settings": {"mock_environment": True}}
SHRUG = 'json.dumps({"say": "Hm.", "fact": "none", "offer": ""})'
DIVERGES = """
from simyard.robot import MockPolicy
class P(MockPolicy):
    episodes = 0
    async def get_actions(self, seen, instruction, **_):
        self.episodes += not seen["robot0_eef_pos"].any()
        move = 20 * (seen["target_pos"] - seen["robot0_eef_pos"])
        return [{"action": [*move, 0, 0, 0, float("nan") if self.episodes % 2 else 0]}]
"""


def test_a_policy_that_gives_nan_in_half_of_its_episodes_scores_half():
    Path("p.py").write_text(DIVERGES)
    result = run_eval(agents={"a": {"policy": "p.py:P"}}, tasks=[DOT], seeds=10)
    (score,), (cause,) = result["scores"], result["causes"]
    assert (score["success_rate"], score["failures"], score["errors"]) == (0.5, 5, 0)
    assert (cause["status"], cause["cause"]) == ("failure", "it gave an invalid action")


@pytest.mark.parametrize("budget", [{"requests": 5000}, {"tokens": 1_000_000}, {"requests": 130, "tokens": 5000}])
@pytest.mark.slow
def test_a_budget_that_is_large_enough_runs_every_trial(server, budget):
    server.answers = [Answer("Stay.")]
    model = {"backend": "ollama", "base_url": server.url, "check_vision": False}
    agents = {"floor": BASELINES["floor"]} | {name: {"model": model | {"model": name}} for name in "ab"}
    result = run_eval(agents=agents, tasks=[SOFA], seeds=10, budget=budget, options={"workers": 2})
    assert (result["status"], result["ran"], result["errors"]) == ("finished", 30, 0)
    assert sum(score["requests"] for score in result["scores"]) == 60


def test_the_report_shows_the_preset_each_departure_and_the_errors():
    short = DOT | {"name": "short", "settings": DOT["settings"] | {"max_steps": 60, "preset": "openvla"}}
    small = {"suite": "town_recall", "tasks": 1, "settings": {"residents": 6}}
    file = eval_file(agents={"floor": BASELINES["floor"]}, tasks=[DOT, short, small])
    printed = simyard("eval", file, "--preset", "groot-n1.6", "--output-dir", "out").stdout
    for words in ("preset groot-n1.6", "preset openvla, but with max_steps: 60", "with residents: 6"):
        assert words in printed and words in Path("out/report.html").read_text()
    assert printed.count("; 0 errors") == 3
    assert [trial["metrics"].get("steps") for trial in trials_in()] == [720, 60, None]


def test_the_preset_is_in_a_trials_key_and_compare_warns_of_another():
    content = {"agents": {"floor": BASELINES["floor"]}, "tasks": [DOT]}
    run_eval("before", **content)
    assert run_eval("before", {"preset": "OpenPI"}, **content)["reused"] == 1
    Path("before.json").write_bytes(Path("before/results.json").read_bytes())
    assert run_eval("before", {"preset": "openvla"}, **content)["reused"] == 0
    assert "the protocols differ" in compare("before.json", "before")["warnings"][0]


def test_new_weights_in_the_same_place_reuse_no_trials():
    content = {"agents": {"a": {"policy": "mock", "policy_options": {"checkpoint": "weights.bin"}}}, "tasks": [DOT]}
    Path("weights.bin").write_text("first")
    first = run_eval(**content)["scores"][0]["checkpoint"]
    assert first.startswith("sha256:") and run_eval(**content)["reused"] == 1
    Path("weights.bin").write_text("second")
    result = run_eval(**content)
    assert result["reused"] == 0 and result["scores"][0]["checkpoint"] != first


def test_a_new_checkpoint_on_the_same_port_reuses_no_trials():
    port, reused = free_port(), []
    agent = {"policy": "openpi", "policy_options": {"host": "127.0.0.1", "port": port}}
    for weights in ("first", "first", "second"):
        Path("weights.bin").write_text(weights)
        with served("--policy", "mock", "--checkpoint", "weights.bin", "--port", str(port)):
            result = run_eval(agents={"a": agent}, tasks=[DOT])
        reused.append((result["reused"], result["errors"]))
    assert reused == [(0, 0), (1, 0), (0, 0)]


def test_a_label_names_a_checkpoint_that_cannot_name_itself():
    Path("p.py").write_text("from simyard.robot import MockPolicy\nclass P(MockPolicy):\n    stand_in = False\n")
    agent = {"policy": "p.py:P"}
    results = [run_eval(agents={"a": agent | {"checkpoint_label": label}}, tasks=[DOT]) for label in ("1k", "2k")]
    assert [(each["reused"], each["scores"][0]["checkpoint"]) for each in results] == [(0, "1k"), (0, "2k")]


def test_an_agent_that_exits_fails_and_its_control_characters_stay_out_of_the_table():
    agent = own_agent(r"raise SystemExit(0) if run_seed() else ValueError('\x1b[2J')")
    run_eval(agents={"a": agent}, tasks=[SOFA], seeds=2)
    assert [(trial["status"], trial["cause"]) for trial in trials_in()] == [("failure", "it crashed")] * 2
    with Path("out/results.csv").open(encoding="utf-8-sig") as file:
        assert "ValueError:  [2J" in next(csv.DictReader(file))["message"]


@pytest.mark.parametrize("leak", ["mmap.mmap(-1, 600_000_000)", "[open(__file__) for _ in range(100)]"])
def test_a_worker_whose_agent_leaks_is_replaced(leak):
    agent = own_agent(
        f"import mmap; kept = globals().setdefault('kept', []); assert not kept; "
        f"run_seed() == 0 and (kept.append({leak}) or 1 / 0); return {SHRUG}"
    )
    run_eval(agents={"a": agent}, seeds=2, tasks=[{"suite": "town_recall", "tasks": 1}])
    assert [trial["cause"] for trial in trials_in()] == ["it crashed", "nothing was recalled"]
