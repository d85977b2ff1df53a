"""Runs the manual. Each page's commands go in order, in one folder that has the files that they name."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import typer
from support.command_line import first, simyard, simyard_json
from support.fake_model_server import free_port
from support.robot import served
from support.scenes import ROOM, box, write_stage

from simyard import cli
from simyard.evals.plan import read_plan

ROOT = Path(__file__).parents[2]
PAGES = {"README.md": ROOT / "README.md"}
PAGES |= {page.relative_to(ROOT / "docs").as_posix(): page for page in sorted(ROOT.glob("docs/**/*.md"))}
# .ci/install runs the first, and .ci/run the second.
RUN_BY_CI = ("sudo apt-get", "pytest")
SERVERS = ("simyard view", "simyard town serve", "simyard robot serve", "simyard errands play")
# The manual asks for all 500 episodes. Later flags win.
SHORTENED = {
    "--policy openpi": "--task 0 --episodes 1 --max-steps 10",
    "libero_10 --task 2": "--episodes 1 --max-steps 20",
    "run --policy mine.py": "--task 0 --max-steps 5",
    "robot record": "--task 0 --episodes 1",
    "robot check": "--max-episodes 2",
    "train_from_pictures": "--steps 512 --episodes 1",
}
# These need a trained checkpoint, so they run only as far as its absence. test_lerobot.py runs untrained ones.
NEEDS_A_CHECKPOINT = "--checkpoint"
OWN_POLICY = "from simyard.robot import MockPolicy as MyPolicy"


def _blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text(), re.S)


def _commands(page):
    lines = (line.partition(" #")[0].strip() for block in _blocks(page, "sh") for line in block.splitlines())
    return [
        re.sub(r"^uv run (?:--all-extras|--no-default-groups(?: --extra \w+)+) ", "", line) for line in lines if line
    ]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page].read_text()):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", PAGES)
def test_each_command_and_flag_exists(page):
    inline = re.findall(r"`(simyard [^`]*)`", PAGES[page].read_text())
    for line in (*inline, *(each for each in _commands(page) if each.startswith("simyard"))):
        command, words = typer.main.get_command(cli.app), shlex.split(line)[1:]
        while words and words[0][0].isalpha() and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {"--help", *(flag for each in command.params for flag in (*each.opts, *each.secondary_opts))}
        assert {word for word in words if word.startswith("--")} <= flags, line


def _office():
    from pxr import UsdUtils

    things = box("Printer", (3, 3, 0), (3.6, 3.6, 1)) + box("ExitSign", (9.9, 2, 2), (10, 3, 2.4), (0, 1, 0))
    UsdUtils.CreateNewUsdzPackage(write_stage(ROOM + things), "office.usdz")


def test_the_manuals_evaluation_file_is_valid():
    _office()
    Path("eval.yaml").write_text(_blocks("evaluation.md", "yaml")[0])
    assert len(read_plan(Path("eval.yaml")).trials) == 4 * 3 * 11


def _save_the_pages_files(page):
    """A tutorial names each file in its first line, but for the CSV, which can have no comment."""
    for block in (*_blocks(page, "yaml"), *_blocks(page, "lisp")):
        if name := re.match(r"[#;] ([\w-]+\.\w+)\n", block):
            Path(name[1]).write_text(block, "utf-8")
    for block in _blocks(page, "csv"):
        Path("people.csv").write_text(block, "utf-8")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _serve(stack, line, environment):
    command = [*shlex.split(line), "--port", str(port := free_port())]
    process = stack.enter_context(subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL))
    stack.callback(process.terminate)
    first(lambda: process.poll() is not None or _listens(port))
    assert process.poll() is None, line
    return port


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if _commands(page)])
def test_each_command_runs(page, server, request):
    """Ollama is a fake here, and the policy server's policy is a stand-in."""
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copy("examples/town/hamlet.yaml", "my-town.yaml")
    Path("config.yaml").write_text("simulation: {duration: 2}")
    Path("mine.py").write_text(OWN_POLICY)
    Path("question.yaml").write_text("task:\n  question: How wide is the exit?")
    _save_the_pages_files(page)
    _office()
    run_dir = simyard_json("twin", "run", "--backend", "scripted", "--headless")["run_dir"]
    environment = os.environ | {
        "OLLAMA_HOST": server.url,
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    }
    for line in _commands(page):
        with ExitStack() as stack:
            line = " ".join(
                [line.replace("runs/<run>", run_dir), *(more for key, more in SHORTENED.items() if key in line)]
            )
            if "generative_agents" in line and not Path("generative_agents").exists():
                Path("generative_agents").symlink_to(request.getfixturevalue("shared_data") / "town" / "smallville")
            if "--policy openpi" in line:
                line += f" --port {stack.enter_context(served('--policy', 'mock', '--protocol', 'openpi'))}"
            if line.startswith("curl"):
                port = _serve(stack, "simyard town serve", environment)
                line = f"{line.replace('localhost:8766', f'127.0.0.1:{port}')} --fail --noproxy '*'"
            if NEEDS_A_CHECKPOINT in line:
                assert "checkpoint" in simyard(*shlex.split(line)[1:], expect=2).stderr
            elif line.startswith(SERVERS):
                _serve(stack, line, environment)
            elif not line.startswith(RUN_BY_CI):
                done = subprocess.run(shlex.split(line), env=environment, capture_output=True, text=True)
                assert done.returncode == 0 and "Traceback" not in done.stderr, f"{line}\n{done.stderr[-2000:]}"
    if page.endswith("tutorial.md"):
        (report,) = Path("runs").glob("*/report.html")
        assert "ended in an error" not in report.read_text()
