"""What building and simulation tools put in a stage: rooms, storeys, colliders and MDL materials."""

import numpy as np
import pytest
from PIL import Image
from support.command_line import simyard_json
from support.scenes import ROOM, load, moved, prim, sheet, write_stage

from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import SEE_THROUGH, SceneError, Storey
from simyard.spatial.collision_world import CollisionWorld

OUTLINE = "custom float2[] simyard:outline = [(0, 0), (400, 0), (400, 300), (0, 300)]"
HEIGHTS = "custom float2 simyard:heights = (0, 250)"
COLLIDER = 'prepend apiSchemas = ["PhysicsCollisionAPI"]'
BINDING = 'prepend apiSchemas = ["MaterialBindingAPI"]'
SCREEN = [(1, 1, -1), (1, -1, -1), (1, -1, 1), (1, 1, 1)]
HIDDEN = ['token visibility = "invisible"', 'uniform token purpose = "guide"', 'uniform token purpose = "proxy"']


def _with_mdl(*inputs, kind="OmniPBR", binding="material:binding"):
    source = (
        f'uniform token info:implementationSource = "sourceAsset"\nuniform asset info:mdl:sourceAsset = @{kind}.mdl@'
    )
    shader = prim("Shader", "S", source, "token outputs:out", *inputs)
    material = prim("Material", "M", "token outputs:mdl:surface.connect = </M/S.outputs:out>", shader)
    uvs = 'texCoord2f[] primvars:st = [(1, 1)] (interpolation = "constant")'
    return material + sheet("Screen", SCREEN, uvs, f"rel {binding} = </M>", meta=BINDING)


@pytest.mark.parametrize(("up", "lift", "far_corner"), [("Z", (0, 0, 300), (5, 3)), ("Y", (0, 300, 0), (5, -3))])
def test_rooms_and_storeys_follow_their_prims_and_the_stages_units(up, lift, far_corner):
    room = prim("Xform", "LivingRoom_2", moved(100, 0, 0), OUTLINE, HEIGHTS, HIDDEN[0])
    upper = prim("Xform", "Level_2", moved(*lift), "custom double simyard:elevation = 0", room)
    lower = prim("Scope", "G", 'custom double simyard:elevation = -10\ncustom string simyard:name = "Ground"')
    scene = load(upper + lower, f'metersPerUnit = 0.01\nupAxis = "{up}"')
    (region,) = scene.regions
    assert (region.name, region.kind, region.heights) == ("living room", "room", (3, 5.5))
    assert region.outline[2] == pytest.approx(far_corner)
    assert scene.storeys == (Storey("Ground", -0.1), Storey("level 2", 3))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (OUTLINE, "simyard:heights is missing"),
        (f"custom float2[] simyard:outline = [(0, 0), (1, 1)]\n{HEIGHTS}", "simyard:outline must be"),
        ('custom string simyard:elevation = "high"', "simyard:elevation is missing, or does not hold finite"),
    ],
)
def test_a_malformed_room_is_refused_with_its_prim(lines, cause):
    with pytest.raises(SceneError, match=f"/Hall: {cause}"):
        load(prim("Xform", "Hall", lines))


def test_inspect_lists_rooms_and_storeys():
    hall = "custom float2[] simyard:outline = [(0, 0), (4, 0), (0, 3)]\ncustom float2 simyard:heights = (0, 3)"
    path = write_stage(ROOM + prim("Xform", "Hall", hall, "custom double simyard:elevation = 0"))
    report = simyard_json("twin", "inspect", path)
    assert report["rooms"] == [{"name": "hall", "area_m2": 6, "floor_m": 0, "number": None, "id": "/Hall"}]
    assert report["storeys"] == [{"name": "hall", "elevation": 0}]


@pytest.mark.parametrize("hidden", HIDDEN)
def test_a_hidden_collider_is_solid_and_is_not_drawn(hidden):
    body = prim("Xform", "Fence", hidden, sheet("Wall", SCREEN, meta=COLLIDER))
    scene = load(body)
    assert (scene.meshes[0].textures == SEE_THROUGH).all()
    assert CollisionWorld(scene).cast((0, 0, 0), (1, 0, 0)).distances == 1
    assert load_scene(SceneConfig(usd_path=write_stage(body)), legacy=True).prim_paths == []


def test_a_trigger_or_a_collider_that_is_switched_off_stops_nothing():
    off = sheet("Off", SCREEN, HIDDEN[0], "bool physics:collisionEnabled = false", meta=COLLIDER)
    trigger = sheet("Trigger", SCREEN, HIDDEN[0], meta=COLLIDER.replace('"]', '", "PhysxTriggerAPI"]'))
    assert load(off + trigger).prim_paths == []


@pytest.mark.parametrize("binding", ["material:binding:full", "material:binding:preview"])
def test_a_material_for_one_purpose_alone_is_drawn(binding):
    scene = load(_with_mdl("color3f inputs:diffuse_color_constant = (1, 0, 1)", binding=binding))
    assert (scene.meshes[0].colours[0, 0].tolist(), scene.warnings) == ([255, 0, 255], [])


def test_omni_pbr_has_its_texture_tint_and_tiling():
    Image.new("RGB", (2, 2), "yellow").save("t.png")
    inputs = "asset inputs:diffuse_texture = @t.png@\ncolor3f inputs:diffuse_tint = (1, 0, 1)"
    scene = load(_with_mdl(inputs, "float2 inputs:texture_scale = (2, 3)"))
    assert scene.textures[0].rgba[0, 0].tolist() == [255, 255, 0, 255]
    assert (scene.meshes[0].colours[0, 0].tolist(), scene.meshes[0].uvs[0, 0].tolist()) == ([255, 0, 255], [2, 3])


@pytest.mark.parametrize("is_enabled", [True, False])
def test_omni_pbrs_opacity_counts_only_when_it_is_enabled(is_enabled):
    scene = load(_with_mdl(f"bool inputs:enable_opacity = {int(is_enabled)}\nfloat inputs:opacity_constant = 0.1"))
    assert np.all(scene.meshes[0].textures == SEE_THROUGH) == is_enabled


def test_an_mdl_material_with_no_inputs_is_named_in_a_warning():
    assert load(_with_mdl(kind="Oak")).warnings[0].endswith("displayColor is drawn: /M")
