"""Towns and town runs of each version of the rules, as the releases that had those rules wrote them.

None of the runs has a database of its own. stored/towns/pages.json has a hash of all that each one's page showed in
the last release that could replay both versions.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json

from simyard.runs import RecordError, open_run
from simyard.town import Town, TownConfig, run
from simyard.town.rules import flow
from simyard.worlds.registry import get_world
from simyard.worlds.world import Locations

STORED = Path(__file__).with_name("stored") / "towns"
PAGES = json.loads((STORED / "pages.json").read_text())


@pytest.fixture(autouse=True)
def _copies():
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


def _page(folder):
    view = get_world("town").view(open_run(folder), Locations(None, None))
    # "steps" is today's wording of the kinds of step, and no part of what a run did.
    return {name: view.resource(name.split("/")) for name in view.exported_names() if name != "steps"}


def _without_rules(monkeypatch):
    monkeypatch.setattr(flow, "tick", lambda world: pytest.fail("the page ran the rules"))


@pytest.mark.parametrize("name", PAGES)
def test_a_stored_run_shows_all_that_it_did(name):
    assert hashlib.sha256(json.dumps(_page(name), sort_keys=True).encode()).hexdigest() == PAGES[name]


def test_a_day_long_run_of_the_first_rules_exports():
    assert "hour/27" in _page("rules-1/database-run")
    assert simyard_json("export", "rules-1/database-run")["bytes"] > 200_000


@pytest.mark.parametrize("name", PAGES)
def test_verify_passes_a_run_of_earlier_rules_on_its_hashes_and_names_its_release(name):
    assert not get_world("town").has_current_rules(open_run(name))
    result = simyard_json("verify", name)
    assert (result["ok"], result["replayed"], result["replays_with"]) == (True, False, "0.1.0")


def test_an_altered_run_of_the_first_rules_fails_on_its_hashes_and_is_not_shown_as_another_town():
    log = Path("rules-1/played-run/run.jsonl")
    log.write_text(log.read_text().replace("A heron", "A stork"))
    simyard("verify", log.parent, expect=1)
    with pytest.raises(RecordError, match="not as it was recorded"):
        _page(log.parent)


@pytest.mark.parametrize(("folder", "last_run"), [("rules-1", "resumed-run"), ("rules-2", "upgraded-run")])
def test_a_stored_town_forks_and_resumes_into_a_run_that_replays(folder, last_run):
    database, stored = Path(folder, "town.sqlite3"), open_run(Path(folder, last_run))
    middle = next(event for event in stored.events() if event["type"] == "checkpoint")
    fork = simyard_json("town", "fork", "--database", database, "--at", middle["time"], "-o", "fork.sqlite3")
    assert fork["state_hash"] == middle["state_hash"]
    with Town(database) as town:
        assert town.state_hash() == stored.result.outcome["state_hash"]
    for file in (database, "fork.sqlite3"):
        summary = run(TownConfig(database=str(file), hours=2))
        assert get_world("town").has_current_rules(open_run(summary.run_dir))
        assert simyard_json("verify", summary.run_dir)["ok"]


@pytest.mark.parametrize("database", ["new.sqlite3", "rules-1/town.sqlite3"])
def test_a_new_run_shows_with_no_rules_and_no_database_what_a_replay_would(database, monkeypatch):
    folder = run(TownConfig(database=database, hours=3.5)).run_dir
    Path(database).unlink()
    bare = Path(shutil.copytree(folder, "bare"))
    (bare / "result.json").unlink()
    events = [json.loads(line) for line in (bare / "run.jsonl").read_text().splitlines()]
    for event in events[1:]:
        event.pop("file", None)
    (bare / "run.jsonl").write_text("".join(f"{json.dumps(event)}\n" for event in events))
    replayed = _page(bare)
    _without_rules(monkeypatch)
    assert _page(folder) == replayed and replayed["hour/2"]["updates"]


def test_a_run_with_a_damaged_excerpt_fails_verify_and_opens_up_to_the_damage():
    folder = run(TownConfig(database="new.sqlite3", hours=3)).run_dir
    (folder / "history_00003.sqlite3.z").write_bytes(b"cut")
    simyard("verify", folder, expect=1)
    assert [name for name in _page(folder) if name.startswith("hour/")] == ["hour/0", "hour/1", "hour/2"]


def test_a_run_that_ends_in_an_error_holds_its_history_to_the_end(monkeypatch):
    def fail(town):
        town.run(600)
        raise RecordError("the disk is full")

    summary = run(TownConfig(database="new.sqlite3", hours=2), on_hour=fail)
    _without_rules(monkeypatch)
    assert summary.status == "error" and _page(summary.run_dir)["hour/1"]["updates"]
