"""What IFC's classes, types, zones and several files say of a building."""

import pytest

pytest.importorskip("ifcopenshell")
from drawn_ifc import DrawnIfc
from support.command_line import simyard, simyard_json

from simyard.scenes.building.lookup import rooms_named, things_named
from simyard.scenes.building.model import building_of
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene

CUBE = ((1, 1, 2, 2), 0, 1)


def _shell(**placing):
    drawn = DrawnIfc(**placing)
    drawn.outer_walls((0, 0, 8, 4), ((2, 0.9),))
    drawn.room("1", "Kitchen", (0, 0, 4, 4))
    drawn.room("2", "Office", (4, 0, 8, 4))
    return drawn


@pytest.mark.parametrize(
    ("kind", "name", "predefined", "category", "source"),
    [
        ("IfcFurniture", "Eames DSW", "CHAIR", "chair", "type"),
        ("IfcFurniture", "Table for chairs", "SOFA", "sofa", "type"),
        ("IfcSanitaryTerminal", "Duravit 2212", "TOILETPAN", "toilet", "type"),
        ("IfcLightFixture", "Table 300", None, "lamp", "class"),
        ("IfcWindow", "Patio door", None, "window", "class"),
        ("IfcBuildingElementProxy", "M_Chair-Breuer:M_Chair-Breuer:1", None, "chair", "name"),
        ("IfcBuildingElementProxy", "Door stop", None, None, None),
        ("IfcFurniture", "Hyllis", None, None, None),
    ],
)
def test_a_class_or_a_type_comes_before_a_name(kind, name, predefined, category, source):
    drawn = _shell()
    added = drawn.add(kind, name, CUBE, PredefinedType=predefined)
    scene = load_scene(SceneConfig(usd_path=drawn.write("b.ifc")))
    (thing,) = things_named(scene, added.GlobalId)
    assert (thing.category, thing.source) == (category, source)


def test_a_zone_is_an_area_and_what_has_no_shape_is_still_counted():
    drawn = _shell()
    zone = drawn._new("IfcZone", Name="Flat A")
    drawn._new("IfcRelAssignsToGroup", RelatingGroup=zone, RelatedObjects=drawn.file.by_type("IfcSpace")[:1])
    drawn.add("IfcSpace", "3", LongName="Void")
    drawn.add("IfcWindow", "Planned")
    scene = load_scene(SceneConfig(usd_path=drawn.write("b.ifc")))
    (area,), building = rooms_named(scene, "flat A"), building_of(scene)
    assert (area.is_area, area.shape.area, len(building.rooms), building.counts()["window"]) == (True, 16, 3, 1)


@pytest.mark.slow
def test_several_files_are_one_building_with_nothing_twice():
    _shell().write("architecture.ifc")
    structure = DrawnIfc()
    structure.slab((-1, -1, 9, 5))
    structure.room("1", "Kitchen", (0, 0, 4, 4))
    structure.add("IfcFurniture", "Chair", CUBE)
    structure.write("structure.ifc")
    report = simyard_json("twin", "inspect", "architecture.ifc", "structure.ifc", "architecture.ifc")
    assert report["things"] == {"chair": 1, "door": 1, "exit": 1, "floor": 1, "wall": 4}
    assert (len(report["rooms"]), len(report["storeys"]), report["warnings"]) == (2, 1, [])
    scenes = ("--scene", "architecture.ifc", "--scene", "structure.ifc")
    run = simyard_json(
        "twin", "run", *scenes, "--start", "2", "--goal", "chair", "--baseline", "shortest_path", "--headless"
    )
    assert run["success"] and simyard_json("verify", run["run_dir"])["ok"]
    structure.file.by_type("IfcFurniture")[0].Name = "Stool"
    structure.file.write("structure.ifc")
    assert not simyard_json("verify", run["run_dir"], expect=1)["ok"]


def test_files_with_different_origins_are_refused():
    files = _shell().write("a.ifc"), _shell(origin=(5000, 0, 0)).write("b.ifc")
    assert "b.ifc: it lies 4,99" in simyard("twin", "inspect", *files, expect=2).stderr
