"""Other people's stages, with OpenUSD's own transforms as the judge."""

import numpy as np
import pytest
from pxr import Usd, UsdGeom

from simyard.scenes.config import SceneConfig
from simyard.scenes.load import USD_SUFFIXES, load_scene
from simyard.scenes.model import SceneError


def _mesh_bounds(path):
    """None for a stage that has anything but plain meshes."""
    stage = Usd.Stage.Open(str(path))
    time = Usd.TimeCode(stage.GetStartTimeCode()) if stage.HasAuthoredTimeCodeRange() else Usd.TimeCode.EarliestTime()
    transforms, corners = UsdGeom.XformCache(time), []
    for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
        if prim.IsA(UsdGeom.PointInstancer) or (prim.IsA(UsdGeom.Gprim) and not prim.IsA(UsdGeom.Mesh)):
            return None
        mesh = UsdGeom.Mesh(prim)
        if not mesh or np.ndim(mesh.GetPointsAttr().Get(time)) != 2:  # some samples have points of a wrong type
            continue
        if mesh.ComputeVisibility(time) != "invisible" and mesh.ComputePurpose() in ("default", "render"):
            matrix = np.array(transforms.GetLocalToWorldTransform(prim))
            points = np.array(mesh.GetPointsAttr().Get(time)) @ matrix[:3, :3] + matrix[3, :3]
            corners += [points.min(axis=0), points.max(axis=0)]
    corners = np.array(corners) * UsdGeom.GetStageMetersPerUnit(stage)
    if UsdGeom.GetStageUpAxis(stage) != "Z":
        corners = corners[:, [0, 2, 1]] * (1, -1, 1)
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def test_kibo_loads_whole(shared_data):
    scene = load_scene(SceneConfig(usd_path=str(shared_data / "twin/kibo/kibo.usdc")))
    assert (scene.triangle_count, scene.warnings) == (16_976, []) and scene.textures


@pytest.mark.slow
def test_every_stage_loads_with_true_bounds_or_is_refused_with_its_cause(shared_data):
    compared, refused = 0, []
    for path in sorted(file for file in (shared_data / "twin").rglob("*") if file.suffix in USD_SUFFIXES):
        try:
            scene = load_scene(SceneConfig(usd_path=str(path), load_textures=False))
        except SceneError as error:
            refused.append(str(error))
            continue
        if len(scene.transforms) and (expected := _mesh_bounds(path)) is not None:
            assert scene.bounds == pytest.approx(expected, abs=1e-4), path
            compared += 1
    assert compared > 40
    assert all("framesPerSecond" in cause for cause in refused), refused
