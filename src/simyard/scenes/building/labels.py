"""The labels file: names for the rooms and things of a scene such as a scan, and corrections to categories."""

import unicodedata
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
import shapely
from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from simyard.atomic import in_place_when_whole
from simyard.config.settings import Settings, check
from simyard.config.yaml_reader import comments_in, read_yaml
from simyard.config.yaml_writer import as_yaml
from simyard.errors import SimyardError
from simyard.scenes.model import Region

LABELS_VERSION = 1
MAX_LABELS = 2000  # of each kind; that many boxes fit within the limits on any YAML file
MAX_CORNERS = 200
MAX_NAME_CHARS = 80
MIN_SIZE_M = 0.001
_HEADING = "# Names for a scene's rooms and things. Metres, with Z up, as on `simyard twin plan`."

Kind = Literal["room", "thing"]


def _exactly(count: int, form: str) -> BeforeValidator:
    """Checks a list's length, and names the form that is expected. Pydantic would only say "Field required"."""

    def checked(value: object) -> object:
        if not isinstance(value, list | tuple) or len(value) != count or any(isinstance(v, bool) for v in value):
            raise ValueError(f"expected {form}")
        return value

    return BeforeValidator(checked)


def _plain_words(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not any(map(str.isalnum, name)) or len(name) > MAX_NAME_CHARS:
        raise ValueError(f"a name needs a letter or a digit, and has at most {MAX_NAME_CHARS} characters")
    if "/" in name or any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError("a name cannot hold a control character or a /, which marks a prim path")
    return name


Name = Annotated[str, AfterValidator(_plain_words)]
Metres = Annotated[float, Field(ge=-1e9, le=1e9)]
Corner = Annotated[tuple[Metres, Metres], _exactly(2, "a corner [x, y]")]
Position = Annotated[tuple[Metres, Metres, Metres], _exactly(3, "a corner [x, y, z]")]


def _has_area(shape: shapely.Polygon) -> bool:
    return bool(shape.is_valid and shape.area >= MIN_SIZE_M**2)


class _AnyCaseKeys(Settings):
    @model_validator(mode="before")
    @classmethod
    def _keys_in_lower_case(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        lowered = {key.lower() if isinstance(key, str) else key: value for key, value in data.items()}
        if len(lowered) < len(data):
            raise ValueError("a key appears twice, in different letter case")
        return lowered


class Label(_AnyCaseKeys):
    """A name and where it applies: a box, or an outline between two heights."""

    name: Name
    box: Annotated[tuple[Position, Position], _exactly(2, "two opposite corners [[x, y, z], [x, y, z]]")] | None = None
    outline: tuple[Corner, ...] | None = None
    heights: Annotated[tuple[Metres, Metres], _exactly(2, "[lowest, highest]")] | None = None

    @model_validator(mode="after")
    def _encloses_something(self) -> Self:
        if self.box is not None and self.outline is None and self.heights is None:
            if np.ptp(self.box, axis=0).min() < MIN_SIZE_M:
                raise ValueError(f"the box of {self.name} is flat; its corners must differ in x, y and z")
        elif self.box is not None or self.outline is None or self.heights is None:
            raise ValueError(f"give {self.name} either a box, or an outline and heights")
        elif not 3 <= len(self.outline) <= MAX_CORNERS:
            raise ValueError(f"the outline of {self.name} needs from 3 to {MAX_CORNERS} corners")
        elif not _has_area(shapely.Polygon(self.outline)):
            raise ValueError(f"the outline of {self.name} crosses itself or has no area; list its corners in turn")
        elif self.heights[1] - self.heights[0] < MIN_SIZE_M:
            raise ValueError(f"the heights of {self.name} must be [lowest, highest], and differ")
        return self

    def region(self, kind: Kind) -> Region:
        if self.outline and self.heights:
            return Region(self.name, kind, np.array(self.outline), self.heights)
        return Region.of_box(self.name, kind, np.sort(np.array(self.box), axis=0))


class Labels(_AnyCaseKeys):
    """The content of a labels file. Several labels may share a name, and a goal then means any of them."""

    version: int = Field(LABELS_VERSION, ge=1)
    rooms: tuple[Label, ...] = ()
    things: tuple[Label, ...] = ()
    categories: dict[str, Name] | None = Field(None, max_length=MAX_LABELS)  # by a thing's id, path or name
    complete: bool | None = None  # whatever has no name or label is not there

    @field_validator("version")
    @classmethod
    def _is_not_newer(cls, version: int) -> int:
        if version > LABELS_VERSION:
            raise ValueError(f"{version} is newer than this Simyard reads ({LABELS_VERSION}); upgrade it")
        return version

    @field_validator("rooms", "things", mode="before")
    @classmethod
    def _is_a_short_list(cls, labels: object) -> object:
        if not isinstance(labels, list | tuple | None):
            raise ValueError("expected a list, with `- name: ...` at the start of each label")
        if len(labels or ()) > MAX_LABELS:
            raise ValueError(f"past the limit of {MAX_LABELS:,} labels")
        return labels or ()

    @property
    def regions(self) -> tuple[Region, ...]:
        return (*(label.region("room") for label in self.rooms), *(label.region("thing") for label in self.things))


def load_labels(path: Path) -> Labels:
    """Reads a labels file. Raises SimyardError with the cause of any fault."""
    return check(Labels, read_yaml(path), str(path))


def write_labels(path: Path, labels: Labels) -> None:
    """Writes a labels file, whole or not at all. The comments of the old file are kept, at the top."""
    data = labels.model_dump(mode="json", exclude_none=True)
    body = as_yaml(data, compact=True)
    comments = comments_in(path) if path.exists() else [_HEADING]
    with in_place_when_whole(path.resolve()) as partial:  # resolved, so that a link stays a link
        partial.write_text("\n".join([*comments, body]), "utf-8")
        try:
            read_yaml(partial)
        except SimyardError as error:  # it would be too large to read again
            raise SimyardError(str(error).replace(str(partial), str(path))) from None
