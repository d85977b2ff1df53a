"""Short runs in a small room."""

from pydantic import RootModel

from simyard import twin
from simyard.config.settings import check
from simyard.runs import StandIn, open_run
from simyard.runs.format import CALLS, EVENTS
from simyard.runs.integrity import alterations
from simyard.runs.writer import RunWriter
from simyard.twin.config import TwinConfig
from simyard.twin.replay import differences
from support.scenes import ROOM, write_stage


def room_settings(replies=("stay",), **sections):
    """One agent at (2, 1), facing the partition, with a decision for each reply."""
    defaults = {
        "scene": {"usd_path": write_stage(ROOM)},
        "simulation": {"duration": len(replies)},
        "camera": {"width": 96, "height": 72},
        "agents": {"start_x": 2, "start_y": 1, "start_yaw": 0},
        "vlm": {"backend": "scripted", "replies": list(replies)},
    }
    return {name: defaults.get(name, {}) | sections.get(name, {}) for name in defaults | sections}


def run_in_room(replies=("stay",), **sections):
    """The summary and the events of a run, which must also replay."""
    summary = twin.run(check(TwinConfig, room_settings(replies, **sections), "test"))
    return summary, verified_events(summary.run_dir)


def verified_events(run_dir):
    record = open_run(run_dir)
    assert [*alterations(record), *differences(record)] == []
    return list(record.events())


def rewritten(parent, config, details, events, calls, status, outcome, message=None):
    """A record of whatever it is given, with valid hashes."""
    writer = RunWriter(parent, "twin", RootModel(config), RootModel(details), [StandIn.MOCK], [])
    for name, lines in ((EVENTS, events), (CALLS, calls)):
        for line in lines:
            writer.append(name, RootModel(line))
    writer.finish(status, RootModel(outcome), message)
    return open_run(writer.path)
