"""A small IFC building, made with IfcOpenShell's own API: two rooms, with a door and a window between them."""

import codecs
import importlib.util
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support.scenes import paths_of

from simyard.errors import SimyardError
from simyard.scenes.building.doorways import opened
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import SceneError
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin import load_config, run

api = pytest.importorskip("ifcopenshell.api").run
ORIGIN = np.array([500_000.123, 5_400_000.456, 30])  # map coordinates


def _building():
    model = api("project.create_file", version="IFC4")
    project = api("root.create_entity", model, ifc_class="IfcProject")
    api("unit.assign_unit", model)  # millimetres
    context = api("context.add_context", model, context_type="Model")
    view = {"context_type": "Model", "context_identifier": "Body", "target_view": "MODEL_VIEW"}
    body = api("context.add_context", model, parent=context, **view)

    def placed(kind, name, low):
        product, matrix = api("root.create_entity", model, ifc_class=kind, name=name), np.eye(4)
        matrix[:3, 3] = ORIGIN + low
        api("geometry.edit_object_placement", model, product=product, matrix=matrix)
        return product

    def box(kind, name, low, size, **shading):
        product, (length, thickness, height) = placed(kind, name, low), map(float, size)
        sides = {"length": length, "thickness": thickness, "height": height}
        shape = api("geometry.add_wall_representation", model, context=body, **sides)
        api("geometry.assign_representation", model, product=product, representation=shape)
        if shading:
            style = api("style.add_style", model)
            api("style.add_surface_style", model, style=style, attributes=shading)
            api("style.assign_representation_styles", model, shape_representation=shape, styles=[style])
        if kind == "IfcSpace":
            api("aggregate.assign_object", model, products=[product], relating_object=storey)
        elif kind != "IfcOpeningElement":
            api("spatial.assign_container", model, products=[product], relating_structure=storey)
        return product

    storey = placed("IfcBuildingStorey", "Ground floor", (0, 0, 0))
    api("aggregate.assign_object", model, products=[storey], relating_object=project)
    red = {"Name": None, "Red": 1.0, "Green": 0.0, "Blue": 0.0}
    box("IfcSlab", None, (0, 0, -0.2), (8, 4, 0.2))
    wall = box("IfcWall", "Basic Wall:Brick:1234", (4, 0, 0), (0.2, 4, 2.6))
    for low, size in (((3.9, 2.9, 0), (0.4, 0.9, 2.1)), ((3.9, 0.5, 1), (0.4, 1, 1))):
        api("feature.add_feature", model, feature=box("IfcOpeningElement", None, low, size), element=wall)
    box("IfcDoor", "Innentuer-1", (4.05, 2.9, 0), (0.05, 0.9, 2.1))
    box("IfcWindow", "Fixed", (4.05, 0.5, 1), (0.02, 1, 1), SurfaceColour=red, Transparency=0.8)
    for y in (0, 1):
        box("IfcFurniture", "M_Table-Coffee:0610mm:77", (7, y, 0), (0.6, 0.6, 0.5), SurfaceColour=red)
    box("IfcSpace", "A101", (0, 0, 0), (4, 4, 2.6)).LongName = "Kitchen"
    box("IfcSpace", "Store", (4.2, 0, 0), (3.8, 4, 2.6))
    return model.to_string()


@pytest.fixture(scope="module")
def text():
    return _building()


def _load(content, name="b.ifc", **settings):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return load_scene(SceneConfig(usd_path=name, **settings))


def test_spaces_are_rooms_and_storeys_have_their_heights(text):
    scene = _load(text)
    assert [(each.name, each.elevation) for each in scene.storeys] == [("Ground floor", pytest.approx(30))]
    assert [(room.name, *room.heights) for room in scene.regions] == [("Kitchen", 30, 32.6), ("Store", 30, 32.6)]
    assert scene.regions[1].contains(ORIGIN + [(5, 1, 0), (3, 1, 0)]).tolist() == [True, False]
    assert scene.bounds - ORIGIN == pytest.approx(np.array([(0, 0, -0.2), (8, 4, 2.6)]), abs=1e-5)
    assert scene.warnings == []


def test_elements_are_found_by_their_kind_or_their_name(text):
    scene = _load(text)
    assert paths_of(scene, "tables") == ["/Ground_floor/Coffee_Table_1", "/Ground_floor/Coffee_Table_2"]
    assert paths_of(scene, "door") == ["/Ground_floor/Door_1/Innentuer-1"]
    assert paths_of(scene, "Innentuer 1") == ["/Ground_floor/Door_1/Innentuer-1"]
    assert scene.meshes[scene.instance_meshes[-1]].colours[0, 0].tolist() == [255, 0, 0]
    assert paths_of(_load(text, exclude_prims=["/Ground_floor/Door_1"]), "door") == []


