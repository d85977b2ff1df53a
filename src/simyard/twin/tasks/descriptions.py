"""Finds the things that fit a description, from the scene's own colours, boxes and rooms."""

import numpy as np

from simyard.embodied.language.colours import COLOURS, Colour, colour_shares
from simyard.embodied.language.description import Description
from simyard.scenes.building.lookup import known_names, rooms_named, things_named
from simyard.scenes.building.model import building_of
from simyard.scenes.building.names import suggest_name
from simyard.scenes.building.things import Thing
from simyard.scenes.geometry.sampling import even_samples
from simyard.scenes.geometry.shading import unit
from simyard.scenes.model import SEE_THROUGH, Scene, SceneError
from simyard.spatial.collision_world import CollisionWorld

MIN_COLOUR_SHARE = 1 / 3  # of a thing's surface; a chair with a red seat and back is a red chair
COLOUR_SAMPLES = 1024
UNDERSIDE_Z = -0.7  # a face whose normal points further down is not seen
OPEN_M = 1.0  # nor is one with less free space before it
ABOVE_M = 0.05
OVER_FURNITURE_M = 1.5  # what parts two things at this height above the lower one's foot is a wall


def things_described(space: CollisionWorld, description: Description) -> list[Thing]:
    """Finds the things that fit. Raises SceneError, with the part that none of them has, if there are none."""
    scene = space.scene
    things = _named(scene, description.thing)
    lacks = f"task.goal: no {description.thing}"
    if description.room:
        if not (rooms := rooms_named(scene, description.room)):
            known = [room.name for room in building_of(scene).rooms]
            raise SceneError(
                f"task.goal: the scene has no room {description.room}; {suggest_name(description.room, known)}"
            )
        regions = [region for room in rooms for region in room.regions]
        things = [
            thing
            for thing in things
            if any(room in rooms for room in building_of(scene).rooms_of(thing))
            or any(region.contains(thing.box.mean(axis=0)) for region in regions)
        ]
        if not things:
            raise SceneError(f"{lacks} is in the {description.room}")
        lacks += f" in the {description.room}"
    if description.near:
        others = _named(scene, description.near)
        things = [thing for thing in things if any(is_near(space, thing, own, description.near_m) for own in others)]
        if not things:
            raise SceneError(f"{lacks} is within {description.near_m:g} m of a {description.near}")
        lacks += f" by a {description.near}"
    if description.colour:
        shares = {thing: colours_of(space, thing) for thing in things}
        things = [thing for thing in things if shares[thing][description.colour] >= MIN_COLOUR_SHARE]
        if not things:
            found = sorted({max(own, key=own.__getitem__) for own in shares.values() if any(own.values())})
            there = f"those there are {', '.join(found)}" if found else "a labelled region has no colour"
            raise SceneError(f"{lacks} is {description.colour}; {there}")
    return things


def gap_m(one: Thing, other: Thing) -> float:
    """Measures the gap between two things' boxes."""
    return float(np.linalg.norm(np.maximum(one.box[0] - other.box[1], other.box[0] - one.box[1]).clip(0)))


def is_near(space: CollisionWorld, one: Thing, other: Thing, within_m: float) -> bool:
    """True for two things that are this close, with no wall or floor between them."""
    if one is other or gap_m(one, other) > within_m:
        return False
    building = building_of(space.scene)
    rooms, other_rooms = set(building.rooms_of(one)), set(building.rooms_of(other))
    if rooms & other_rooms:
        return True
    ends = np.array([one.box.mean(axis=0), other.box.mean(axis=0)])
    tops = np.array([one.box[1, 2], other.box[1, 2]]) + ABOVE_M
    ends[:, 2] = np.maximum(tops, min(one.box[0, 2], other.box[0, 2]) + OVER_FURNITURE_M)
    hits = space.cast(ends[:1], ends[1:] - ends[:1], 1.0)
    return bool(hits.distances[0] >= 1 or hits.instances[0] in (*one.instances, *other.instances))


def colours_of(space: CollisionWorld, thing: Thing) -> dict[Colour, float]:
    """Measures the share of a thing's surface that has each colour, unlit. Glass and hidden faces are left out."""
    parts = [_sampled_colours(space, instance) for instance in thing.instances.tolist()]
    weights = np.concatenate([np.zeros(0), *(areas for _, areas in parts)])
    if not weights.sum():
        return dict.fromkeys(COLOURS, 0.0)
    return colour_shares(np.concatenate([rgb for rgb, _ in parts]), weights)


def _named(scene: Scene, name: str) -> list[Thing]:
    if not (things := [thing for thing in things_named(scene, name) if thing.has_shape]):
        if rooms_named(scene, name):
            raise SceneError(f"task.goal: {name} is a room, and not a thing; a description gives it as `room`")
        raise SceneError(f"task.goal: the scene has no thing {name}; {suggest_name(name, known_names(scene))}")
    return things


def _sampled_colours(space: CollisionWorld, instance: int) -> tuple[np.ndarray, np.ndarray]:
    """Gives colours from all over one instance, and the area that each stands for."""
    scene = space.scene
    mesh = scene.meshes[scene.instance_meshes[instance]]
    corners = scene.world_triangles(instance)
    a, b, c = corners.transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    areas = np.linalg.norm(normals, axis=1)
    totals = np.cumsum(areas * (mesh.textures != SEE_THROUGH))
    triangles, depth, across = even_samples(totals, COLOUR_SAMPLES)
    blend = np.stack([1 - depth, depth * (1 - across), depth * across], axis=1)
    rgb = (blend * mesh.colours[triangles]).sum(axis=1)
    points, ways = (blend * corners[triangles]).sum(axis=1), unit(normals[triangles])
    is_seen = np.zeros(COLOUR_SAMPLES, bool)
    for way in (ways, -ways):  # files do not agree on which side of a face is its front
        is_seen |= (way[:, 2] >= UNDERSIDE_Z) & (space.cast(points + 1e-3 * way, way, OPEN_M).instances < 0)
    uvs = (blend * mesh.uvs[triangles]).sum(axis=1) % 1
    for texture in np.unique(mesh.textures[triangles]).tolist():
        if texture >= 0:
            rgba, is_own = scene.textures[texture].rgba, mesh.textures[triangles] == texture
            rows = ((1 - uvs[is_own, 1]) * (rgba.shape[0] - 1)).round().astype(int)
            texels = rgba[rows, (uvs[is_own, 0] * (rgba.shape[1] - 1)).round().astype(int)] / 255
            rgb[is_own] *= texels[:, :3]
            is_seen[is_own] &= texels[:, 3] >= scene.textures[texture].alpha_cutoff
    return rgb.round(), is_seen * totals[-1] / COLOUR_SAMPLES
