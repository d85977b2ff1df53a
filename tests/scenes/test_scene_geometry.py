import codecs
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from pxr import Sdf, UsdUtils
from support.scenes import ROOM, load, moved, prim, sheet, write_stage

from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import SceneError

CUBE = prim("Cube", "C")
SQUARE = "point3f[] points = [(0,0,0), (1,0,0), (1,1,0), (0,1,0)]"


def _area(scene):
    a, b, c = np.concatenate([scene.world_triangles(n) for n in range(len(scene.transforms))]).transpose(1, 0, 2)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2


def _open(path, **settings):
    return load_scene(SceneConfig(usd_path=str(path), **settings))


@pytest.mark.parametrize(
    ("header", "centre"),
    [('metersPerUnit = 0.5\nupAxis = "Z"', (50, 100, 150)), ("", (1, -3, 2)), ("metersPerUnit = 1", (100, -300, 200))],
)
def test_a_stage_becomes_metres_with_z_up(header, centre):
    assert load(prim("Cube", "C", moved(100, 200, 300)), header).bounds.mean(axis=0) == pytest.approx(centre)


@pytest.mark.parametrize(
    ("kind", "lines", "size"),
    [
        ("Cube", ["double size = 3"], (3, 3, 3)),
        ("Sphere", ["double radius = 2", "float3[] extent = [(9,9,9), (0,0,0)]"], (4, 4, 4)),
        ("Cylinder", ["double height = 5", 'uniform token axis = "X"'], (5, 2, 2)),
        ("Cylinder_1", ["double radiusTop = 2", "double radiusBottom = 1"], (4, 4, 2)),
        ("Cone", ["double height = 5", 'uniform token axis = "Y"'], (2, 5, 2)),
        ("Capsule", [], (1, 1, 2)),
        ("Capsule_1", [], (1, 1, 2)),
        ("Plane", ["double width = 3", "double length = 5"], (3, 5, 0)),
        ("Points", ["point3f[] points = [(0,0,0), (4,0,0)]", "float[] widths = [1, 1]"], (5, 1, 1)),
        (
            "BasisCurves",
            [
                'uniform token type = "linear"\nint[] curveVertexCounts = [2]',
                "point3f[] points = [(0,0,0), (4,0,0)]\nfloat[] widths = [0.01, 0.01]",
            ],
            (4, 0.01, 0.01),
        ),
        (
            "NurbsCurves",
            [
                "int[] curveVertexCounts = [2]\nint[] order = [2]\ndouble[] knots = [0,0,1,1]",
                "double2[] ranges = [(0,1)]\npoint3f[] points = [(0,0,0), (4,0,0)]\nfloat[] widths = [0.01, 0.01]",
            ],
            (4, 0.01, 0.01),
        ),
        (
            "NurbsPatch",
            [
                "int uVertexCount = 2\nint vVertexCount = 2\nint uOrder = 2\nint vOrder = 2",
                "double[] uKnots = [0,0,1,1]\ndouble[] vKnots = [0,0,1,1]\ndouble2 uRange = (0,1)",
                "double2 vRange = (0,1)\npoint3f[] points = [(0,0,0), (2,0,0), (0,3,0), (2,3,0)]",
            ],
            (2, 3, 0),
        ),
        (
            "TetMesh",
            ["point3f[] points = [(0,0,0), (1,0,0), (0,2,0), (0,0,3)]", "int4[] tetVertexIndices = [(0,1,2,3)]"],
            (1, 2, 3),
        ),
    ],
)
def test_each_gprim_has_its_true_size(kind, lines, size):
    assert np.ptp(load(prim(kind, "Thing", *lines)).bounds, axis=0) == pytest.approx(size, abs=0.02)


@given(st.lists(st.integers(1, 9), min_size=4, max_size=12))
def test_a_concave_face_keeps_its_area(radii):
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    corners = np.c_[radii * np.cos(angles), np.zeros(len(radii)), radii * np.sin(angles)].round(6).tolist()
    exact = np.dot(radii, np.roll(radii, 1)) * np.sin(angles[1]) / 2
    # A name for each example, because OpenUSD keeps open layers by their path.
    path = write_stage(sheet("Star", corners), name=f"star{''.join(map(str, radii))}.usda")
    assert _area(_open(path)) == pytest.approx(exact, rel=1e-4)


def test_native_instances_share_one_mesh():
    shared = 'class Xform "Shape"\n{\n' + CUBE + "}\n"
    meta = "instanceable = true\nreferences = </Shape>"
    scene = load(shared + "".join(prim("Xform", f"I{n}", moved(10 * n, 0, 0), meta=meta) for n in range(3)))
    assert (len(scene.meshes), scene.prim_paths, scene.triangle_count) == (1, ["/I0/C", "/I1/C", "/I2/C"], 36)
    assert scene.bounds[:, 0] == pytest.approx((-1, 21))


def test_point_instances_are_placed_scaled_and_masked():
    scene = load(
        prim(
            "PointInstancer",
            "Many",
            moved(0, 0, 100),
            "rel prototypes = [</Many/C>]\nint[] protoIndices = [0, 0, 0]\nint64[] invisibleIds = [2]",
            "point3f[] positions = [(5,0,0), (10,0,0), (99,0,0)]\nfloat3[] scales = [(1,1,1), (2,2,2), (1,1,1)]",
            CUBE,
        )
    )
    assert scene.bounds.tolist() == [[4, -2, 98], [12, 2, 102]]


