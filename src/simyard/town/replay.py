"""Runs the rules again from a record's start, with its recorded decisions in place of a mind."""

import json
import zlib
from collections.abc import Iterator

from simyard.runs import Run
from simyard.settings import check
from simyard.town.clock import in_words
from simyard.town.rules import flow
from simyard.town.rules.commands import Commands
from simyard.town.rules.inputs import apply_input
from simyard.town.scenario.schema import Scenario
from simyard.town.world import Setting, World


def differences(run: Run) -> Iterator[str]:
    for event in run.events():
        if event["type"] == "start":
            start = json.loads(zlib.decompress(run.read(event["file"])))
            world = World(Setting(check(Scenario, start["scenario"], str(run.path))), event["time"], start["state"])
            commands = Commands(world)
        while world.now < event["time"]:
            flow.tick(world)
            world.take_happenings()
        if event["type"] == "input":
            apply_input(world, commands, event)
        elif event["type"] == "checkpoint" and world.state_hash() != event["state_hash"]:
            yield f"by {in_words(world.now)} the town is not as it was recorded"
            return
