"""Shared by the town's tests."""

import contextlib
import json
import subprocess

import httpx

from simyard.town.rules.ledger import ENDED
from support.command_line import SIMYARD

HOUR = 3600


def assign(town, resident, text):
    return town.command(type="assign", resident=resident, text=text)["errand"]


def until(town, key, *statuses, hours=14):
    """Runs until the errand ends, or has one of the given statuses."""
    town.run(hours * HOUR, lambda: town.world.errands[key].status in (*ENDED, *statuses))
    return town.errand(key)


def done(town, resident, text):
    return until(town, assign(town, resident, text))


def events(town, kind):
    return [event for event in town.store.events(limit=10**6) if event["kind"] == kind]


@contextlib.contextmanager
def serving(*arguments, **client_options):
    command = [*SIMYARD, "town", "serve", "--port", "0", "--json", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            with httpx.Client(base_url=f"{url}/api", trust_env=False, timeout=30, **client_options) as client:
                client.process = process
                yield client
        finally:
            process.terminate()
