"""Whatever depends on a scene notices a change to any file that the scene reads."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.command_line import simyard
from support.scenes import ROOM, prim, sheet, write_stage
from support.twin_runs import run_in_room

from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.scenes.config import SceneConfig
from simyard.scenes.files import files_of, scene_sha256
from simyard.scenes.load import load_scene
from simyard.scenes.model import SceneError
from simyard.twin.interfaces.viewer.building import building_of
from simyard.twin.interfaces.viewer.playback import TwinPlayback
from simyard.twin.replay import differences

FLOOR = "v -4 0 -4\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nvt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\nusemtl Tiles\nf 1/1 2/2 3/3 4/4\n"
USD_FLOOR = """#usda 1.0
def Mesh "Floor" {
    point3f[] points = [(-400, 0, -400), (-400, 0, 400), (400, 0, 400), (400, 0, -400)]
    int[] faceVertexCounts = [4]
    int[] faceVertexIndices = [0, 1, 2, 3]
    def Shader "Picture" {
        asset inputs:file = @../pictures/blue tiles.png@
    }
}
"""


def paint(path, colour):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (4, 4), colour).save(path)


def obj_scene(folder):
    paint(folder / "pictures/blue tiles.png", "blue")
    paint(folder / "holes.png", "white")
    paint(folder / "unused.png", "red")
    (folder / "parts").mkdir()
    tiles = "newmtl tiles\nmap_Kd -s 2 2 1 ../pictures/blue tiles.png\nmap_d C:\\work\\holes.png\n"
    (folder / "parts/room.mtl").write_text(f"{tiles}newmtl spare\nmap_Kd ../unused.png\n")
    (folder / "room.obj").write_text(f"mtllib parts/room.mtl missing.mtl\n{FLOOR}")
    return "room.obj", "holes.png", "parts/room.mtl", "pictures/blue tiles.png"


def gltf_scene(folder):
    paint(folder / "pictures/blue tiles.png", "blue")
    (folder / "points.bin").write_bytes(np.eye(3, dtype="<f4").tobytes())
    images = [{"uri": "pictures/blue%20tiles.png"}, {"uri": "missing.png"}, {"uri": "data:image/png;base64,AAAA"}]
    document = {"asset": {"version": "2.0"}, "buffers": [{"uri": "points.bin"}], "images": images}
    (folder / "room.gltf").write_text(json.dumps(document))
    return "room.gltf", "pictures/blue tiles.png", "points.bin"


def usd_scene(folder):
    paint(folder / "pictures/blue tiles.png", "blue")
    (folder / "parts").mkdir()
    (folder / "parts/floor.usda").write_text(USD_FLOOR)
    (folder / "room.usda").write_text("#usda 1.0\n(\n subLayers = [@parts/floor.usda@, @missing.usda@]\n)\n")
    return "room.usda", "parts/floor.usda", "pictures/blue tiles.png"


def ifc_scene(folder):
    (folder / "room.ifc").write_text("ISO-10303-21;")
    return ("room.ifc",)


@pytest.mark.parametrize("write", [obj_scene, gltf_scene, usd_scene, ifc_scene])
def test_a_scene_lists_each_file_that_it_reads_and_its_digest_follows_them(write, tmp_path):
    (folder := tmp_path / "scene").mkdir()
    names = write(folder)
    assert files_of(folder / names[0]) == [folder / name for name in names]

    moved = shutil.copytree(folder, tmp_path / "moved")
    digests = [scene_sha256(moved / names[0])]
    assert digests == [scene_sha256(folder / names[0])]
    for name in names:
        with (moved / name).open("ab") as file:
            file.write(b"\n")
        digests.append(scene_sha256(moved / names[0]))
    assert len(set(digests)) == len(names) + 1


@pytest.mark.parametrize(("name", "text"), [("cut.gltf", '{"asset"'), ("cut.usda", "#usda 1.0\ndef Mesh {")])
def test_listing_a_damaged_scene_names_it(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(SimyardError, match=f"{name}: not a readable"):
        files_of(tmp_path / name)


@pytest.mark.parametrize(
    ("files", "where"),
    [
        ({"s.gltf": b'{"asset": {"version": "2.0", "generator": "\x81"}}'}, "s.gltf"),
        ({"s.usda": b"\n#usda 1.0\n# \x81\n"}, "s.usda"),
        ({"s.obj": b"# \x81 in a comment does no harm\no \x81\n"}, "s.obj: line 2"),
        ({"s.obj": b"mtllib m.mtl\n" + FLOOR.encode(), "m.mtl": b"newmtl \x81\n"}, "s.obj: m.mtl"),
    ],
)
def test_text_in_an_unknown_encoding_is_refused_with_its_file(files, where):
    for name, content in files.items():
        Path(name).write_bytes(content)
    scene = next(iter(files))
    for read in (lambda: load_scene(SceneConfig(usd_path=scene)), lambda: files_of(Path(scene))):
        with pytest.raises(SceneError, match=f"^{where}: not UTF-8"):
            read()


def _shown_to_the_first_rules(path, triangles):
    run = open_run(Path(__file__).parents[1] / "release" / "stored" / "1" / "twin-runs" / "point")
    details = run.manifest.details | {"scene": run.manifest.details["scene"] | {"triangles": triangles}}
    playback = TwinPlayback(replace(run, manifest=run.manifest.model_copy(update={"details": details})))
    playback.config["scene"]["usd_path"] = str(path)
    return building_of(playback, None).scene


def test_a_record_of_the_first_rules_is_shown_in_the_units_that_they_took():
    Path("s.obj").write_text(f"# File units = millimeters\n{FLOOR}")
    assert np.ptp(_shown_to_the_first_rules("s.obj", 2).bounds[:, 0]) == 8


def test_a_record_of_the_first_rules_finds_its_scene_although_they_read_no_colliders():
    triangles = load_scene(SceneConfig(usd_path=write_stage(ROOM))).triangle_count
    fence = sheet("Wall", [(1, 1, 0), (1, 0, 0), (1, 0, 1)], meta='prepend apiSchemas = ["PhysicsCollisionAPI"]')
    path = write_stage(ROOM + prim("Xform", "Fence", 'token visibility = "invisible"', fence))
    assert _shown_to_the_first_rules(path, triangles).triangle_count == triangles
    with pytest.raises(SimyardError, match="not the scene"):
        _shown_to_the_first_rules(path, triangles - 1)


def test_a_record_notices_a_texture_that_changed_where_no_saved_frame_shows_it(tmp_path):
    scene = tmp_path / obj_scene(tmp_path)[0]
    summary, _ = run_in_room(scene={"usd_path": str(scene)}, visualization={"save_frames": False})
    run = open_run(summary.run_dir)
    assert building_of(TwinPlayback(run), None).scene.textures[0].rgba[0, 0, :3].tolist() == [0, 0, 255]

    paint(tmp_path / "pictures/blue tiles.png", "red")
    assert "a file that it reads, has changed" in next(differences(run))
    with pytest.raises(SimyardError, match="not the scene that the run was made in"):
        building_of(TwinPlayback(run), None)
    assert building_of(TwinPlayback(run), str(scene)).scene.textures[0].rgba[0, 0, :3].tolist() == [255, 0, 0]
    assert "not the scene" in simyard("twin", "dataset", run.path, "-o", "set", expect=2).stderr
