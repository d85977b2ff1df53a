"""A user's code in an evaluation: whose code runs, when a trial is reused, and what counts as its fault."""

import os
import shutil
import sys
import urllib.error
from pathlib import Path

import httpx
import openai
import pytest
from PIL import Image
from support.command_line import simyard_json
from support.evals import SOFA, own_agent, run_eval, trials_in
from support.fake_model_server import Answer

from simyard.config import user_code
from simyard.errors import SimyardError
from simyard.evals import evaluate

RECALL = [{"suite": "town_recall", "tasks": 1}]
KEY = "k3y/with+signs-0123"


@pytest.fixture
def agents():
    return shutil.copytree(Path(__file__).with_name("agents"), Path("agents"))


def _rates(result):
    return {score["agent"]: (score["successes"], score["failures"], score["errors"]) for score in result["scores"]}


def _write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def test_two_versions_of_an_agent_each_run_their_own_code_until_a_texture_changes(agents):
    file = agents / "two_versions.yaml"
    assert _rates(evaluate(file)) == {"mine_v1": (1, 0, 0), "mine_v2": (0, 1, 0)}
    assert evaluate(file, dry_run=True)["to_run"] == 0
    Image.new("RGB", (2, 2), "blue").save(agents / "wall.png")
    assert evaluate(file, dry_run=True)["to_run"] == 2


def test_an_agent_that_solves_one_task_and_runs_out_of_time_on_two_scores_a_third(agents):
    file = agents / "timeouts.yaml"
    file.write_text(file.read_text().replace("timeout_s: 12", "timeout_s: 6"))
    result = evaluate(file, workers=2)
    (score,), (cause,) = result["scores"], result["causes"]
    assert (_rates(result), score["success_rate"]) == ({"slow": (1, 2, 0)}, 0.3333)
    assert (cause["status"], cause["cause_code"]) == ("failure", "timed_out")
    assert score["metrics"]["spl"] <= 0.334 and score["requests"] > 2
    # Running only the time-outs again would give them a second chance.
    assert evaluate(file, retry_errors=True, dry_run=True)["to_run"] == 0
    file.write_text(file.read_text().replace("timeout_s: 6", "timeout_s: 60"))
    assert evaluate(file, dry_run=True)["to_run"] == 2


