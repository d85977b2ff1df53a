import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.town import HOUR, assign, until

from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.town import Town
from simyard.town.replay import differences
from simyard.town.state.rows import hash_of


def _sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_a_run_has_the_same_hash_in_any_process_and_across_a_resume():
    whole = simyard_json("town", "run", "--residents", 30, "--hours", 3, "--seed", 4)
    simyard_json("town", "run", "--residents", 30, "--hours", 1.25, "--seed", 4, "--database", "t.db")
    rest = simyard_json("town", "run", "--hours", 1.75, "--database", "t.db")
    assert (rest["state_hash"], rest["sim_seconds"], rest["residents"], rest["stand_in"]) == (
        whole["state_hash"],
        3 * HOUR,
        30,
        True,
    )
    assert (
        simyard_json("town", "run", "--residents", 30, "--hours", 3, "--seed", 5)["state_hash"] != whole["state_hash"]
    )
    assert simyard_json("verify", rest["run_dir"])["ok"]
    assert (
        "another scenario, population or seed"
        in simyard("town", "run", "--residents", 31, "--database", "t.db", expect=2).stderr
    )


def test_a_changed_decision_or_start_fails_verification():
    run = open_run(simyard_json("town", "run", "--residents", 25, "--hours", 8)["run_dir"])
    assert list(differences(run)) == []
    (log := run.path / "run.jsonl").write_text((text := log.read_text()).replace("Lately I keep", "I never stop", 1))
    assert "not as it was recorded" in next(differences(run))
    log.write_text(text)
    (run.path / "start.json.z").write_bytes(b"x")
    assert "start.json.z was altered" in simyard("verify", run.path, expect=1).stdout


def test_a_picnic_that_is_reopened_every_few_minutes_goes_as_one_that_is_not(town):
    key = assign(town, "Samir", "Organize a picnic")
    town.run(40 * 60)
    with Town("t.db") as saved:
        assign(saved, "Samir", "Organize a picnic")
    for _ in range(20):
        with Town("t.db") as saved:
            saved.run(120)
    assert saved.state_hash() == town.state_hash() and town.errand(key)["status"] == "completed"


def test_playback_gives_each_moment_and_a_fork_goes_its_own_way():
    with Town("t.db") as town:
        town.run(HOUR + 300)
        key = assign(town, "Samir", "Bring a coffee to Elena")
        moment, then = town.world.now, town.state_hash()
        town.run(HOUR)
        assert hash_of(moment, town.store.state_at(moment)[2]) == then
        town.fork("same.db", moment)
        simyard("town", "fork", "--database", "t.db", "--at", "09:05", "-o", "closed.db", "--close", "cafe")
        with pytest.raises(SimyardError, match="already exists"):
            town.fork("same.db")
        with pytest.raises(SimyardError, match="outside it"):
            town.fork("early.db", 60)
    with Town("same.db") as same, Town("closed.db") as closed:
        assert max(memory.time for memory in same.store.memories("elena")) <= moment
        same.run(HOUR)
        assert same.state_hash() == town.state_hash() and until(closed, key, "blocked")["status"] == "blocked"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("UPDATE frames SET data = CAST('{}' AS BLOB) WHERE frame = 5", "frame 5 does not match"),
        ("UPDATE frames SET time = 0 WHERE frame = 5", "frame 5 does not match"),
        ("DELETE FROM frames WHERE frame = 5", "frame 5 is missing"),
        ("PRAGMA user_version = 99", "newer than this Simyard"),
    ],
)
def test_a_damaged_or_newer_town_is_refused(damage, message):
    with Town("t.db") as town:
        town.run(600)
    _sql("t.db", damage)
    with pytest.raises(SimyardError, match=message):
        Town("t.db")


def test_other_files_are_left_as_they_are():
    _sql("other.db", "CREATE TABLE mine (x)")
    Path("notes.txt").write_text("my notes, and long enough to have a header" * 9)
    for name, message in (("other.db", "not a Simyard town"), ("notes.txt", "not a database")):
        before = Path(name).read_bytes()
        with pytest.raises(SimyardError, match=message):
            Town(name)
        assert Path(name).read_bytes() == before


def test_a_full_disk_undoes_the_command_in_memory_too():
    with Town("t.db") as town:
        town.store._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(SimyardError, match="full"):
            for number in range(30):
                before = town.state_hash()
                town.command(f"id-{number}", type="assign", resident="Maya", text="zzz " * 240)
        assert town.state_hash() == before and town.store.receipt(f"id-{number}") is None


def test_ask_reports_each_kind_of_ending():
    def ask(*arguments):
        result = simyard_json("town", "ask", *arguments)
        return result["status"], [step["kind"] for step in result["steps"]]

    assert ask("samir", "Bring coffee to Elena then report back") == ("completed", ["deliver", "report"])
    assert ask("Maya", "Water vegetables") == ("blocked", ["water"])
    assert ask("Maya", "Do not bring coffee to Elena") == ("not_understood", [])
    assert (
        "did you mean Samir" in json.loads(simyard("town", "ask", "Samri", "wait", "--json", expect=2).stdout)["error"]
    )
    assert list(Path().iterdir()) == []
