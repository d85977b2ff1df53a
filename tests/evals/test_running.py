import json
import signal
import socket
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from support.command_line import first, simyard, simyard_json, started
from support.evals import BASELINES, SOFA, eval_file, own_agent, run_eval, trials_in
from support.fake_model_server import Answer
from support.ray_cluster import NODE, new_cluster
from support.scenes import ROOM, write_stage

from simyard.evals import evaluate
from simyard.evals.plan import read_plan
from simyard.evals.running.backlog import Backlog
from simyard.evals.store import TrialStore

SHRUG = 'json.dumps({"say": "Hm.", "fact": "none", "offer": ""})'


def _records(folder):
    return list(Path(folder).glob("records/*/*/result.json"))


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """A file for all three worlds, with a scene and an agent of the user's own; and one worker's hash for it."""
    folder = tmp_path_factory.mktemp("mixed")
    write_stage(ROOM, name=folder / "room.usda")
    (folder / "main.usda").write_text('#usda 1.0\n(\nsubLayers = [@room.usda@]\nupAxis = "Z"\nmetersPerUnit = 1\n)\n')
    own_agent(
        'time.sleep(0.05); return f"{__file__}: turn left {10 + seed % 3} degrees and move forward 1 m"',
        folder / "mine.py",
    )
    room = {"scene": {"usd_path": "main.usda"}, "simulation": {"duration": 6}, "camera": {"width": 64, "height": 48}}
    tasks = [
        {"suite": "twin_reach", "tasks": 2, "seeds": 3, "settings": room},
        {
            "suite": "libero_goal",
            "tasks": [7],
            "seeds": 3,
            "agents": ["floor", "ceiling"],
            "settings": {"max_steps": 25},
        },
        {"suite": "town_errands", "tasks": 3, "agents": ["floor", "ceiling"]},
    ]
    file = eval_file(folder / "eval.yaml", agents=BASELINES | {"mine": {"python": "mine.py:answer"}}, tasks=tasks)
    result = evaluate(file, output_dir=folder / "out")
    assert (result["trials"], result["ran"], result["errors"]) == (30, 30, 0)
    return file, result["results_hash"]


@pytest.mark.slow
def test_two_workers_a_kill_and_a_resume_give_the_same_hash(mixed):
    file, expected = mixed
    with started("eval", file, "--workers", 2, "--output-dir", "out") as driver:
        first(lambda: len(_records("out")) >= 6)
        workers = psutil.Process(driver.pid).children(recursive=True)
        driver.kill()
    assert len(workers) >= 2
    first(lambda: not any(each.is_running() and each.status() != "zombie" for each in workers), 20)
    result = simyard_json("eval", file, "--workers", 2, "--output-dir", "out")
    assert 0 < result["reused"] < 30 and result["ran"] == 30 - result["reused"]
    assert result["results_hash"] == expected


@pytest.mark.slow
def test_two_ray_nodes_give_the_same_hash_though_one_dies(mixed, monkeypatch):
    file, expected = mixed
    cluster = new_cluster(monkeypatch)
    try:
        doomed = cluster.add_node(**NODE)
        raylet = psutil.Process(doomed.all_processes["raylet"][0].process.pid)
        with started("eval", file, "--ray", cluster.address, "--output-dir", "out", "--json") as driver:
            first(lambda: any("simyard.evals.running.worker" in each.cmdline() for each in raylet.children(True)))
            first(lambda: _records("out"))
            assert len(_records("out")) < 30
            for process in (*raylet.children(recursive=True), raylet):
                process.kill()
            output, errors = driver.communicate(timeout=400)
    finally:
        cluster.shutdown()
    assert output.startswith("{"), output + errors
    result = json.loads(output)
    assert (result["errors"], result["results_hash"]) == (0, expected), errors
    record = Path("out", next(trial["record"] for trial in trials_in() if trial["agent"] == "mine"))
    assert "simyard-worker-" in (record / "run.jsonl").read_text()  # it ran the copy that Ray brought
    assert simyard_json("verify", record)["ok"]


def test_a_ray_address_where_nothing_listens_is_refused():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert "cannot join the Ray cluster" in simyard("eval", eval_file(), "--ray", address, expect=2).stderr


def test_after_an_edit_only_new_trials_run():
    run_eval()
    renamed = {"worst": BASELINES["floor"], "best": BASELINES["ceiling"], "rules": {"baseline": "rules"}}
    result = run_eval(agents=renamed, tasks=[{"suite": "town_recall", "tasks": 3}])
    assert (result["trials"], result["reused"], result["ran"]) == (9, 4, 5)


