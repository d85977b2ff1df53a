"""Opens any world's view of a run, and answers its page's requests."""

from collections.abc import Iterable
from pathlib import Path

from simyard.viewer.catalog import run_info
from simyard.viewer.records import damage_explained, open_record
from simyard.viewer.tool_calls import TOOLS, tool_resource
from simyard.worlds import Locations
from simyard.worlds.registry import get_world
from simyard.worlds.views import Resource, RunView


def open_view(folder: Path, locations: Locations | None = None, episodes: Iterable[int] = ()) -> RunView:
    run = open_record(folder)
    with damage_explained(folder):
        view = get_world(run.manifest.world).view(run, locations or Locations())
    view.episodes = tuple(episodes)
    return view


def resource_of(view: RunView, name: str) -> Resource:
    with damage_explained(view.run.path):
        view.run = view.run if view.run.result else open_record(view.run.path)
        if name == "summary":
            # The page of a run that is still going asks again every second.
            info = run_info(view.run, thorough=bool(view.run.result))
            return Resource.of(info.model_dump() | view.summary().model_dump())
        if name.partition("/")[0] == TOOLS:
            return tool_resource(view.run, name)
        return Resource.of(view.thumbnail() if name == "thumbnail" else view.resource(name.split("/")))