def test_the_door_is_open_and_the_window_is_glass(text):
    space = CollisionWorld(_load(text))
    eyes = ORIGIN + [(2, 3.3, 1.5), (2, 1, 1.5), (2, 2, 1.5)]  # before the door, the window and the wall
    assert space.cast(eyes, (1, 0, 0)).distances == pytest.approx([np.inf, 2.05, 2])
    assert space.is_in_sight(eyes, eyes + (4, 0, 0)).tolist() == [True, True, False]


def test_an_opened_door_keeps_its_frame_and_loses_its_leaf_and_handle():
    pieces = [(0, 0, 0.05, 2.1), (0.85, 0, 0.9, 2.1), (0, 2.05, 0.9, 2.1), (0.05, 0, 0.85, 2.05), (0.7, 1, 0.8, 1.02)]
    points = np.array([(0.6 * x, 0.8 * x, z) for a, b, c, d in pieces for x, z in ((a, b), (c, b), (c, d), (a, d))])
    triangles = (4 * np.arange(5)[:, None, None] + [(0, 1, 2), (0, 2, 3)]).reshape(-1, 3)
    assert opened(points, triangles)[1].tolist() == [True] * 6 + [False] * 4
    assert opened(points * (1, 1, 0.3), triangles)[1].all()  # a hatch


def test_the_oracle_walks_from_one_space_to_another(text):
    Path("b.ifc").write_text(text)
    Path("c.yaml").write_text(
        "scene: {usd_path: b.ifc}\nagents: {start: kitchen, baseline: shortest_path}\ntask: {goal: {reach: store}}"
    )
    outcome = run(load_config("c.yaml")).outcome
    assert outcome["success"] and 2 < outcome["agents"][0]["shortest_path_m"] < 4


def test_a_zipped_or_resaved_file_gives_the_same_scene(text):
    with zipfile.ZipFile("z.ifczip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("b.ifc", text)
    saved = codecs.BOM_UTF8 + f"\n{text}\n".replace("\n", "\r\n\r\n").encode()
    expected = _load(text)
    for scene in (_load(saved, "B.IFC"), load_scene(SceneConfig(usd_path="z.ifczip"))):
        assert (scene.prim_paths, scene.bounds.tolist()) == (expected.prim_paths, expected.bounds.tolist())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "version https://git-lfs", "not an IFC file"),
        (lambda text: "<?xml version='1.0'?>", "XML"),
        (lambda text: text.replace("'IFC4'", "'IFC9'"), "IFC9"),
        (lambda text: text.replace("IFCSLAB(", "IFCSLOB("), "IFCSLOB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, damage, cause):
    with pytest.raises(SceneError, match=f"b.ifc: .*{cause}"):
        _load(damage(text))


def test_an_element_with_a_dangling_reference_is_named_and_the_rest_loads(text):
    scene = _load(re.sub(r"#\d+=IFCEXTRUDEDAREASOLID.*", "", text, count=1))
    assert "parts may be missing" in scene.warnings[0] and scene.warnings[1].endswith("/Ground_floor/Slab_1")
    assert paths_of(scene, "wall") == ["/Ground_floor/Basic_Wall_1"]


def test_a_model_with_no_slabs_gets_floors_from_its_spaces(text):
    scene = _load(text, exclude_prims=["/Ground_floor/Slab_1"])
    assert "a floor is laid" in scene.warnings[0]
    in_each_room_and_the_doorway = ORIGIN + [(2, 2, 1), (4.1, 3.3, 1), (6, 2, 1)]
    assert CollisionWorld(scene).cast(in_each_room_and_the_doorway, (0, 0, -1)).distances == pytest.approx([1] * 3)


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_name_keeps_letters_that_the_exporter_did_not_escape(text, encoding):
    assert _load(text.replace("Kitchen", "Küche").encode(encoding)).regions[0].name == "Küche"


def test_limits_hold_and_a_missing_extra_is_named(text, monkeypatch):
    with pytest.raises(SceneError, match="limit of 20 distinct triangles"):
        _load(text, max_triangles=20)
    with pytest.raises(SceneError, match="limit of 3 prims"):
        _load(text, max_instances=3)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(SimyardError, match=r"simyard\[ifc\]"):
        _load(text)
