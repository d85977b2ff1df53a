"""Habitat's scans and scene instances, in small files that are written as habitat-sim reads them."""

import json

import numpy as np
import pytest
import trimesh
from PIL import Image

from simyard.errors import SimyardError
from simyard.scenes.building.model import building_of
from simyard.scenes.config import SceneConfig
from simyard.scenes.files import files_of
from simyard.scenes.load import load_scene

# With Z up, as the data sets' scans are.
FLOOR, CHAIR, TV = [[0, 0, -0.1], [4, 3, 0]], [[1, 1, 0.05], [1.5, 1.5, 0.9]], [[3, 2, 1], [3.8, 2.1, 1.5]]
BOXES = [trimesh.creation.box(bounds=bounds) for bounds in (FLOOR, CHAIR, TV)]
COLOURS = [(0x10, 0x80, 0x20), (0xC8, 0x32, 0x64), (0x40, 0x40, 0xF0)]
HM3D_LIST = 'HM3D Semantic Annotations\n1,108020,"floor",2\n2,C83264,"chair",2\n3,4040F0,"tv",2\n4,FFFFFF,"a, b",2\n'
HOUSE = """ASCII 1.1
R 0 0 0 0 b  2 1 0  0 0 0 4 3 2.5  2.5 0 0 0 0
R 1 0 0 0 Z  2 1 0  9 9 0 10 10 2.5  2.5 0 0 0 0
C 0 4 floor 2 floor 0 0 0 0 0
C 1 9 dining#chair 3 chair 0 0 0 0 0
C 2 7 tv 22 tv_monitor 0 0 0 0 0
O 0 0 0  0 0 0  1 0 0  0 1 0  1 1 1  0 0 0 0 0 0 0 0
O 1 0 1  0 0 0  1 0 0  0 1 0  1 1 1  0 0 0 0 0 0 0 0
O 2 0 2  0 0 0  1 0 0  0 1 0  1 1 1  0 0 0 0 0 0 0 0
"""


def _load(path):
    return load_scene(SceneConfig(usd_path=str(path)))


def _boxes(scene):
    things = building_of(scene).things
    return {thing.category: thing.box.round(2).tolist() for thing in things if thing.source == "semantics"}


def _write_labelled_ply(path, points, faces, objects):
    rows = np.zeros(len(faces), [("count", "u1"), ("corners", "<i4", faces.shape[1]), ("object", "<u2")])
    rows["count"], rows["corners"], rows["object"] = faces.shape[1], faces, objects
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(points)}\n"
        f"property float x\nproperty float y\nproperty float z\nelement face {len(faces)}\n"
        "property list uint8 int vertex_indices\nproperty uint16 object_id\nend_header\n"
    )
    path.write_bytes(header.encode() + np.asarray(points, "<f4").tobytes() + rows.tobytes())


def _write_hm3d(folder, *, textured=True):
    trimesh.util.concatenate(BOXES).export(folder / "abc.glb")
    painted = trimesh.util.concatenate(BOXES)
    if textured:
        picture = Image.fromarray(np.array(COLOURS, np.uint8)[:, None].repeat(3, axis=1))
        uvs = np.repeat([(0.5, 5 / 6), (0.5, 3 / 6), (0.5, 1 / 6)], 8, axis=0)
        material = trimesh.visual.material.PBRMaterial(baseColorTexture=picture)
        painted.visual = trimesh.visual.TextureVisuals(uvs, material)
    else:
        linear = np.round(255 * ((np.array(COLOURS) / 255 + 0.055) / 1.055) ** 2.4).astype(np.uint8)
        painted.visual.vertex_colors = np.repeat(linear, 8, axis=0)
    painted.export(folder / "abc.semantic.glb")
    (folder / "abc.semantic.txt").write_text(HM3D_LIST)
    return folder / "abc.glb"


@pytest.mark.parametrize("textured", [True, False])
def test_an_hm3d_scan_is_cut_into_its_objects_with_z_up(tmp_path, textured):
    scene = _load(_write_hm3d(tmp_path, textured=textured))
    assert _boxes(scene) == {"floor": FLOOR, "chair": CHAIR, "television": TV}
    assert scene.triangle_count == 36
    (room,) = building_of(scene).rooms
    assert (room.label, room.shape.area) == ("2 room", pytest.approx(12))


def test_a_scans_files_include_its_annotations(tmp_path):
    assert [file.name for file in files_of(_write_hm3d(tmp_path))] == [
        "abc.glb",
        "abc.semantic.glb",
        "abc.semantic.txt",
    ]


