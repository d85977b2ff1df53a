"""Makes a town of a Smallworld Agents database. That file is only read; the town goes on in a new one."""

import json
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from simyard.errors import SimyardError
from simyard.town.rules import flow
from simyard.town.rules.body import walking
from simyard.town.rules.commands import Commands, PlayerCommand
from simyard.town.rules.errands import lifecycle
from simyard.town.rules.errands.step_checker import StepChecker
from simyard.town.rules.social import meetings
from simyard.town.scenario.files import scenario_from
from simyard.town.scenario.smallworld import PLAYER
from simyard.town.state import clock
from simyard.town.state.clock import TICK_S
from simyard.town.state.errand_values import Evidence
from simyard.town.state.rows import ENDED, Errand, Person
from simyard.town.state.scenario import Step
from simyard.town.state.scenario_index import ScenarioIndex
from simyard.town.state.town_state import TownState
from simyard.town.storage.store import TownStore, new_database

Saved = dict[str, Any]  # their JSON
_TABLES = {"snapshots", "memories", "events", "commands"}
_MEMORY_KINDS = {
    "identity": "seed",
    "observation": "saw",
    "conversation": "heard",
    "reported": "heard",
    "reflection": "reflection",
}
_STEP_KINDS = {"share": "deliver"}
_FURNITURE = {"table": "cafe table", "chair": "cafe chair", "shelf": "bookshelf", "bed": "bed"}


def is_smallworld_database(path: Path) -> bool:
    with suppress(sqlite3.Error, OSError):
        if path.is_file():
            with closing(_opened(path)) as database:
                return _TABLES.issubset(name for (name,) in database.execute("SELECT name FROM sqlite_master"))
    return False


def own_database(path: Path) -> Path:
    """Returns the path of a Simyard database.

    A Smallworld Agents one is converted to a file beside it the first time.
    """
    path = path.expanduser()
    if not is_smallworld_database(path):
        return path
    own = path.with_name(f"{path.stem}.simyard.sqlite3")
    if not own.exists():
        move_in(path, own)
    return own


