"""OBJ and MTL files, as exporters write them."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import NO_TEXTURE, SEE_THROUGH, SceneError

TRIANGLE = "v 0 0 0\nv 2 0 0\nv 0 0 2\nf -3 -2 -1\n"


def _load(text, materials="", **settings):
    Path("s.obj").write_text(text)
    Path("my looks.mtl").write_text(materials, "utf-8-sig")
    return load_scene(SceneConfig(usd_path="s.obj", **settings))


@pytest.mark.parametrize(
    ("lines", "path"),
    [
        ("", "/s"),
        ("g Coffee Table", "/Coffee_Table"),
        ("o Desk\ng Drawer", "/Desk/Drawer"),
        ("o Desk\ng Desk", "/Desk"),
        ("o Desk\ng default", "/Desk"),
        ("g Mesh12 Sofa Model", "/Model/Sofa/Mesh12"),
    ],
)
def test_objects_and_groups_name_their_faces(lines, path):
    assert _load(f"{lines}\n{TRIANGLE}").prim_paths == [path]


@pytest.mark.parametrize(
    ("comment", "metres"),
    [
        ("File units = inches", 0.0254),
        ("This file uses centimeters as units for non-parametric coordinates.", 0.01),
        ("UNITS: MM", 0.001),
        ("12 kitchen units, in metres", 1),
    ],
)
def test_a_header_gives_the_units(comment, metres):
    assert _load(f"# {comment}\n{TRIANGLE}").bounds[1, 0] == pytest.approx(2 * metres)


@given(st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=5))
def test_a_negative_index_counts_from_the_latest_point_and_millimetres_are_kept(starts_mm):
    starts = np.divide(starts_mm, 1000)
    text = "".join(f"g P{n}\nv {x} 0 0\nv {x + 1} 0 0\nv {x} 1 0\nf -3 -2 -1\n" for n, x in enumerate(starts))
    assert _load(text).instance_boxes[:, 0, 0] == pytest.approx(starts, abs=1e-4, rel=0)


def test_a_concave_floor_keeps_its_shape():
    corners = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)]
    scene = _load("".join(f"V\t{x} 0 {z} # a corner\n" for x, z in corners) + "f 1 2 3 \\\n 4 5 6")
    a, b, c = scene.world_triangles(0).swapaxes(0, 1)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == 3


@pytest.mark.parametrize(
    ("lines", "texture"),
    [("d 0.2", SEE_THROUGH), ("Tr 0.9", SEE_THROUGH), ("Tr 0.9\nd 1", NO_TEXTURE), ("Tr 1", NO_TEXTURE)],
)
def test_a_material_can_be_glass(lines, texture):
    scene = _load(f"mtllib my looks.mtl\nusemtl Pane\n{TRIANGLE}", f"newmtl pane\n{lines}")
    assert scene.meshes[0].textures.tolist() == [texture]


def test_a_map_has_options_a_mask_and_a_path_from_another_machine():
    Image.new("RGB", (2, 2), "red").save("oak boards.png")
    Image.new("L", (4, 4), 9).save("holes.png")
    maps = "newmtl m\nKd 0 0 0\nmap_Kd -s 2 3 1 -o 0.5 -clamp on C:\\art\\oak boards.png\nmap_d holes.png"
    scene = _load("mtllib my looks.mtl\nusemtl m\nvt 1 1\nv 0 0 0\nv 2 0 0\nv 0 0 2\nf 1/1 2/1 3/1", maps)
    (mesh,), (texture,) = scene.meshes, scene.textures
    assert (mesh.uvs[0, 0].tolist(), mesh.colours.min(), scene.warnings) == ([2.5, 3], 255, [])
    assert (texture.rgba[0, 0].tolist(), texture.wrap) == ([255, 0, 0, 9], ("clamp", "clamp"))


def test_a_scans_points_keep_their_colours():
    scene = _load("v 0 0 0 1 0 0\nv 2 0 0 0 1 0\nv 0 0 2 0 0 1\nf 1 2 3")
    assert scene.meshes[0].colours[0].tolist() == (255 * np.eye(3)).tolist()


def test_what_is_missing_is_named_and_the_rest_loads():
    scene = _load(f"mtllib gone.mtl\nusemtl oak\n{TRIANGLE}g Bad\nf 1 2 9\nl 1 2")
    assert scene.prim_paths == ["/s"]
    assert all(any(name in warning for warning in scene.warnings) for name in ("gone.mtl", "oak", "/Bad", "lines"))


@pytest.mark.parametrize(("text", "cause"), [("v 0 0 0\nv 1,5 0 0", "line 2: v has"), ("hello", "has no faces")])
def test_a_broken_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(SceneError, match=cause):
        _load(text)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_names_are_read_in_the_encoding_that_they_were_saved_in(encoding):
    name = "Küche"
    Path("s.obj").write_text(f"mtllib s.mtl\no {name}\nusemtl {name}\n{TRIANGLE}", encoding)
    Path("s.mtl").write_text(f"newmtl {name}\nKd 1 0 0\n", encoding)
    scene = load_scene(SceneConfig(usd_path="s.obj"))
    assert scene.prim_paths == ["/Küche"]
    assert scene.meshes[0].colours[0, 0].tolist() == [255, 0, 0]
