"""The fast camera, judged against MuJoCo's own pictures and rays."""

import json
import subprocess
import sys
from dataclasses import dataclass

import av
import mujoco
import numpy as np
import pytest
from support.robot import needs_gl

from simyard.physics.cameras.fast.renderer import FastRenderer
from simyard.physics.cameras.opengl.renderer import GlRenderer
from simyard.physics.snapshot import SensorSnapshot
from simyard.robot import RobotConfig
from simyard.robot.episode import camera_choice
from simyard.robot.policies import load_policy
from simyard.robot.specs.observations import CAMERAS
from simyard.runs import open_run

FRONT, SIZE = "agentview_image", 100
SCENE = """
<mujoco>
  <statistic extent="2"/>
  <visual><quality offsamples="0"/></visual>
  <default><geom group="1"/></default>
  <asset>
    <texture type="skybox" builtin="gradient" rgb1=".2 .4 .9" rgb2=".9 .9 .6" width="32" height="32"/>
    <texture name="tiles" type="2d" builtin="checker" rgb1="1 .8 .6" rgb2=".3 .4 .5" width="64" height="32"/>
    <texture name="cube" type="cube" builtin="checker" rgb1="1 .2 .2" rgb2="1 1 1" width="32" height="32"/>
    <material name="floor" texture="tiles" texrepeat="2 1" texuniform="true" reflectance="{reflectance}"/>
    <material name="cube" texture="cube"/>
    <material name="glowing" rgba=".2 .9 .3 1" emission=".4" specular="1" shininess=".2"/>
    <mesh name="wedge" vertex="0 0 0  .4 0 0  0 .3 0  0 0 .5"/>
  </asset>
  <worldbody>
    <light pos="1 -1 3" dir="-.4 .4 -1" directional="{directional}" castshadow="{shadows}" cutoff="60" exponent="5"/>
    <camera name="agentview" pos="0 -2 1" xyaxes="1 0 0 0 .3 1" fovy="55"/>
    <camera name="robot0_eye_in_hand" pos=".3 -.2 1.3" fovy="75"/>
    <geom name="floor" type="plane" size="1.5 1.5 .1" material="floor"/>
    <geom type="cylinder" size=".12 .3" pos="-.6 .3 .3" material="glowing"/>
    <geom type="capsule" size=".08 .2" pos=".6 -.3 .3" euler="0 50 0" rgba=".9 .5 .1 1"/>
    <geom type="ellipsoid" size=".1 .15 .25" pos=".6 .5 .3" rgba=".5 .2 .9 1"/>
    <geom type="mesh" mesh="wedge" pos="-.7 -.6 0"/>
    <site type="sphere" size=".25" pos="-.1 -.6 .4" rgba="0 .5 1 {alpha}"/>
    <body pos="0 0 .45" euler="10 20 30">
      <freejoint/>
      <geom type="box" size=".2 .15 .2" material="cube"/>
    </body>
  </worldbody>
</mujoco>
"""
PLAIN = {"reflectance": 0, "directional": "false", "shadows": "false", "alpha": 0}

WITHOUT_GL = """
import ctypes.util, re, sys

GL = "EGL|libGL|OpenGL|OSMesa"
def refuse_gl(event, arguments):
    if event == "ctypes.dlopen" and re.search(GL, str(arguments[0])):
        raise OSError("no such library")
sys.addaudithook(refuse_gl)
ctypes.util.find_library = lambda name: None

from simyard.cli import app
try:
    app()
finally:
    assert not re.findall(GL, open("/proc/self/maps").read())
"""


@dataclass(frozen=True)
class Texels:
    content: bytes
    width: int

    def texels(self):
        return np.frombuffer(self.content, np.uint8).reshape(-1, self.width, 3)


def _load(**changes):
    model = mujoco.MjModel.from_xml_string(SCENE.format(**PLAIN | changes))
    contents = np.split(model.tex_data, model.tex_adr[1:])
    return model, [Texels(each.tobytes(), int(width)) for each, width in zip(contents, model.tex_width, strict=True)]


def _moment(model, x=0.0):
    data = mujoco.MjData(model)
    data.qpos[0] = x
    mujoco.mj_forward(model, data)
    arrays = SensorSnapshot.of(model, data).arrays | {"geom_xpos": data.geom_xpos, "geom_xmat": data.geom_xmat}
    return SensorSnapshot(arrays, model.site_rgba.copy()), data


def _pictures(kind, **changes):
    model, textures = _load(**changes)
    cameras = kind(model, textures, size=SIZE)
    pictures = np.array(list(cameras.draw(_moment(model)[0], CAMERAS).values()), int)
    cameras.close()
    return pictures


@needs_gl
@pytest.mark.parametrize("directional", ["true", "false"])
def test_shapes_textures_lights_and_sky_look_as_mujoco_draws_them(directional):
    errors = np.abs(_pictures(FastRenderer, directional=directional) - _pictures(GlRenderer, directional=directional))
    assert errors.mean() < 1.5


