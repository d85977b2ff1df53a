"""Materials and the renderer, judged by the pictures."""

import numpy as np
import pytest
import trimesh
from PIL import Image
from pxr import UsdUtils
from support.scenes import ROOM, box, load, prim, sheet, write_stage

from simyard.embodied.camera import CameraConfig
from simyard.embodied.renderer import SoftwareRenderer, lens_of
from simyard.embodied.surfaces import pack_surfaces
from simyard.render.static import texels
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import SEE_THROUGH
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Pose

CAMERA = CameraConfig(width=64, height=64, fov=90).plain()
# Fills the view from the origin, anticlockwise from the bottom left.
SCREEN = [(1, 1, -1), (1, -1, -1), (1, -1, 1), (1, 1, 1)]
BINDING = 'prepend apiSchemas = ["MaterialBindingAPI"]'
UPRIGHT = [["red", "green"], ["blue", "yellow"]]


@pytest.fixture
def draw():
    return lambda scene, eye=None: SoftwareRenderer(CollisionWorld(scene)).render(CAMERA, eye or Pose(0, 0, 0))


@pytest.fixture
def picture():
    """Its top left quarter is transparent."""
    pixels = np.array([[(255, 0, 0, 0), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 0, 255)]], np.uint8)
    image = Image.fromarray(pixels.repeat(16, 0).repeat(16, 1))
    image.save("t.png")
    return image


def _quarters(frame):
    names = {(1, 0, 0): "red", (0, 1, 0): "green", (0, 0, 1): "blue", (1, 1, 0): "yellow", (1, 1, 1): "grey"}
    return [[names[tuple(rgb > rgb.max() / 2)] for rgb in row] for row in frame.rgb[16::32, 16::32]]


def _material(name, surface, *shaders):
    return prim(
        "Material",
        name,
        f"token outputs:surface.connect = </{name}/S.outputs:surface>",
        prim("Shader", "S", 'uniform token info:id = "UsdPreviewSurface"\ntoken outputs:surface', surface),
        *shaders,
    )


def _textured(surface="", rotation=0):
    material = _material(
        "M",
        f"color3f inputs:diffuseColor.connect = </M/T.outputs:rgb>\n{surface}",
        prim(
            "Shader",
            "T",
            'uniform token info:id = "UsdUVTexture"\nasset inputs:file = @t.png@',
            "float2 inputs:st.connect = </M/X.outputs:result>\nfloat3 outputs:rgb\nfloat outputs:a",
        ),
        prim(
            "Shader",
            "X",
            f'uniform token info:id = "UsdTransform2d"\nfloat inputs:rotation = {rotation}',
            "float2 inputs:in.connect = </M/R.outputs:result>\nfloat2 outputs:result",
        ),
        prim(
            "Shader",
            "R",
            'uniform token info:id = "UsdPrimvarReader_float2"\nstring inputs:varname = "st"\nfloat2 outputs:result',
        ),
    )
    return material + sheet(
        "Screen",
        SCREEN,
        'texCoord2f[] primvars:st = [(0,0), (1,0), (1,1), (0,1)] (interpolation = "vertex")',
        'texCoord2f[] primvars:mirrored = [(1,0), (0,0), (0,1), (1,1)] (interpolation = "faceVarying")',
        "rel material:binding = </M>",
        meta=BINDING,
    )


def test_a_texture_is_upright_and_uv_sets_can_be_chosen(draw, picture):
    assert load(_textured()).uv_sets == ["mirrored", "st"]
    assert _quarters(draw(load(_textured()))) == UPRIGHT
    assert _quarters(draw(load(_textured(), uv_set="mirrored"))) == [row[::-1] for row in UPRIGHT]
    assert _quarters(draw(load(_textured(), load_textures=False))) == [["grey"] * 2] * 2


def test_a_uv_transform_turns_the_texture(draw, picture):
    assert _quarters(draw(load(_textured(rotation=90)))) == [["blue", "red"], ["yellow", "green"]]


