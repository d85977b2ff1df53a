"""What a world shows of a run. A page asks for resources by name, and an export holds them all."""

import io
import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image
from pydantic import BaseModel
from pydantic_core import to_json

from simyard.errors import SimyardError
from simyard.runs import Run
from simyard.runs.format import RecordModel
from simyard.worlds.panel import NIGHT, label
from simyard.worlds.world import Locations

THUMBNAIL_SIZE = (320, 200)
EVENTS_LISTED = 1000

Size = tuple[int, int]


class NotFound(SimyardError):
    """There is no such run, or no such part of one."""


@dataclass(frozen=True)
class Resource:
    content: bytes
    media_type: str

    @classmethod
    def of(cls, value: object) -> "Resource":
        """Wraps a Resource, a picture, or anything that pydantic can write as JSON."""
        if isinstance(value, Resource):
            return value
        if not isinstance(value, Image.Image):
            return cls(to_json(value), "application/json")
        value.save(file := io.BytesIO(), kind := "png" if value.mode == "RGBA" else "jpeg", quality=85)
        return cls(file.getvalue(), f"image/{kind}")


@dataclass(frozen=True)
class Video:
    fps: float
    frames: Iterator[Image.Image]


class RunView(ABC):
    """One run, as its page, its export and its video show it."""

    page = "viewer"  # which built page shows it
    video_size: Size = (1280, 720)
    episodes: tuple[int, ...] = ()  # those that a video or an export draws, if the user chose any

    def __init__(self, run: Run, locations: Locations) -> None:
        self.run, self.locations = run, locations
        self.warnings: list[str] = []

    @abstractmethod
    def summary(self) -> BaseModel:
        """Gives the fields that the page gets beside those of the run's row in the list."""

    def resource(self, name: list[str]) -> object:
        """Gives a named resource, as anything that `Resource.of` takes.

        A subclass passes on the names that it does not know.
        """
        raise NotFound(f"a {self.run.manifest.world} run has no {'/'.join(name)[:200]}")

    def exported_names(self) -> Iterator[str]:
        """Names the resources that an offline page needs, besides `summary`."""
        return iter(())

    def thumbnail(self) -> Image.Image:
        label(picture := Image.new("RGB", THUMBNAIL_SIZE, NIGHT), self.run.manifest.world, 160, 120, 28)
        return picture

    def video(self, size: Size) -> Video:
        raise SimyardError(f"the world {self.run.manifest.world} makes no videos; `simyard export` makes a page")


class EventList(RecordModel):
    events: list[dict[str, object]]
    has_more: bool


class EventsView(RunView):
    """For a world with no page of its own: a table of the first events."""

    def summary(self) -> EventList:
        events = list(itertools.islice(self.run.events(), EVENTS_LISTED + 1))
        return EventList(events=events[:EVENTS_LISTED], has_more=len(events) > EVENTS_LISTED)


def is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 16