def test_a_scan_without_its_labelled_mesh_opens_with_a_warning(tmp_path):
    scan = _write_hm3d(tmp_path)
    (tmp_path / "abc.semantic.glb").unlink()
    assert "abc.semantic.glb is not beside abc.semantic.txt" in " ".join(_load(scan).warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chairs\n", "its first line is not"),
        ("HM3D Semantic Annotations\n1,red,chair\n", "line 2: expected an id"),
        ('HM3D Semantic Annotations\n1,FFFFFF,"chair",1\n', "none of the colours"),
    ],
)
def test_a_bad_list_of_objects_is_refused_with_its_cause(tmp_path, text, cause):
    scan = _write_hm3d(tmp_path)
    (tmp_path / "abc.semantic.txt").write_text(text)
    with pytest.raises(SimyardError, match=cause):
        _load(scan)


def test_an_mp3d_house_gives_things_and_named_rooms(tmp_path):
    whole = trimesh.util.concatenate(BOXES)
    whole.export(tmp_path / "x.glb")
    _write_labelled_ply(tmp_path / "x_semantic.ply", whole.vertices, whole.faces, np.repeat([0, 1, 2], 12))
    (tmp_path / "x.house").write_text(HOUSE)
    scene = _load(tmp_path / "x.glb")
    assert _boxes(scene) == {"floor": FLOOR, "chair": CHAIR, "television": TV}
    (room,) = building_of(scene).rooms
    assert (room.category, room.shape.area, room.heights) == ("bedroom", 12, (0, 2.5))
    (tmp_path / "x.house").write_text("ASCII 1.1\nO 1 0\n")
    with pytest.raises(SimyardError, match=r"x\.house, line 2"):
        _load(tmp_path / "x.glb")


def test_replicas_quads_take_their_objects_classes(tmp_path):
    points = [(0, 0, 0), (4, 0, 0), (4, 3, 0), (0, 3, 0), (1, 1, 0.7), (2, 1, 0.7), (2, 2, 0.7), (1, 2, 0.7)]
    _write_labelled_ply(tmp_path / "mesh_semantic.ply", points, np.arange(8).reshape(2, 4), [5, 9])
    classes = [{"id": 40, "name": "floor"}, {"id": 80, "name": "table"}]
    objects = [{"id": 5, "class_id": 40}, {"id": 9, "class_id": 80}]
    (tmp_path / "info_semantic.json").write_text(json.dumps({"classes": classes, "objects": objects}))
    boxes = _boxes(_load(tmp_path / "mesh_semantic.ply"))
    assert boxes == {"floor": [[0, 0, 0], [4, 3, 0]], "table": [[1, 1, 0.7], [2, 2, 0.7]]}


def _write_dataset(folder, **instance):
    room = {"name": "r", "label": "kitchen", "floor_height": 0, "extrusion_height": 2}
    documents = {
        "set.scene_dataset_config.json": {
            "stages": {"paths": {".glb": ["stages"]}},
            "objects": {"paths": {".json": ["objects/*"]}},
            "semantic_scene_descriptor_instances": {"words": "words.json"},
        },
        "words.json": {
            "classes": [{"id": 7, "name": "bed"}],
            "region_annotations": [room | {"poly_loop": [[0, 0, 0], [4, 0, 0], [4, 0, -3]]}],
        },
        "objects/a/a1.object_config.json": {"render_asset": "a1.glb", "semantic_id": 7},
        "scenes/s.scene_instance.json": {
            "stage_instance": {"template_name": "stages/shell"},
            "object_instances": [{"template_name": "a1", "translation": [2, 0.25, -1]} | instance],
            "semantic_scene_instance": "words",
        },
    }
    for name, document in documents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(document))
    (folder / "stages").mkdir()
    BOXES[0].export(folder / "stages/shell.glb")
    trimesh.creation.box(bounds=[[0, 0, 0], [2, 0.5, 1]]).export(folder / "objects/a/a1.glb")
    return folder / "scenes/s.scene_instance.json"


@pytest.mark.parametrize(
    ("instance", "box"),
    [
        ({}, [[1, 0.5, 0], [3, 1.5, 0.5]]),
        ({"translation_origin": "asset_local"}, [[2, 0, 0.25], [4, 1, 0.75]]),
        ({"rotation": [0.5**0.5, 0, 0.5**0.5, 0]}, [[1.5, 0, 0], [2.5, 2, 0.5]]),
    ],
)
def test_a_scene_instance_places_its_objects(tmp_path, instance, box):
    path = _write_dataset(tmp_path, **instance)
    scene = _load(path)
    assert _boxes(scene) == {"bed": box}
    assert scene.instance_boxes[0].round(2).tolist() == FLOOR
    (room,) = building_of(scene).rooms
    assert (room.name, room.shape.bounds) == ("kitchen", (0, 0, 4, 3))
    assert len(files_of(path)) == 6


def test_a_template_that_the_data_set_lacks_is_named(tmp_path):
    with pytest.raises(SimyardError, match="has no object b2"):
        _load(_write_dataset(tmp_path, template_name="b2"))