def test_a_cut_out_shows_what_is_behind_it(draw, picture):
    cut_out = "float inputs:opacity.connect = </M/T.outputs:a>\nfloat inputs:opacityThreshold = 0.5"
    frame = draw(load(_textured(cut_out) + box("Behind", (3, -9, -9), (4, 9, 9))))
    assert frame.depth[16::32, 16::32] == pytest.approx(np.array([[3, 1], [1, 1]]))


def test_a_texture_with_no_clear_texel_is_not_searched_for_holes(picture):
    picture.putalpha(128)
    picture.save("t.png")
    cut_out = "float inputs:opacity.connect = </M/T.outputs:a>\nfloat inputs:opacityThreshold = 0.5"
    assert pack_surfaces(CollisionWorld(load(_textured(cut_out)))).cutoffs.tolist() == [0]


def test_a_texture_is_read_from_inside_a_package(draw, picture, tmp_path):
    UsdUtils.CreateNewUsdzPackage(write_stage(_textured()), "s.usdz")
    (tmp_path / "t.png").unlink()
    assert _quarters(draw(load_scene(SceneConfig(usd_path="s.usdz")))) == UPRIGHT
    assert "a texture file is missing: t.png" in load(_textured()).warnings


def test_a_texture_that_is_cut_short_is_drawn_grey_and_the_next_is_not_lost(draw, picture, tmp_path):
    (tmp_path / "cut.png").write_bytes((tmp_path / "t.png").read_bytes()[:60])
    damaged = _textured().replace("t.png", "cut.png")
    assert _quarters(draw(load(damaged))) == [["grey"] * 2] * 2
    behind = damaged.replace("</M", "</N").replace('"M"', '"N"').replace('"Screen"', '"Behind"').replace("(1, ", "(2, ")
    scene = load(behind + _textured())
    assert (_quarters(draw(scene)), len(scene.textures)) == (UPRIGHT, 1)
    assert scene.warnings == ["a texture file is damaged, too large or in an unsupported format: cut.png"]


@pytest.mark.parametrize("suffix", ["glb", "obj"])
def test_gltf_and_obj_textures_are_upright(draw, picture, suffix, tmp_path):
    visual = trimesh.visual.TextureVisuals([(0, 0), (1, 0), (1, 1), (0, 1)], image=picture.convert("RGB"))
    mesh = trimesh.Trimesh([(x, z, -y) for x, y, z in SCREEN], [(0, 1, 2), (0, 2, 3)], visual=visual)
    mesh.export(tmp_path / f"s.{suffix}")
    assert _quarters(draw(load_scene(SceneConfig(usd_path=f"s.{suffix}")))) == UPRIGHT


def test_subsets_have_materials_of_their_own(draw):
    colours = {"Red": (1, 0, 0), "Blue": (0, 0, 1)}
    materials = "".join(_material(name, f"color3f inputs:diffuseColor = {rgb}") for name, rgb in colours.items())
    subset = 'uniform token familyName = "materialBind"\nint[] indices = [1]\nrel material:binding = </Blue>'
    mesh = prim(
        "Mesh",
        "Screen",
        f"point3f[] points = {[*SCREEN, (1, 0, -1), (1, 0, 1)]}\nint[] faceVertexCounts = [4, 4]",
        "int[] faceVertexIndices = [0,4,5,3, 4,1,2,5]\nrel material:binding = </Red>",
        prim("GeomSubset", "Right", subset, meta=BINDING),
        meta=BINDING,
    )
    assert _quarters(draw(load(materials + mesh))) == [["red", "blue"]] * 2


@pytest.mark.parametrize(
    ("eye", "path", "depth"),
    [
        (Pose(2, 1, 1), "/PartitionWall", 3),
        (Pose(2, 1, 1, yaw=90), "/NorthWall", 5),
        (Pose(8, 1, 1, yaw=180), "/RedBox", 2.1),
        (Pose(2, 1, 1, pitch=-89), "/Floor", 1),
    ],
)
def test_depth_and_prim_ids_follow_the_coordinate_conventions(draw, eye, path, depth):
    scene = load(ROOM)
    frame = draw(scene, eye)
    assert scene.prim_paths[frame.prim_ids[32, 32]] == path
    assert frame.depth[32, 32] == pytest.approx(depth, abs=0.01)


