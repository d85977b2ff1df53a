"""Gazebo worlds, and the COLLADA, PLY and STL files that they and others use."""

import math
from pathlib import Path

import collada
import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.command_line import simyard

from simyard.scenes.building.model import building_of
from simyard.scenes.config import SceneConfig
from simyard.scenes.files import files_of
from simyard.scenes.load import load_scene
from simyard.scenes.model import SEE_THROUGH, SceneError

BOX = "<box><size>2 1 0.5</size></box>"
STOOL = "<include><uri>model://stool</uri>{}</include>"


def link(geometry=BOX, more="", inside="", name="link"):
    return f"<link name='{name}'>{more}<visual name='v'><geometry>{geometry}</geometry>{inside}</visual></link>"


def model(name, *content):
    return f"<model name='{name}'>{''.join(content) or link()}</model>"


def _write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return path


def _world(*content, **settings):
    path = _write("pack/worlds/w.world", f"<sdf version='1.9'><world name='w'>{''.join(content)}</world></sdf>")
    return load_scene(SceneConfig(usd_path=path, **settings))


def write_collada(path, up="Z_UP", opacity=1.0):
    """A red upright square of 100 x 50 cm, twice: as Chair, and as Table 200 cm along X."""
    document = collada.Collada()
    document.assetInfo.unitname, document.assetInfo.unitmeter, document.assetInfo.upaxis = "centimetre", 0.01, up
    effect = collada.material.Effect(
        "e", [], "phong", diffuse=(1, 0, 0, 1), transparent=(1, 1, 1, opacity), transparency=1.0
    )
    material = collada.material.Material("m", "m", effect)
    points = collada.source.FloatSource("p", np.array([0.0, 0, 0, 100, 0, 0, 100, 0, 50, 0, 0, 50]), "XYZ")
    geometry = collada.geometry.Geometry(document, "g", "g", [points])
    inputs = collada.source.InputList()
    inputs.addInput(0, "VERTEX", "#p")
    geometry.primitives.append(geometry.createPolylist(np.arange(4), np.array([4]), inputs, "paint"))
    document.effects.append(effect), document.materials.append(material), document.geometries.append(geometry)
    shape = collada.scene.GeometryNode(geometry, [collada.scene.MaterialNode("paint", material, [])])
    moved = [collada.scene.TranslateTransform(200, 0, 0)]
    document.scene = collada.scene.Scene(
        "s", [collada.scene.Node("Chair", [shape]), collada.scene.Node("Table", [shape], moved)]
    )
    document.scenes.append(document.scene)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    document.write(str(path))
    return str(path)


@pytest.fixture
def stool():
    """A model whose files are named in another letter case, and whose mesh is in centimetres and says Y up."""
    write_collada("pack/models/Stool/meshes/Seat.DAE", "Y_UP")
    _write(
        "pack/models/Stool/model.config",
        "<model><sdf version='1.4'>old.sdf</sdf><sdf version='1.10'>new.sdf</sdf></model>",
    )
    mesh = "<mesh><uri>model://stool/meshes/seat.dae</uri><scale>1 1 2</scale></mesh>"
    _write("pack/models/Stool/new.sdf", f"<sdf>{model('stool', '<pose>0 0 9 0 0 0</pose>', link(mesh))}</sdf>")


