"""Reads the rooms and storeys that a stage marks with `simyard:` attributes."""

import numpy as np
from pxr import Usd

from simyard.scenes.builder import MAX_COORDINATE_M, SceneBuilder
from simyard.scenes.building.words import in_words, spaced
from simyard.scenes.model import Region, SceneError, Storey

OUTLINE, HEIGHTS, ELEVATION, NAME = "simyard:outline", "simyard:heights", "simyard:elevation", "simyard:name"


def read_regions(prim: Usd.Prim, to_world: np.ndarray, up: str, builder: SceneBuilder) -> None:
    """Adds the room or storey that the prim is, if it is one. `up` is the stage's axis, "y" or "z"."""
    if prim.HasAttribute(OUTLINE):
        outline, heights = _numbers(prim, OUTLINE), _numbers(prim, HEIGHTS)
        if outline.shape[1:] != (2,) or len(outline) < 3:
            raise SceneError(f"{prim.GetPath()}: {OUTLINE} must be a float2[] of three corners or more")
        if heights.shape != (2,) or heights[0] >= heights[1]:
            raise SceneError(f"{prim.GetPath()}: {HEIGHTS} must be a float2: the floor's height, then the ceiling's")
        floor, ceiling = (_in_the_world(outline, height, to_world, up) for height in heights)
        low, high = sorted((float(floor[:, 2].mean()), float(ceiling[:, 2].mean())))
        name = _given_name(prim) or in_words(prim.GetName())
        builder.regions.append(Region(name, "room", floor[:, :2], (low, high), id=str(prim.GetPath())))
    if prim.HasAttribute(ELEVATION):
        elevation = _numbers(prim, ELEVATION)
        if elevation.shape != ():
            raise SceneError(f"{prim.GetPath()}: {ELEVATION} must be one number")
        height = _in_the_world(np.zeros((1, 2)), float(elevation), to_world, up)[0, 2]
        builder.storeys.append(Storey(_given_name(prim) or spaced(prim.GetName()), float(height)))


def _numbers(prim: Usd.Prim, name: str) -> np.ndarray:
    try:
        numbers = np.array(prim.GetAttribute(name).Get() if prim.HasAttribute(name) else None, float)
    except (TypeError, ValueError):
        numbers = np.array(np.nan)
    if not (np.abs(numbers) < MAX_COORDINATE_M).all():
        raise SceneError(f"{prim.GetPath()}: {name} is missing, or does not hold finite numbers")
    return numbers


def _given_name(prim: Usd.Prim) -> str:
    return str(prim.GetAttribute(NAME).Get() or "").strip() if prim.HasAttribute(NAME) else ""


def _in_the_world(outline: np.ndarray, height: float, to_world: np.ndarray, up: str) -> np.ndarray:
    corners = np.insert(outline, "xyz".index(up), height, axis=1)
    return np.asarray(corners @ to_world[:3, :3].T + to_world[:3, 3])
