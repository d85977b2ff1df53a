"""The `scene` section of a twin config."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from simyard.config.settings import Settings, any_case

BUILT_IN = "builtin:"
FLAT = f"{BUILT_IN}flat"
FIRST_FLAT = f"{FLAT}-0.1.0"  # as that release furnished it, for the records that were made in it
BUILDING = f"{BUILT_IN}building:"  # followed by a seed
MAX_LINKED_FILES = 100


class SceneConfig(Settings):
    """Which file to load, and what to take from it."""

    usd_path: str = Field(FLAT, min_length=1)
    linked: tuple[str, ...] = Field((), max_length=MAX_LINKED_FILES)  # more IFC files of the same building
    exclude_prims: tuple[str, ...] = ()
    labels: str | None = None
    up_axis: Annotated[Literal["y", "z"] | None, any_case] = None
    scale: float | None = Field(None, gt=0, le=1e6)  # metres for each of the file's units
    uv_set: str = "auto"
    load_textures: bool = True
    variants: dict[str, dict[str, str]] = Field(default_factory=dict)
    max_triangles: int = Field(10_000_000, ge=1, le=500_000_000)
    max_instances: int = Field(1_000_000, ge=1, le=500_000_000)

    @field_validator("linked", "exclude_prims", mode="before")
    @classmethod
    def _one_path_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value