@needs_gl
@pytest.mark.parametrize(
    "effect",
    [{"shadows": "true"}, {"shadows": "true", "directional": "true"}, {"reflectance": 0.4}, {"alpha": 0.4}],
    ids=str,
)
def test_shadows_mirrors_and_glass_change_the_picture_as_in_mujoco(effect):
    without = {"directional": effect.get("directional", "false")}
    ours, theirs = (_pictures(kind, **effect) - _pictures(kind, **without) for kind in (FastRenderer, GlRenderer))
    assert np.abs(ours - theirs).mean() < np.abs(theirs).mean() / 4


def test_depth_and_masks_are_what_mujocos_rays_meet():
    model, textures = _load()
    cameras, (snapshot, data) = FastRenderer(model, textures, size=SIZE), _moment(model)
    cameras.draw(snapshot, CAMERAS)
    drawn, hit, agreed = cameras.depth_and_masks(CAMERAS), np.zeros(1, np.int32), []
    for row, column in np.ndindex(SIZE // 2, SIZE // 2):
        x, y = (np.array([2 * column, 2 * row]) + 0.5 - SIZE / 2) / (SIZE / 2) * np.tan(np.radians(55 / 2))
        depth = mujoco.mj_ray(
            model, data, data.cam_xpos[0], data.cam_xmat[0].reshape(3, 3) @ (x, y, -1), None, 1, -1, hit
        )
        own_depth, geom = (drawn[f"agentview_{kind}"][2 * row, 2 * column] for kind in ("depth", "mask"))
        agreed.append(geom == hit[0] and own_depth == pytest.approx(depth if depth > 0 else np.inf, abs=0.01))
    assert np.mean(agreed) > 0.99 and set(np.unique(drawn["agentview_mask"])) == set(range(-1, model.ngeom))


def test_keeping_what_is_at_rest_changes_no_pixel():
    model, textures = _load(reflectance=0.3, alpha=0.5)
    cameras = FastRenderer(model, textures, size=SIZE)
    for step, x in enumerate([0] * 7 + [0.1, 0.2, 0.3] + [0.4] * 7 + [0]):
        model.site_rgba[0, 3] = 1 if step > 14 else 0.5
        snapshot = _moment(model, x)[0]
        assert np.array_equal(
            cameras.draw(snapshot, CAMERAS)[FRONT],
            FastRenderer(model, textures, size=SIZE).draw(snapshot, CAMERAS)[FRONT],
        )
    assert 0 < cameras._views["agentview"]._is_kept.sum() < model.ngeom + model.nsite


def test_edits_to_the_models_lights_and_materials_show():
    model, textures = _load()
    cameras, snapshot = FastRenderer(model, textures, size=SIZE), _moment(model)[0]
    before = cameras.draw(snapshot, CAMERAS)[FRONT]
    model.light_diffuse[:] = 0
    darker = cameras.draw(snapshot, CAMERAS)[FRONT]
    model.mat("floor").rgba[0] = 0
    assert (
        cameras.draw(snapshot, CAMERAS)[FRONT][..., 0].mean() + 10 < darker[..., 0].mean() < before[..., 0].mean() - 10
    )


def test_scenes_share_their_meshes_and_textures():
    first, second = (FastRenderer(*_load(alpha=alpha), size=8)._source.scene for alpha in (0, 1))
    assert first.meshes[:-1] == second.meshes[:-1] and first.textures == second.textures


@pytest.mark.parametrize(
    ("settings", "looks", "has_opengl", "is_fast"),
    [
        ({"video": True}, False, False, True),
        ({"planner": {}}, False, False, True),
        ({"video": True, "blind": True}, True, False, True),
        ({"video": True}, True, False, False),
        ({"planner": {}}, True, False, False),
        ({"video": True}, False, True, False),
        ({}, False, False, False),
    ],
)
def test_the_camera_is_never_swapped_under_a_policy_that_looks(settings, looks, has_opengl, is_fast, monkeypatch):
    monkeypatch.setattr(camera_choice, "has_opengl", lambda: has_opengl)
    policy = load_policy("mock", {})
    policy.uses_images = looks
    assert camera_choice.with_usable_camera(RobotConfig(**settings), policy).fast_camera == is_fast


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_video_needs_no_opengl_and_its_record_names_the_camera(monkeypatch):
    monkeypatch.delenv("MUJOCO_GL", raising=False)
    job = ["robot", "run", "--suite", "libero_90", "--task", "20", "--max-steps", "8", "--video", "--json"]
    done = subprocess.run([sys.executable, "-c", WITHOUT_GL, *job], capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    run = open_run(json.loads(done.stdout)["run_dir"])
    assert run.config()["fast_camera"] and "rasteriser" in run.manifest.details["preprocessing"]["renderer"]
    with av.open(next(run.path.rglob("*.mp4"))) as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert len(frames) == 9 and frames[0].std() > 30 and np.abs(frames[0].astype(int) - frames[-1]).mean() > 1
