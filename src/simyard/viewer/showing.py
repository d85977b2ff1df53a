"""What each world offers the viewer. A page asks for resources by name, and an export holds them all."""

import io
import json
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from simyard.errors import SimyardError
from simyard.runs import Run
from simyard.viewer.catalog import described
from simyard.viewer.records import damage_explained, open_record

THUMBNAIL_SIZE = (320, 200)
Size = tuple[int, int]


@dataclass(frozen=True)
class Resource:
    content: bytes
    media_type: str

    @classmethod
    def of(cls, value: Any) -> "Resource":
        if not isinstance(value, Image.Image):
            return cls(json.dumps(value, separators=(",", ":")).encode(), "application/json")
        value.save(file := io.BytesIO(), kind := "png" if value.mode == "RGBA" else "jpeg", quality=85)
        return cls(file.getvalue(), f"image/{kind}")


@dataclass(frozen=True)
class Options:
    usd: str | None = None  # where the twin's scene is now
    assets: str | None = None  # where LIBERO's assets are now
    episodes: tuple[int, ...] = ()  # which of a robot run's episodes a video or an export draws


@dataclass(frozen=True)
class Film:
    fps: float
    frames: Iterator[Image.Image]


class Showing(ABC):
    page = "viewer"
    film_size: Size = (1280, 720)

    def __init__(self, run: Run, options: Options) -> None:
        self.run, self.options = run, options
        self.warnings: list[str] = []

    def resource(self, name: str) -> Resource:
        with damage_explained(self.run.path):
            self.run = self.run if self.run.result else open_record(self.run.path)
            if name == "summary":
                return Resource.of(described(self.run) | self.summary())
            answer = self.thumbnail() if name == "thumbnail" else self.answer(name.split("/"))
            return answer if isinstance(answer, Resource) else Resource.of(answer)

    @abstractmethod
    def summary(self) -> dict[str, Any]: ...

    @abstractmethod
    def answer(self, name: list[str]) -> Any:
        """A Resource, a picture, or anything that JSON can hold."""

    @abstractmethod
    def names(self) -> Iterator[str]:
        """The resources that an offline page needs, besides `summary`."""

    @abstractmethod
    def thumbnail(self) -> Image.Image: ...

    @abstractmethod
    def film(self, size: Size) -> Film: ...


def open_showing(folder: Path, options: Options | None = None) -> Showing:
    run = open_record(folder)
    if (world := run.manifest.world) not in ("twin", "robot", "town"):
        raise SimyardError(f"{folder} is a run of the world {world[:60]}, which this Simyard lacks")
    # By name, so that showing one world needs none of the others' libraries.
    kind = pkgutil.resolve_name(f"simyard.viewer.{world}.showing:{world.title()}Showing")
    with damage_explained(folder):
        return kind(run, options or Options())


def is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 16
