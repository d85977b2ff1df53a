import json
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from support.command_line import first, simyard, simyard_json, started
from support.fitting_answers import answering
from support.town import HOUR

from simyard.errors import SimyardError
from simyard.town import Town

# Runs the command line, and sends itself a signal on reaching a given function.
SIGNALLED = """
import os, pkgutil, sys
from simyard.cli import app
number, owner, name, *arguments = sys.argv[1:]
owner = pkgutil.resolve_name(owner)
original = getattr(owner, name)
def signalled(*given, **named):
    os.kill(os.getpid(), int(number))
    return original(*given, **named)
setattr(owner, name, signalled)
app(arguments)
"""


def _signalled_at(function, number, *arguments):
    command = [sys.executable, "-c", SIGNALLED, number.value, *function.rsplit(".", 1), *arguments]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("moment", ["pathlib:Path.replace", "simyard.town.rules.commands:Commands._weather"])
def test_a_fork_that_is_stopped_leaves_no_town(moment, number):
    with Town("t.db") as town:
        town.run(600)
    flags = ("--database", "t.db", "-o", "forks/f.db", "--at", "08:05", "--close", "cafe", "--weather", "rain")
    done = _signalled_at(moment, number, "town", "fork", *flags)
    assert not Path("forks/f.db").exists()
    if number == signal.SIGTERM:
        assert (done.returncode, list(Path("forks").iterdir())) == (130, [])
    forked = simyard_json("town", "fork", *flags)
    with Town("forks/f.db") as fork:
        assert fork.state_hash() == forked["state_hash"] and fork.world.now == 8 * HOUR + 300
        assert fork.world.sites["cafe"].closed and fork.world.meta.weather == "rain"


def test_a_fork_with_a_bad_event_is_not_made():
    Town("t.db").close()
    simyard("town", "fork", "--database", "t.db", "-o", "forks/f.db", "--close", "nowhere", expect=2)
    assert list(Path("forks").iterdir()) == []


def test_a_fork_takes_nothing_from_the_log_of_a_deleted_town():
    with Town("old.db", seed=1) as old, Town("t.db") as town:
        old.run(600)
        Path("f.db-wal").write_bytes(Path("old.db-wal").read_bytes())
        town.fork("f.db")
        with Town("f.db") as fork:
            assert fork.state_hash() == town.state_hash()


def test_an_empty_database_is_never_silently_made_a_new_town():
    with closing(sqlite3.connect("half.db")) as half:
        half.execute("PRAGMA journal_mode = WAL")
    with pytest.raises(SimyardError, match="no town in it"):
        Town("half.db")
    Path("empty.db").touch()
    assert "was empty, so a new town begins" in simyard("town", "run", "--hours", 0, "--database", "empty.db").stderr


def test_a_town_that_is_killed_as_it_is_made_can_be_made_again():
    command = ("town", "run", "--hours", 0, "--database", "t.db", "--residents", 7)
    assert (
        _signalled_at("simyard.town.storage.store:TownStore._add_keyframe", signal.SIGKILL, *command).returncode == -9
    )
    assert simyard_json(*command)["residents"] == 7


@pytest.mark.parametrize(
    ("command", "moment"),
    [
        (["export"], "simyard.town.interfaces.viewer.view:TownView.exported_names"),
        (["video"], "simyard.runs.video:VideoWriter.add"),
        (["video", "--frames-only"], "PIL.Image:Image.save"),
    ],
)
def test_sigterm_leaves_no_part_of_an_export_or_a_video(command, moment):
    folder = Path(simyard_json("town", "run", "--hours", 0.05)["run_dir"])
    before = set(folder.iterdir())
    done = _signalled_at(moment, signal.SIGTERM, *command, folder)
    assert (done.returncode, done.stderr) == (130, "interrupted\n")
    assert {file for file in set(folder.iterdir()) - before if not file.name.startswith("town.sqlite3")} == set()


@pytest.mark.parametrize(("number", "concurrency"), [(signal.SIGINT, 1), (signal.SIGTERM, 4)])
def test_one_ctrl_c_ends_a_run_whose_model_hangs_and_the_town_goes_on_as_it_would_have(server, number, concurrency):
    (fits,), released = answering(), threading.Event()

    def hangs(body):
        released.wait()
        return fits(body)

    flags = ("--backend", "ollama", "--model", "m", "--base-url", server.url, "--residents", 25)
    flags += ("--model-option", "timeout_s=86400", "--model-option", f"concurrency={concurrency}")
    server.answers = [hangs]
    try:
        with started("town", "run", *flags, "--database", "t.db", "--json") as process:
            first(lambda: server.under_way)
            process.send_signal(number)
            output, said = process.communicate(timeout=120)
    finally:
        released.set()
    stopped = json.loads(output)
    assert (process.returncode, stopped["status"]) == (130, "interrupted") and "interrupted" in said
    assert simyard_json("verify", stopped["run_dir"])["ok"]
    resumed = simyard_json(
        "town", "run", *flags, "--database", "t.db", "--hours", (180 - stopped["ran_seconds"]) / HOUR
    )
    assert resumed["state_hash"] == simyard_json("town", "run", *flags, "--hours", 180 / HOUR)["state_hash"]