def move_in(source: Path, target: Path) -> dict[str, int]:
    """Converts a Smallworld Agents database. Returns how many residents, memories and errands came over."""
    try:
        with closing(_opened(source)) as database:
            database.execute("BEGIN")  # its server may still be writing
            world, errands = _town_in(database, str(source))
    except (sqlite3.Error, LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        cause = f"{type(error).__name__}: {error}"
        raise SimyardError(f"{source}: cannot read this Smallworld Agents database: {cause}") from None
    with new_database(target) as partial, closing(TownStore(partial)) as store:
        store.begin_town(world)
    return {"residents": len(world.setting.scenario.residents), "memories": world.meta.memories, "errands": errands}


def _opened(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _town_in(database: sqlite3.Connection, source: str) -> tuple[TownState, int]:
    row = database.execute("SELECT data FROM snapshots WHERE name = 'autosave'").fetchone()
    if not row or "layout" not in (saved := json.loads(row[0])):
        raise SimyardError(
            f"{source} has no saved town with a map; open it once in today's Smallworld Agents, and save it"
        )
    now = int(saved["time"]) // TICK_S * TICK_S
    # A resident's routine may have changed since the map was made.
    residents = [
        resident | {"plan": saved["agents"][resident["id"]].get("plan", resident["plan"])}
        for resident in saved["layout"]["residents"]
    ]
    scenario = scenario_from(saved["layout"] | {"residents": residents}, source)
    world = flow.create_state(ScenarioIndex(scenario.model_copy(update={"start": clock.time_of_day(now)})), 0, now)
    _copy_memories(database, world)
    for key, agent in saved["agents"].items():
        _copy_person(world, world.people[key], agent)
    _copy_goods(world, saved)
    tasks = list(saved["tasks"].values())
    if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'task_archive'").fetchone():
        archived = (json.loads(data) for (data,) in database.execute("SELECT data FROM task_archive ORDER BY finished"))
        tasks = [*(task for task in archived if task["id"] not in saved["tasks"]), *tasks]
    for task in tasks:
        _copy_errand(database, world, task, saved)
    return world, len(tasks)


def _copy_memories(database: sqlite3.Connection, world: TownState) -> None:
    now = world.now
    numbers = dict[int, int]()
    rows = database.execute("SELECT id, owner, kind, text, created, importance, evidence FROM memories ORDER BY id")
    for key, owner, kind, text, created, importance, evidence in rows:
        cited = (source.get("memory_id") for source in json.loads(evidence or "[]") if isinstance(source, dict))
        person = world.people[owner]
        world.now = int(created)
        sources = [numbers[number] for number in cited if number in numbers]
        is_own_line = kind == "conversation" and text.startswith(f"{person.name}: ")
        kind = "said" if is_own_line else _MEMORY_KINDS.get(kind, "did")
        numbers[key] = world.remember(person, kind, text, max(1, min(10, round(importance))), sources=sources)
        person.unreflected = 0
    world.now = now


def _copy_person(world: TownState, person: Person, agent: Saved) -> None:
    setting = world.setting
    carried = Counter[str]()
    person.needs = {need: round(agent["needs"][need]) for need in person.needs}
    person.relationships = {key: round(level) for key, level in agent["relationships"].items() if key in world.people}
    person.credits = int(agent.get("credits", person.credits))
    for item in (item for item in agent["inventory"] if item["kind"] in setting.items):
        carried[item["kind"]] += item.get("servings", 1)
    person.inventory = dict(+carried)
    # Inside a room, their positions are on a map of that room alone.
    is_indoors = agent.get("room") in setting.places
    tile = setting.anchor(agent["room"]) if is_indoors else world.grid.tile(round(agent["x"]), round(agent["y"]))
    if tile != person.tile and tile in setting.reachable and (free := walking.free_tile_near(world, tile)) is not None:
        world.move((person, free))


def _copy_goods(world: TownState, saved: Saved) -> None:
    community = saved.get("community", {})
    commands = Commands(world)
    stock = saved["stock"] | {item: community[item] for item in ("seeds", "supplies") if item in community}
    for site in world.sites.values():
        site.stock = {item: left for item, count in site.stock.items() if (left := int(stock.get(item, count)))}
    for key, bed in community.get("beds", {}).items():
        tile = world.grid.tile(int(bed["x"]), int(bed["y"]))
        ripe_at = int(bed.get("ready_at") or 0)
        world.people[key].bed = {"tile": tile, "stage": "watered" if ripe_at else "planted", "ripe_at": ripe_at}
    commands.apply(PlayerCommand(type="weather", weather=community.get("weather", "clear")))
    if not saved["cafe_open"]:
        commands.apply(PlayerCommand(type="close", place="cafe"))


def _copy_errand(database: sqlite3.Connection, world: TownState, task: Saved, saved: Saved) -> None:
    """Copies one errand. One that is under way goes on from the start of the step that it had reached."""
    parent = saved["tasks"].get(task.get("parent") or "")
    giver = task["agent"] if task.get("origin") == "autonomous" else PLAYER
    giver = parent["agent"] if parent else giver
    errand = world.add(Errand(task["id"], task["agent"], giver, task["request"], created=int(task["created"])))
    checker = StepChecker.of(world.setting.scenario, world.people)
    reached = task.get("plan_index", 0)
    plan = [] if task["kind"] == "unsupported" else task.get("plan") or [task]
    steps = [_step(step, saved, world.now) for step in plan]
    fault = next(filter(None, map(checker.fault_in, steps)), None)
    lifecycle.set_steps(world, errand, [] if fault else steps, "Smallworld Agents")
    errand.done = sum(action["step"] < reached or task["status"] == "completed" for action in errand.actions)
    ends = [set(result["evidence"]) for result in task.get("step_results", ())]
    for number in task["evidence"]:
        for time, kind, text in database.execute("SELECT time, kind, text FROM events WHERE id = ?", (number,)):
            step = next((index for index, known in enumerate(ends) if number in known), reached)
            event = world.log(kind, errand.resident, text, errand=errand.id)
            errand.evidence = [*errand.evidence, Evidence(step=step, event=event, time=int(time), kind=kind, text=text)]
    if task["status"] in ENDED:
        lifecycle.end(world, errand, task["status"], task.get("blocker", ""))
        errand.ended = int(task.get("finished_at") or task.get("completed") or world.now)
    elif fault or not steps:
        lifecycle.end(world, errand, "failed", f"It cannot go on here: {fault}.")
    elif parent:
        lifecycle.end(world, errand, "cancelled", "Its picnic begins again, with a new helper.")
    elif task["status"] == "paused" or world.people[errand.resident].errand:
        errand.status = "paused"
    else:
        lifecycle.start(world, errand)
        appointment = saved.get("appointments", {}).get(task.get("appointment"))
        if appointment and appointment["status"] == "scheduled" and task["kind"] == "invite":
            _copy_meeting(world, errand, appointment)


def _copy_meeting(world: TownState, errand: Errand, appointment: Saved) -> None:
    """Copies an errand's meeting, with its time and the answers so far. The host goes on to ask the other guests."""
    host = world.people[errand.resident]
    meeting = meetings.arrange(world, host, appointment["place"], int(appointment["at"]))
    meeting.invited = list(appointment["invited"])
    meeting.accepted = [key for key in appointment["accepted"] if key != host.id]
    meeting.declined = list(appointment["declined"])
    meeting.attended = list(appointment["attended"])
    for guest in (world.people[key] for key in meeting.accepted):
        guest.meetings = [*guest.meetings, meeting.id]
    errand.meeting = meeting.id
    to_ask = [key for key in appointment["guests"] if key not in meeting.invited]
    errand.progress = {"meeting": meeting.id, "guests": to_ask}


def _step(theirs: Saved, saved: Saved, now: int) -> Step:
    kind = str(_STEP_KINDS.get(theirs["kind"], theirs["kind"]))
    item = theirs.get("item") or ""
    fields: dict[str, dict[str, object]] = {
        "deliver": {"item": item, "person": theirs.get("recipient")},
        "visit": {"place": theirs.get("place")},
        "meet": {"person": theirs.get("recipient")},
        "wait": {"minutes": theirs.get("minutes")},
        "buy": {"item": "supplies"},
    }
    if kind in ("use", "inspect"):
        objects = saved["layout"].get("interiors", {}).get(theirs.get("place"), {}).get("objects", ())
        name = f"{item} {next((furniture['name'] for furniture in objects if furniture['id'] == item), '')}".lower()
        ours = next((own for word, own in _FURNITURE.items() if word in name), item)
        fields[kind] = {"thing": "armchair" if theirs.get("place") == "studio" else ours}
    if kind == "invite":
        when = {"at": clock.time_of_day(int(theirs["at"]))} if theirs["at"] > now else {"minutes": 20}
        fields[kind] = {"place": theirs["place"], "guests": theirs["guests"], **when}
    return Step.model_validate({"kind": kind, **fields.get(kind, {})})
