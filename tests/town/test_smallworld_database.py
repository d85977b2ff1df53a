"""The databases here are written by the tests, to the schema in that project's server/storage.py and world.py."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.town import until

from simyard.town import Town, views

TABLES = {
    "memories": "id INTEGER PRIMARY KEY, owner, kind, text, created, accessed, importance, evidence",
    "events": "id INTEGER PRIMARY KEY, time, actor, kind, text, payload",
    "snapshots": "name PRIMARY KEY, data",
    "commands": "id PRIMARY KEY, response",
    "task_archive": "id PRIMARY KEY, finished, agent, status, data",
}
LAYOUT = {
    "size": 16,
    "buildings": [{"x": 3, "y": 3}],
    "props": [],
    "places": {"cafe": [3, 6], "park": [11, 11]},
    "residents": [
        {"id": key, "name": key.title(), "role": "Baker", "bio": "", "x": 6 + number, "y": 8}
        | {"plan": [] if key == "visitor" else [{"place": "park", "activity": "Strolling"}]}
        for number, key in enumerate(("ines", "jun", "visitor"))
    ],
}


def _database(layout, **saved):
    first, second = next(each["id"] for each in layout["residents"] if each["id"] not in ("visitor", "jun")), "jun"
    state = {"needs": {"energy": 41.5, "hunger": 20.0, "social": 70.0}, "inventory": [], "relationships": {}}
    agents = {each["id"]: each | state for each in layout["residents"]}
    agents[first] |= {"relationships": {second: 12}, "inventory": [{"id": "item_1", "kind": "coffee"}]}
    task = {"agent": first, "kind": "deliver", "item": "coffee", "recipient": second, "created": 32500.0, "blocker": ""}
    running = task | {"id": "task_b", "request": "Bring Jun a coffee", "status": "running", "evidence": []}
    ended = task | {"id": "task_a", "request": "Coffee for Jun", "status": "completed", "evidence": [1]}
    snapshot = {"time": 33000.4, "layout": layout, "agents": agents, "tasks": {"task_b": running}}
    snapshot |= {"stock": {"coffee": 5, "parcel": 8}, "cafe_open": True} | saved
    memories = [
        (1, first, "conversation", "Jun: My kite is stuck in the elm.", 32600.0, 0, 6, "[1]"),
        (2, first, "reflection", "Jun is careless.", 32900.0, 0, 7, '[{"memory_id": 1}]'),
    ]
    with closing(sqlite3.connect("theirs.db")) as database, database:
        for name, columns in TABLES.items():
            database.execute(f"CREATE TABLE {name}({columns})")
        database.executemany("INSERT INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?)", memories)
        database.execute("INSERT INTO events VALUES (1, 32550.0, ?, 'delivery', 'Jun got a coffee.', '{}')", (first,))
        database.execute("INSERT INTO snapshots VALUES ('autosave', ?)", (json.dumps(snapshot),))
        database.execute("INSERT INTO task_archive VALUES ('task_a', 0, ?, 'completed', ?)", (first, json.dumps(ended)))
    return first


@pytest.mark.parametrize("name", [None, "neighborhood", "classic-neighborhood"])
def test_it_opens_with_its_residents_memories_and_errands_and_is_left_as_it_was(name, request):
    file = name and request.getfixturevalue("shared_data") / "town" / "smallworld" / f"{name}.json"
    key, before = _database(json.loads(file.read_text()) if file else LAYOUT), Path("theirs.db").read_bytes()
    with Town("theirs.db") as town:
        person = town.world.people[key]
        assert (town.world.now, person.relationships, person.inventory) == (33000, {"jun": 12}, {"coffee": 1})
        assert "elm" in town.interview(key, "Where is the kite?")["answer"]
        reflection = next(each for each in views.memories(town, key, 10**6, 50) if each["kind"] == "reflection")
        assert "kite" in reflection["sources"][0]["text"]
        assert [each["text"] for each in town.errand("task_a")["evidence"]] == ["Jun got a coffee."]
        assert until(town, "task_b")["status"] == "completed"
    assert Path("theirs.db").read_bytes() == before
    result = simyard_json("town", "run", "--database", "theirs.db")
    assert "theirs.simyard.sqlite3" in result["warnings"][0] and simyard_json("verify", result["run_dir"])["ok"]


def test_a_scheduled_meeting_keeps_its_time_and_its_answers():
    when = {"place": "park", "at": 36030, "guests": ["jun"]}
    task = {"id": "task_c", "agent": "ines", "kind": "invite", "request": "Ask Jun out", "status": "running"}
    task |= when | {"created": 32500.0, "evidence": [], "appointment": "ap"}
    answers = {"invited": ["jun"], "accepted": ["ines", "jun"], "declined": [], "attended": []}
    appointment = when | answers | {"id": "ap", "host": "ines", "status": "scheduled", "task": "task_c"}
    _database(LAYOUT, tasks={"task_c": task}, appointments={"ap": appointment})
    with Town("theirs.db") as town:
        (meeting,) = town.world.meetings.values()
        assert (meeting.at, meeting.accepted) == (36030, ["jun"])
        errand = until(town, "task_c")
        assert (errand["status"], [each["kind"] for each in errand["evidence"]]) == ("completed", ["gathered"])


def test_import_writes_it_where_it_is_told():
    _database(LAYOUT)
    result = simyard_json("town", "import", "theirs.db", "-o", "ours.db")
    assert (result["residents"], result["memories"], result["errands"]) == (2, 2, 2)
    assert "kite" in simyard_json("town", "say", "Ines", "What about the kite?", "--database", "ours.db")["reply"]


def test_a_damaged_one_is_refused_and_leaves_nothing():
    _database(LAYOUT, agents={})
    assert "cannot read this Smallworld" in simyard("town", "run", "--database", "theirs.db", expect=2).stderr
    assert [each.name for each in Path().iterdir()] == ["theirs.db"]


def test_an_errand_that_a_resident_chose_is_not_the_players():
    task = {"id": "task_c", "agent": "ines", "kind": "visit", "place": "cafe", "created": 32500.0, "evidence": []}
    _database(LAYOUT, tasks={"task_c": task | {"request": "A walk", "status": "running", "origin": "autonomous"}})
    with Town("theirs.db") as town:
        assert (town.errand("task_c")["giver"], town.errand("task_a")["giver"]) == ("ines", "visitor")
        assert until(town, "task_c")["status"] == "completed"