def test_an_outage_is_an_error_and_no_file_holds_the_key(agents, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", KEY)
    result = simyard_json("eval", agents / "leak.yaml", "--output-dir", "out", expect=1)
    assert _rates(result) == {"leak": (0, 0, 1), "outage": (0, 0, 1)}
    assert "429" in trials_in()[0]["message"] and "0123" not in str(result["causes"])
    assert [file for file in Path("out").rglob("*") if file.is_file() and b"signs-0123" in file.read_bytes()] == []


def _wrapped(error):
    outer = RuntimeError("gave up")
    outer.__cause__ = error
    return outer


def _status(code):
    request = httpx.Request("POST", "http://127.0.0.1:1/")
    return httpx.HTTPStatusError("refused", request=request, response=httpx.Response(code, request=request))


@pytest.mark.parametrize(
    ("error", "is_outage"),
    [
        (httpx.ConnectError("down"), True),
        (httpx.ReadTimeout("slow"), True),
        (openai.APITimeoutError(httpx.Request("POST", "http://127.0.0.1:1/")), True),
        (urllib.error.URLError("down"), True),
        (_wrapped(_status(503)), True),
        (_status(401), True),
        (_status(400), False),
        (KeyError("429"), False),
        (SystemExit(500), False),
    ],
)
def test_only_a_server_that_is_down_or_refuses_is_an_outage(error, is_outage):
    assert user_code.is_outage(error) is is_outage


@pytest.mark.parametrize(
    "message",
    [
        KEY,
        "x" * 495 + KEY,
        "k3y%2Fwith%2Bsigns-0123",
        "https://me:k3y@host/",
        "GET /v1?token=k3y",
        "Bearer k3y456789abcdef",
    ],
)
def test_a_crash_never_shows_a_key(message, monkeypatch):
    monkeypatch.setenv("SERVICE_TOKEN", KEY)
    assert "k3y" not in user_code.describe_crash(ValueError(message))


def test_an_import_inside_a_function_finds_its_own_folders_module():
    code = "def answer():\n    from parts.name import NAME\n    return NAME\n"
    for name in "ab":
        _write({f"{name}/agent.py": code, f"{name}/parts/__init__.py": "", f"{name}/parts/name.py": f"NAME = {name!r}"})
    loaded = {name: user_code.load(f"{name}/agent.py:answer") for name in "ab"}
    for name in "abab":
        with user_code.own_imports(f"{name}/agent.py:answer"):
            assert loaded[name]() == name


def test_a_file_gets_the_module_beside_it_and_not_the_programs_or_another_agents(monkeypatch):
    code = "from shadowed import NAME"
    _write({"shadowed.py": "NAME = 'program'", "a/agent.py": code, "a/shadowed.py": "NAME = 'a'"})
    _write({"a/lone.py": "import only_a", "a/only_a.py": "", "b/lone.py": "import only_a"})
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setitem(sys.modules, "shadowed", __import__("shadowed"))
    assert user_code.load("a/agent.py:NAME") == "a"
    user_code.load("a/lone.py:only_a")
    with pytest.raises(SimyardError, match="No module named 'only_a'"):
        user_code.load("b/lone.py:only_a")


def test_naming_a_standard_module_does_not_make_it_the_users_own():
    _write({"a/agent.py": "NAME = open(__file__).read(4)"})
    assert user_code.load("pathlib:Path") is Path and user_code.load("a/agent.py:NAME") == "NAME"


def test_a_module_with_a_librarys_name_is_refused():
    _write({"a/agent.py": "from json import NAME", "a/json.py": "NAME = 1"})
    with pytest.raises(SimyardError, match=r"json in .* has the name of a library"):
        user_code.load("a/agent.py:NAME")


def test_an_edit_within_the_same_second_is_loaded():
    _write({"a/agent.py": "from quick import NAME", "a/quick.py": "NAME = 1"})
    before, stamp = user_code.fingerprint("a/agent.py:NAME"), Path("a/quick.py").stat().st_mtime_ns
    _write({"a/quick.py": "NAME = 2"})
    os.utime("a/quick.py", ns=(stamp, stamp))
    assert user_code.load("a/agent.py:NAME") == 2 and user_code.fingerprint("a/agent.py:NAME") != before


READER = """
import importlib, json, os, sys
from pathlib import Path
HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "lib"))
import common

def answer(request, seed):
    import lazy
    importlib.import_module("dyn" + "amic")
    with open("calls.log", "a") as log:
        log.write("called")
    words = [file.read_text() for file in (HERE / "prompts").glob("*.txt")]
    weights = "weights.onnx"
    return json.dumps({"say": os.environ.get("GREETING", "Hm."), "fact": "none", "offer": ""})
"""
READ = ("mine/lazy.py", "mine/dynamic.py", "lib/common.py", "mine/prompts/a.txt", "mine/weights.onnx")


def test_a_trial_runs_again_after_an_edit_to_anything_that_it_read(monkeypatch):
    _write({"mine/agent.py": READER, "mine/unread.py": ""} | dict.fromkeys(READ, "# first"))
    content = {"agents": {"a": {"python": "mine/agent.py:answer"}}, "tasks": RECALL}

    def to_run():
        return run_eval(options={"dry_run": True}, **content)["to_run"]

    assert run_eval(**content)["errors"] == 0
    _write({"mine/unread.py": "# second", "calls.log": "more"})
    assert to_run() == 0
    for name in READ:
        _write({name: "# other"})
        assert to_run() == 1, name
        _write({name: "# first"})
        assert to_run() == 0, name
    monkeypatch.setenv("GREETING", "Hello.")
    assert to_run() == 1
    monkeypatch.delenv("GREETING")
    _write({"mine/prompts/b.txt": ""})
    assert to_run() == 1


@pytest.mark.slow
def test_equal_code_with_other_data_shares_no_trial():
    code = "def answer(request, seed):\n    return open(__file__[:-2] + 'txt').read()"
    _write({"a/agent.py": code, "a/agent.txt": "stay", "b/agent.py": code, "b/agent.txt": "turn left 90 degrees"})
    content = {"agents": {name: {"python": f"{name}/agent.py:answer"} for name in "ab"}, "tasks": [SOFA]}
    for ran in (2, 0):
        assert run_eval(**content)["ran"] == ran
        assert len({trial["end"] for trial in trials_in()}) == 2


def test_code_that_is_edited_before_a_worker_loads_it_is_not_scored_as_the_old():
    agent = own_agent("return 'stay'")

    def edit(done, total):
        own_agent("return 'move forward 1 m'")

    run_eval(agents={"a": agent}, tasks=RECALL, options={"on_progress": edit})
    assert [(trial["status"], trial["cause_code"]) for trial in trials_in()] == [("error", "input_changed")]
    own_agent("return 'stay'")
    assert run_eval(agents={"a": agent}, tasks=RECALL, options={"dry_run": True})["to_run"] == 1


def test_code_that_calls_a_server_is_reused_only_with_a_label(server):
    server.answers = [Answer("Stay.")]
    agent = own_agent(
        f"import socket; socket.create_connection(('127.0.0.1', {httpx.URL(server.url).port})).close(); return 'Hm.'"
    )
    for spec, to_run in ((agent, 1), (agent | {"checkpoint_label": "v1"}, 0)):
        result = run_eval(agents={"a": spec}, tasks=RECALL)
        assert any("checkpoint_label" in warning for warning in result["warnings"]) == bool(to_run)
        assert run_eval(agents={"a": spec}, tasks=RECALL, options={"dry_run": True})["to_run"] == to_run


def _said(agents):
    """What each agent said. It raises that, so that it reaches its trial's message."""
    run_eval(agents=agents, tasks=RECALL)
    return [trial["message"].rpartition("ValueError: ")[2].rstrip(")") for trial in trials_in()]


def test_what_one_agent_does_to_its_process_reaches_no_other_and_not_the_command():
    code = """import os, sys
os.chdir(os.path.dirname(__file__))
sys.path.append(os.path.abspath("../lib"))
import utils
from .part import PART
os.environ.setdefault("SOME_MODEL", utils.NAME)
async def answer(request, seed):
    raise ValueError(utils.NAME + PART + os.environ["SOME_MODEL"])
"""
    for name in "ab":
        _write({f"{name}/bot/agent.py": code, f"{name}/bot/__init__.py": "", f"{name}/bot/part.py": f"PART = {name!r}"})
        _write({f"{name}/lib/utils.py": f"NAME = {name!r}"})
    here = Path.cwd()
    assert _said({name: {"python": f"{name}/bot/agent.py:answer"} for name in "ab"}) == ["aaa", "bbb"]
    assert Path.cwd() == here and "SOME_MODEL" not in os.environ


INDIRECT = """
import asyncio, json, os, sqlite3
from pathlib import Path
HERE = Path(__file__).parent

def answer(request, seed):
    settings = json.loads((HERE / ("settings" + ".json")).read_text())
    (HERE / "latest").resolve().joinpath("notes").read_text()
    asyncio.run(asyncio.to_thread((HERE / ("in" + "_thread")).read_text))
    (HERE / ("over" + "ride")).exists()
    open(HERE / ("up" + "dated"), "r+").close()
    sqlite3.connect(HERE / ("facts" + ".db")).close()
    os.environ.get("BOT_" + "x".upper())
    raise ValueError("refused " + settings["api_key"])
"""


def test_a_change_shows_however_the_code_came_to_its_file_and_a_settings_files_key_is_hidden(monkeypatch):
    files = [f"mine/{name}" for name in ("net.safetensors", "first/notes", "in_thread", "updated", "facts.db")]
    _write(dict.fromkeys([*files, "mine/second/notes"], "") | {"mine/agent.py": INDIRECT})
    _write({"mine/settings.json": '{"weights": "net.safetensors", "api_key": "plain-0123456789"}'})
    Path("mine/latest").symlink_to("first")
    agents = {"a": {"python": "mine/agent.py:answer"}}

    def to_run():
        return run_eval(agents=agents, tasks=RECALL, options={"dry_run": True})["to_run"]

    assert _said(agents) == ["refused [key]"] and to_run() == 0
    for name in files:
        _write({name: "other"})
        assert to_run() == 1, name
        _write({name: ""})
    with monkeypatch.context() as changes:
        changes.setenv("BOT_X", "1")
        assert to_run() == 1
    _write({"mine/override": ""})
    assert to_run() == 1
    Path("mine/override").unlink()
    assert to_run() == 0
    Path("mine/latest").unlink()
    Path("mine/latest").symlink_to("second")
    assert to_run() == 1