@pytest.mark.parametrize(
    ("content", "low", "high"),
    [
        (model("a"), (-1, -0.5, -0.25), (1, 0.5, 0.25)),
        (
            model("a", f"<pose>5 0 0 0 0 {math.pi / 2}</pose>", link(more="<pose>1 0 0 0 0 0</pose>")),
            (4.5, 0, -0.25),
            (5.5, 2, 0.25),
        ),
        (model("a", "<pose degrees='true'>0 0 0 90 0 90</pose>", link()), (-0.25, -1, -0.5), (0.25, 1, 0.5)),
        (
            model("a", "<pose rotation_format='quat_xyzw'>0 0 0 0 0 1 1</pose>", link()),
            (-0.5, -1, -0.25),
            (0.5, 1, 0.25),
        ),
        (
            model("a", "<frame name='f'><pose>0 7 0 0 0 0</pose></frame>", link(more="<pose relative_to='f'/>")),
            (-1, 6.5, -0.25),
            (1, 7.5, 0.25),
        ),
        (
            model("a", "<pose>1 0 0 0 0 0</pose>", model("b", "<pose>0 2 0 0 0 0</pose>", link())),
            (0, 1.5, -0.25),
            (2, 2.5, 0.25),
        ),
        (
            model("a") + "<state><model name='a'><pose>0 0 3 0 0 0</pose></model></state>",
            (-1, -0.5, 2.75),
            (1, 0.5, 3.25),
        ),
        (model("a", link("<cylinder><radius>2</radius><length>1</length></cylinder>")), (-2, -2, -0.5), (2, 2, 0.5)),
        (model("a", link("<plane><normal>1 0 0</normal><size>4 4</size></plane>")), (0, -2, -2), (0, 2, 2)),
        (
            model(
                "a",
                link("<polyline><point>0 0</point><point>2 0</point><point>0 1</point><height>3</height></polyline>"),
            ),
            (0, 0, 0),
            (2, 1, 3),
        ),
        (STOOL.format(""), (0, 0, 9), (3, 0, 10)),
        (STOOL.format("<pose>1 0 0 0 0 0</pose>"), (1, 0, 0), (4, 0, 1)),
        ("<include><uri>https://fuel.gazebosim.org/1.0/Anyone/models/Stool</uri></include>", (0, 0, 9), (3, 0, 10)),
        (
            "<include><uri>model://sun</uri></include><include><uri>model://ground_plane</uri></include>",
            (-50, -50, 0),
            (50, 50, 0),
        ),
        ("<!-- a -- b --><plugin><gz:system/></plugin>" + model("a"), (-1, -0.5, -0.25), (1, 0.5, 0.25)),
    ],
    ids=range(15),
)
def test_a_model_stands_where_gazebo_puts_it(stool, content, low, high):
    assert _world(content).bounds == pytest.approx(np.array([low, high]), abs=1e-6)


def test_each_model_is_one_thing_and_a_building_editors_links_are_its_walls(stool):
    walls = (link(more=f"<pose>{3 * n} 0 0 0 0 0</pose>", name=f"Wall_{n}") for n in range(3))
    wrapped, renamed = model("thing_1", STOOL.format("")), STOOL.format("<name>Sofa_2</name>")
    scene = _world(wrapped, STOOL.format(""), renamed, model("my_house", *walls))
    assert building_of(scene).counts() == {"sofa": 1, "stool": 2, "wall": 3} and len(scene.meshes) == 2


def test_materials_come_from_colours_stock_names_and_the_models_own_scripts():
    _write(
        "pack/models/w/materials/scripts/w.material",
        "material My/Wall\n{ technique { pass { texture_unit {\n texture Brick.png\n} } } }",
    )
    Path("pack/models/w/materials/textures").mkdir()
    Image.new("RGB", (2, 2), (9, 8, 7)).save("pack/models/w/materials/textures/brick.png")
    materials = (
        "<material><diffuse>0 1 0 1</diffuse></material>",
        "<material><script><uri>file://media/materials/scripts/gazebo.material</uri><name>Gazebo/Blue</name></script></material>",
        "<material><script><uri>model://w/materials/scripts</uri><name>My/Wall</name></script></material>",
        "<transparency>0.8</transparency>",
    )
    scene = _world(*(model(f"m{n}", link(inside=own)) for n, own in enumerate(materials)))
    assert [mesh.colours[0, 0].tolist() for mesh in scene.meshes[:2]] == [[0, 255, 0], [0, 0, 255]]
    assert [mesh.textures[0] for mesh in scene.meshes[2:]] == [0, SEE_THROUGH]
    assert (scene.textures[0].rgba[0, 0, :3].tolist(), scene.warnings) == ([9, 8, 7], [])
    assert {file.name for file in files_of(Path("pack/worlds/w.world"))} == {"w.world", "w.material", "brick.png"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<include><uri>model://gone</uri></include>", r"the model model://gone is missing.*\[/gone\]"),
        (
            model("a", link("<mesh><uri>model://stool/meshes/gone.dae</uri></mesh>")),
            "/a/link: its mesh .*gone.dae is missing",
        ),
        ("<model name='a'>", "not a readable SDF file: mismatched tag: line 1"),
        (model("a", "<pose>1 2</pose>", link()), "/a: <pose> must hold 6 numbers"),
        (model("a", link(more="<pose relative_to='link'/>")), "relative to itself"),
        (model("a", link(more="<pose relative_to='nothing'/>")), "relative to nothing"),
        ("<include><uri>model://loop</uri></include>", "includes itself"),
        ("<light name='sun'/>", "has no model"),
    ],
    ids=range(8),
)
def test_a_broken_world_is_refused_with_its_cause(stool, content, cause):
    _write("pack/models/loop/model.sdf", f"<sdf>{model('loop', '<include><uri>model://loop</uri></include>')}</sdf>")
    with pytest.raises(SceneError, match=f"w.world: .*{cause}"):
        _world(content)


