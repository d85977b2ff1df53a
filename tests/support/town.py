"""Shared by the town's tests."""

from simyard.town.state.rows import ENDED
from support.command_line import server_of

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


def serving(*arguments, **client_options):
    return server_of("town", "serve", *arguments, **client_options)
