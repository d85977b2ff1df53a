"""Opens the doors of a scene that has them shut, since a person on the way out would."""

from dataclasses import replace

import numpy as np

from simyard.scenes.building.doorways import opened, welded
from simyard.scenes.building.model import building_of
from simyard.scenes.geometry.shapes import Shape, joined
from simyard.scenes.model import NO_TEXTURE, Mesh, Scene


def with_doors_open(scene: Scene) -> Scene:
    """Gives a scene to measure, and not to draw. Each instance keeps its number."""
    building = building_of(scene)
    shut = [door for door in building.doors if len(door.instances) and not door.element.doorway]
    meshes, instance_meshes, transforms = list(scene.meshes), scene.instance_meshes.copy(), scene.transforms.copy()
    for door in shut:
        whole = joined([Shape(*welded(scene.world_triangles(instance))) for instance in door.instances.tolist()])
        points, kept = opened(*whole)
        used, triangles = np.unique(whole.triangles[kept], return_inverse=True)
        blank = np.zeros((int(kept.sum()), 3, 3))
        instance_meshes[door.instances] = len(meshes)
        transforms[door.instances] = np.c_[np.eye(3), points[0]]
        plain = np.full(len(blank), NO_TEXTURE)
        meshes.append(Mesh.of(points[used] - points[0], triangles.reshape(-1, 3), blank, blank[..., :2], blank, plain))
    return replace(scene, meshes=meshes, instance_meshes=instance_meshes, transforms=transforms) if shut else scene