def test_empty_sky_has_no_prim_and_no_depth(draw):
    frame = draw(load(ROOM), Pose(2, 3, 5, pitch=80))
    assert (frame.prim_ids == -1).all() and np.isinf(frame.depth).all()


@pytest.mark.parametrize(("width", "height"), [(160, 120), (32, 24)])
def test_skipping_what_is_hidden_gives_what_a_ray_for_each_pixel_gives(width, height):
    space, rng = CollisionWorld(load_scene(SceneConfig())), np.random.default_rng(0)
    renderer, camera = SoftwareRenderer(space), CameraConfig(width=width, height=height, near=0.001)
    rows, columns = np.indices((height, width))
    pixels, agreed = np.stack([columns + 0.5, rows + 0.5, np.ones_like(rows)], axis=-1), []
    for _ in range(20):
        eye = Pose(*rng.uniform((1, 1, 1, -180, -60), (9, 7, 5, 180, 60)))
        hits = space.cast(eye.feet, pixels @ lens_of(camera, eye).rays.T)
        is_glass = np.isin(hits.instances, _glazed(space.scene))
        agreed.append(np.isclose(renderer.render(camera, eye).depth, hits.distances, rtol=1e-3)[~is_glass])
    assert np.concatenate(agreed).mean() > 0.9995


def _glazed(scene):
    """The instances that stop a ray where the picture shows what is behind: glass, and cut-outs such as books."""
    clear = [SEE_THROUGH, *(n for n, texture in enumerate(scene.textures) if texture.alpha_cutoff)]
    return [n for n, mesh in enumerate(scene.instance_meshes) if np.isin(scene.meshes[mesh].textures, clear).any()]


@pytest.mark.parametrize("wrap", [texels.REPEAT, texels.MIRROR, texels.CLAMP, texels.BLACK])
def test_eight_pixels_at_once_sample_a_texture_as_one_at_a_time_does(wrap, picture):
    noise = np.random.default_rng(0).integers(0, 256, (8, 4, 3), np.uint8)
    Image.fromarray(noise).save("t.png")
    tiled = _textured().replace("[(0,0), (1,0), (1,1), (0,1)]", "[(-1,-1), (2,-1), (2,2), (-1,2)]")
    renderer = SoftwareRenderer(CollisionWorld(load(tiled)))
    surfaces = renderer._surfaces = renderer._surfaces._replace(wraps=np.array([[wrap, wrap]]))
    drawn = renderer.render(CAMERA, Pose(0, 0, 0)).rgb
    surfaces.texels[:], plain = -1 % 2**32, surfaces._replace(texels=surfaces.texels.copy())
    light, places = renderer.render(CAMERA, Pose(0, 0, 0)).rgb / 255, (np.arange(64) + 0.5) / 64 * 3 - 1
    samples = np.array([[texels.sample(plain, 0, 0, u, v) for u in places] for v in places[::-1]])
    assert np.abs(drawn - (samples[..., None] >> np.array([0, 32, 16]) & 255) * light).max() < 2.5


def test_a_picture_may_be_any_width():
    renderer, eye = SoftwareRenderer(CollisionWorld(load(ROOM))), Pose(2, 1, 1, yaw=30)
    odd, wide = (renderer.render(CameraConfig(width=width, height=37).plain(), eye) for width in (50, 64))
    assert np.array_equal(odd.prim_ids, wide.prim_ids[:, 7:-7])
    assert np.abs(odd.rgb.astype(int) - wide.rgb[:, 7:-7]).max() <= 1


def test_the_kernels_keep_their_released_import_paths():
    from simyard.render.static.texels import sample

    assert sample is texels.sample