def test_only_visible_render_geometry_is_drawn():
    hidden = {"Hidden": 'token visibility = "invisible"', "Guide": 'uniform token purpose = "guide"'}
    hidden |= {"Proxy": 'uniform token purpose = "proxy"', "Excluded": ""}
    body = "".join(prim("Xform", name, line, CUBE) for name, line in hidden.items())
    body += prim("Xform", "Off", CUBE, meta="active = false")
    body += prim("Xform", "Final", 'uniform token purpose = "render"', CUBE)
    assert load(body, exclude_prims=["/Excluded"]).prim_paths == ["/Final/C"]


def test_payloads_load_and_variants_can_be_chosen():
    write_stage(prim("Xform", "Part", CUBE), 'defaultPrim = "Part"', "part.usda")
    variants = (
        f'variantSet "kind" = {{\n"loaded" (payload = @part.usda@) {{\n}}\n"ball" {{\n{prim("Sphere", "S")}}}\n}}'
    )
    body = prim("Xform", "Thing", variants, meta='variants = {string kind = "loaded"}\nprepend variantSets = "kind"')
    assert load(body).prim_paths == ["/Thing/C"]
    assert load(body, variants={"/Thing": {"kind": "ball"}}).prim_paths == ["/Thing/S"]
    with pytest.raises(SceneError, match="did you mean ball"):
        load(body, variants={"/Thing": {"kind": "bal"}})


def test_each_usd_container_gives_the_same_scene():
    path = Path(write_stage(ROOM))
    for name in ("s.usdc", "s.usd"):
        Sdf.Layer.FindOrOpen(str(path)).Export(name)
    UsdUtils.CreateNewUsdzPackage(str(path), "s.usdz")
    Path("saved.USDA").write_bytes(codecs.BOM_UTF8 + b"\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    for name in ("s.usdc", "s.usd", "s.usdz", "saved.USDA"):
        assert _open(name).bounds == pytest.approx(np.array([[-0.2, -0.2, -0.1], [10.2, 6.2, 3]])), name


@pytest.mark.parametrize("suffix", ["glb", "gltf", "obj"])
def test_gltf_and_obj_are_metres_with_y_up(suffix):
    source = trimesh.Scene()
    source.add_geometry(trimesh.creation.box(bounds=[(0, 0, 0), (1, 2, 3)]), node_name="Crate", geom_name="Crate")
    if suffix == "gltf":
        Path("s.gltf").write_bytes(source.export(file_type="gltf", embed_buffers=True)["model.gltf"])
    else:
        source.export(f"s.{suffix}")
    scene = _open(f"s.{suffix}")
    assert (scene.bounds.tolist(), scene.prim_paths) == ([[0, -3, 0], [1, 0, 2]], ["/Crate"])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_an_obj_file_may_have_a_bom_and_any_line_ending(ending):
    Path("s.obj").write_text(ending.join(["v 0 0 0", "v 1 0 0", "v 0 2 0", "f 1 2 3"]), "utf-8-sig")
    assert _open("s.obj").bounds.tolist() == [[0, 0, 0], [1, 0, 2]]


@pytest.mark.parametrize(
    "broken",
    [
        prim("Mesh", "Bad", SQUARE, "int[] faceVertexCounts = [3]\nint[] faceVertexIndices = [0,1,9]"),
        prim("Mesh", "Bad", SQUARE, "int[] faceVertexCounts = [9]\nint[] faceVertexIndices = [0,1,2]"),
        sheet("Bad", [(0, 0, 0), (1, 0, 0), (0, float("nan"), 0)]),
        prim("Volume", "Bad"),
        prim("Xform", "Thing", meta="references = @Bad.usda@"),
    ],
)
def test_what_cannot_be_drawn_is_a_warning_and_the_rest_loads(broken):
    scene = load(CUBE + broken)
    assert scene.prim_paths == ["/C"] and any("Bad" in warning for warning in scene.warnings)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("s.usda", None, "not found"),
        ("s.usda", b"", "empty"),
        ("s.usda", b'#usda 1.0\ndef Cube "C" {', "not a readable USD file"),
        ("s.usdc", b"PXR-USDC" + bytes(40), "not a readable USD file"),
        ("s.usdz", b"PK" + bytes(40), "not a readable USD file"),
        ("s.usd", b"version https://git-lfs", "not a USD file"),
        ("s.glb", b"glTF" + bytes(9), "not a readable glTF"),
        ("s.fbx", b"x", "unsupported kind"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(name, content, cause):
    if content is not None:
        Path(name).write_bytes(content)
    with pytest.raises(SceneError, match=f"{name}: .*{cause}"):
        _open(name)


def test_a_scene_past_a_limit_is_refused_before_it_is_expanded():
    with pytest.raises(SceneError, match="limit of 20 distinct triangles"):
        load(ROOM, max_triangles=20)
    body = f'class Xform "L0"\n{{\n{CUBE}}}\n'
    for level in range(1, 13):
        meta = f"instanceable = true\nreferences = </L{level - 1}>"
        body += prim("Xform", f"L{level}", *(prim("Xform", f"I{n}", meta=meta) for n in range(10)))
    with pytest.raises(SceneError, match="limit of 1,000,000 prims or instances"):
        _open(write_stage(body, name="trillion.usda"))