def test_a_missing_model_can_be_left_out_and_a_world_with_nothing_to_draw_fails():
    assert (
        len(_world(model("a"), "<include><uri>model://gone</uri></include>", exclude_prims=["/gone"]).transforms) == 1
    )
    _world(model("a", link("<heightmap/>")))
    assert "<heightmap> is not read" in simyard("twin", "inspect", "pack/worlds/w.world", expect=2).stderr


@pytest.mark.parametrize(("up", "high"), [("Z_UP", (3, 0, 0.5)), ("Y_UP", (3, 0, 0))])
def test_collada_keeps_its_units_axis_names_and_colours(up, high):
    scene = load_scene(SceneConfig(usd_path=write_collada("a.dae", up)))
    assert (scene.prim_paths, len(scene.meshes), scene.triangle_count) == (["/Chair", "/Table"], 1, 4)
    assert scene.bounds[1] == pytest.approx(high) and scene.meshes[0].colours[0, 0].tolist() == [255, 0, 0]
    assert load_scene(SceneConfig(usd_path=write_collada("b.dae", opacity=0.2))).meshes[0].textures[0] == SEE_THROUGH


@pytest.mark.parametrize("encoding", ["binary", "ascii"])
@pytest.mark.parametrize("sides", [(6, 4, 2.5), (6, 2.5, 4)])
def test_a_ply_room_stands_upright_in_its_colours(sides, encoding):
    room = trimesh.creation.box(sides)
    room.visual.vertex_colors = (10, 20, 30)
    room.export("scan.ply", encoding=encoding)
    scene = load_scene(SceneConfig(usd_path="scan.ply"))
    assert np.ptp(scene.bounds, axis=0) == pytest.approx((6, 4, 2.5))
    assert scene.meshes[0].colours[0, 0].tolist() == [10, 20, 30]


def test_a_point_cloud_is_refused():
    trimesh.PointCloud(np.eye(3)).export("cloud.ply")
    with pytest.raises(SceneError, match="point cloud"):
        load_scene(SceneConfig(usd_path="cloud.ply"))


@settings(max_examples=120)
@given(
    st.sampled_from(["a.dae", "a.ply", "b.ply", "a.stl", "a.sdf"]),
    st.floats(0, 1),
    st.integers(0, 40),
    st.binary(max_size=4),
)
def test_a_damaged_file_loads_or_is_refused_and_never_crashes(name, share, length, noise):
    write_collada("a.dae")
    for own, options in (("a.ply", {}), ("b.ply", {"encoding": "ascii"}), ("a.stl", {})):
        trimesh.creation.box().export(own, **options)
    _write("a.sdf", f"<sdf>{model('a', '<pose>0 0 1 0 0 0</pose>', link())}</sdf>")
    content = Path(name).read_bytes()
    at = int(share * len(content))
    Path(name).write_bytes(content[:at] + noise + content[at + length :])
    try:
        assert np.isfinite(load_scene(SceneConfig(usd_path=name)).bounds).all()
    except SceneError as error:
        assert name in str(error)
