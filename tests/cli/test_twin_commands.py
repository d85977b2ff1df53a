import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.command_line import SIMYARD, simyard, simyard_json
from support.fake_model_server import Answer, free_port
from support.scenes import ROOM, write_stage
from support.twin_runs import room_settings, verified_events

from simyard.runs import open_run

EXAMPLES = Path(__file__).parents[2] / "examples" / "twin"


def test_help_loads_no_heavy_library():
    done = subprocess.run([sys.executable, "-X", "importtime", *SIMYARD[1:], "--help"], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded and not loaded & {"numpy", "torch", "pxr", "numba", "openai", "pydantic", "mujoco"}


@pytest.mark.slow
def test_the_reference_flags_run_and_verify_fails_once_the_record_is_altered():
    flags = ["--backend", "scripted", "--duration", 3, "--seed", 1, "--headless", "--replay", "--save-frames"]
    result = simyard_json("twin", "run", *flags, "--output-dir", "out")
    assert (result["decisions"], result["success"], result["stand_in"]) == (3, False, True)
    assert simyard_json("verify", result["run_dir"])["ok"] is True
    events = Path(result["run_dir"], "run.jsonl")
    events.write_bytes(events.read_bytes().replace(b"60 degrees", b"61 degrees"))
    assert simyard_json("verify", result["run_dir"], expect=1)["ok"] is False


def test_usd_alone_explores_a_scene_with_no_goal():
    result = simyard_json("twin", "run", "--usd", write_stage(ROOM), "--backend", "scripted", "--duration", 2)
    assert (result["success"], result["warnings"], result["agents"][0]["path_m"]) == (None, [], 0.5)


def test_inspect_describes_the_exported_flat():
    path = simyard_json("twin", "flat", "home")["path"]
    result = simyard_json("twin", "inspect", path)
    assert result == simyard_json("twin", "run", "--inspect-usd")
    # Runs replay in the flat, so a change to it needs a new RULES_VERSION, and new versions of its suites.
    assert (result["triangles"], result["uv_sets"], result["warnings"]) == (59_910, ["st"], [])
    assert {"sofa", "stairs", "bed"} <= set(result["names"])


def test_parse_shows_the_command():
    result = simyard_json("twin", "parse", "- 右に３０度回る")
    assert (result["command"]["yaw_delta"], result["parse_status"]) == (-30, "ok")


def test_episodes_are_listed():
    episodes = simyard_json("twin", "episodes", "--usd", write_stage(ROOM), "--count", 3)["episodes"]
    assert [episode["goal"]["reach"] in ("/RedBox", "/BlueBox") for episode in episodes] == [True] * 3


@pytest.mark.slow
def test_doctor_reports_a_working_twin_and_an_absent_server(monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{free_port()}")
    status = {check["name"]: check["status"] for check in simyard_json("doctor")["checks"]}
    assert (status["twin"], status["detector"], status["ollama"]) == ("ok", "ok", "missing")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["twin", "run", "-c", "typo.yaml"], "did you mean eye_height?"),
        (["twin", "run", "-c", "absent.yaml"], "absent.yaml: No such file"),
        (["twin", "run", "--usd", "absent.usd"], "absent.usd: scene file not found"),
        (["twin", "run", "--backend", "olama"], "'ollama'"),
        (["twin", "run", "--backend", "scripted", "--output-dir", "typo.yaml"], "cannot write the run"),
        (["twin", "run", "--model-option", "max_token=5"], "did you mean max_tokens?"),
        (["twin", "run", "--model-option", "think"], "NAME=VALUE"),
        (["verify", "."], "is not a run"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(arguments, cause):
    Path("typo.yaml").write_text("agents: {eye_hight: 1}")
    assert cause in simyard(*arguments, expect=2).stderr


@pytest.mark.slow
def test_an_agent_that_exits_fails_with_its_whole_result():
    Path("mine.py").write_text("def answer(request, seed):\n    raise SystemExit(0)\n")
    command = ["twin", "run", "--headless", "--backend", "python", "--model", "mine.py:answer"]
    result = simyard_json(*command, expect=2)
    assert (result["status"], result["success"], result["cause"]) == ("finished", False, "crashed")
    assert "sys.exit(0)" in result["message"] and verified_events(result["run_dir"]) == []
    done = simyard(*command, expect=2)
    assert "failed (it crashed)" in done.stdout and "sys.exit(0)" in done.stderr


def test_a_model_option_reaches_every_member_and_null_resets_it(server):
    served = {"backend": "ollama", "model": "m", "base_url": server.url, "max_tokens": 9, "temperature": 0.5}
    team = [{"name": "Ann"}, {"name": "Bo", "vlm": served}]
    Path("config.yaml").write_text(yaml.safe_dump(room_settings(agents={"team": team}, vlm={"temperature": 1})))
    options = ["--model-option", "max_tokens=77", "--model-option", "temperature=null"]
    stored = open_run(simyard_json("twin", "run", "--headless", *options)["run_dir"]).config()
    assert [(one["vlm"]["max_tokens"], one["vlm"]["temperature"]) for one in stored["agents"]["team"]] == [
        (77, None)
    ] * 2
    assert server.received[-1].body["options"]["num_predict"] == 77


def test_a_dead_server_leaves_a_record_that_opens():
    address = f"http://127.0.0.1:{free_port()}"
    result = simyard_json("twin", "run", "--model", "m", "--base-url", address, expect=2)
    assert address in result["message"] and open_run(result["run_dir"]).status == "error"


@pytest.mark.parametrize(
    ("how", "status"), [(signal.SIGINT, "interrupted"), (signal.SIGTERM, "interrupted"), (signal.SIGKILL, "incomplete")]
)
def test_a_stopped_run_leaves_a_record_that_replays(how, status):
    Path("config.yaml").write_text(yaml.safe_dump(room_settings(["turn left"], simulation={"duration": 10**6})))
    with subprocess.Popen([*SIMYARD, "twin", "run"], stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("  5 agent"))
        process.send_signal(how)
        assert "Traceback" not in process.stderr.read()
    (folder,) = Path("runs").iterdir()
    assert len(verified_events(folder)) >= 6 and open_run(folder).status == status


def test_the_ollama_example_runs_and_a_reply_cannot_command_the_terminal(server):
    server.answers = [Answer("Move forward 1 m.\n\x1b[2J")]
    done = simyard("twin", "run", "-c", EXAMPLES / "ollama.yaml", "--base-url", server.url, "--duration", 1)
    assert "1 decision, 1.0 m" in done.stdout and "\x1b" not in done.stderr


@pytest.mark.slow
def test_the_team_and_python_examples_reach_their_goals():
    assert simyard_json("twin", "run", "-c", EXAMPLES / "two_agents.yaml")["success"] is True
    assert b"success True" in subprocess.check_output([sys.executable, EXAMPLES / "from_python.py"])


def test_the_kibo_example_is_solvable(shared_data):
    assert simyard_json("twin", "run", "-c", EXAMPLES / "kibo.yaml", "--baseline", "shortest_path")["success"] is True


@pytest.mark.slow
def test_the_embedded_model_finds_the_sofa():
    result = simyard_json("twin", "run")
    assert (result["success"], result["stand_in"]) == (True, False)
    assert simyard_json("verify", result["run_dir"])["ok"] is True


@pytest.mark.slow
def test_the_embedded_model_finds_the_disc_in_kibo(shared_data):
    assert simyard_json("twin", "run", "-c", EXAMPLES / "kibo.yaml")["success"] is True


def test_the_shared_flags_set_the_scene_the_instruction_and_blindness():
    flags = ("--scene", write_stage(ROOM), "--instruction", "Wait here.", "--blind", "--backend", "scripted")
    stored = open_run(simyard_json("twin", "run", "--headless", "--duration", 1, *flags)["run_dir"]).config()
    assert Path(stored["scene"]["usd_path"]).name == "scene.usda"
    assert (stored["task"]["prompt"], stored["agents"]["blind"]) == ("Wait here.", True)


def test_a_scene_is_an_argument_or_a_flag_but_not_both():
    scene = write_stage(ROOM)
    assert simyard_json("twin", "inspect", "--scene", scene) == simyard_json("twin", "inspect", scene)
    assert "not both" in simyard("twin", "inspect", scene, "--scene", scene, expect=2).stderr


def test_a_reply_is_parsed_in_its_models_unit():
    assert (
        simyard_json("twin", "parse", "go to pixel (500, 500)", "--model", "qwen3-vl")["pixel"]["unit"] == "thousandths"
    )