def test_errors_are_no_success_and_run_again_when_asked(server):
    model = {"backend": "ollama", "model": "m", "base_url": server.url, "retries": 0}
    content = {"agents": {"a": {"model": model, "checkpoint_label": "m1"}}, "tasks": [SOFA], "seeds": 2}
    server.answers = [Answer(status=500), Answer("Stay.")]
    (score,) = run_eval(**content)["scores"]
    assert (score["errors"], score["failures"], score["success_rate"]) == (1, 1, 0)
    assert run_eval(**content)["ran"] == 0
    result = run_eval(options={"retry_errors": True}, **content)
    assert (result["ran"], result["errors"], result["scores"][0]["input_tokens"]) == (1, 0, 80)


def test_a_town_whose_model_fails_has_an_error_and_not_the_rules_score(server):
    server.answers = [Answer(status=500)]
    run_eval(agents={"a": {"model": {"backend": "ollama", "model": "m", "base_url": server.url, "retries": 0}}})
    assert [(trial["status"], "HTTP 500" in trial["message"]) for trial in trials_in()] == [("error", True)] * 2


def test_a_trial_that_kills_its_worker_is_an_error_and_the_rest_go_on():
    agent = own_agent(f"print('noise'); run_seed() == 1 and os._exit(3); return {SHRUG}")
    run_eval(agents={"a": agent}, seeds=3, tasks=[{"suite": "town_recall", "tasks": 1}])
    assert [(trial["status"], trial["cause"]) for trial in trials_in()] == [
        ("failure", "nothing was recalled"),
        ("error", "its worker died"),
        ("failure", "nothing was recalled"),
    ]
    assert Path("out", trials_in()[1]["record"], "manifest.json").is_file()


def test_a_trial_that_hangs_has_failed_and_the_next_is_still_tried():
    agents = {"a": own_agent("time.sleep(86400)")}
    run_eval(agents=agents, seeds=2, timeout_s=1, tasks=[{"suite": "town_recall", "tasks": 1}])
    assert [(trial["status"], trial["cause"]) for trial in trials_in()] == [("failure", "timed out")] * 2


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_a_budget_stops_it_cleanly_and_the_next_run_goes_on(server, workers):
    agents = {"a": {"model": {"backend": "ollama", "model": "m", "base_url": server.url}, "checkpoint_label": "m1"}}
    content = {"agents": agents, "tasks": [SOFA], "seeds": 6, "options": {"workers": workers}}
    server.answers = [Answer("Stay.")]
    result = run_eval(budget={"requests": 10}, **content)
    assert len(server.received) <= 10
    assert result["status"] == "budget" and 2 <= result["ran"] <= 3 and result["errors"] == 0
    assert Path(result["report"]).is_file() and "have not run" in result["warnings"][0]
    assert run_eval(**content)["reused"] == result["ran"]


def test_a_budget_of_time_starts_no_trial_once_it_is_spent():
    assert (run_eval(budget={"minutes": 0})["status"], trials_in()) == ("budget", [])


def test_ctrl_c_keeps_what_has_ended_and_writes_the_report():
    agent = own_agent(f"run_seed() and time.sleep(600); return {SHRUG}")
    file = eval_file(agents={"a": agent}, seeds=2, tasks=[{"suite": "town_recall", "tasks": 1}])
    with started("eval", file, "--output-dir", "out", "--json") as driver:
        first(lambda: len(list(Path("out").glob("records/*/*"))) == 2)
        driver.send_signal(signal.SIGINT)
        result = json.loads(driver.communicate(timeout=60)[0])
    assert (driver.returncode, result["status"], len(trials_in())) == (130, "interrupted", 1)
    assert (result["scores"][0]["unfinished"], result["scores"][0]["interval_these_tasks"][1]) == (1, 0.905)


def test_two_evaluations_cannot_write_to_one_folder():
    with closing(TrialStore(Path("out"))):
        assert "another evaluation" in simyard("eval", eval_file(), "--output-dir", "out", expect=2).stderr


def test_workers_keep_to_their_scenes_and_then_help():
    trials = read_plan(Path(eval_file(seeds=2, tasks=[{"suite": "libero_goal", "tasks": 3}]))).trials
    backlog, scenes, visits = Backlog(trials), ["", ""], [[], []]
    while backlog:
        for worker in (0, 1):
            trial, scenes[worker] = backlog.take(scenes[worker])
            visits[worker].append(trial.task.name)
    assert visits == [list("000022"), list("111122")]
