"""One room with a red sofa behind glass, as other tools export it."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.command_line import simyard, simyard_json

from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.twin import load_config, run
from simyard.twin.session import list_episodes
from simyard.twin.tasks.goals import goal_prompt

SCENES = Path(__file__).parent / "files"
NAMES = ["/Floor", "/Ceiling", "/WallS", "/WallN", "/WallW", "/WallE", "/Sofa", "/Pane"]
SIZE = (6.2, 4.2, 2.8)
UTM = np.array([500_000.123, 5_400_000.456, 300.789])


def _open(name, **settings):
    return load_scene(SceneConfig(usd_path=str(SCENES / name), **settings))


def _config(scene):
    return load_config(SCENES / "face_the_sofa.yaml").with_values("scene", usd_path=str(SCENES / scene))


def _first_frame(summary):
    return np.asarray(Image.open(min(Path(summary.run_dir).rglob("*.png"))).convert("RGB"), int)


def _walk(scene, goal, extra=""):
    Path("go.yaml").write_text(
        f"scene: {{usd_path: '{scene}', {extra}}}\ntask: {{goal: {{reach: {goal}}}}}\n"
        "agents: {baseline: shortest_path}\nvisualization: {save_frames: false}"
    )
    return run(load_config("go.yaml")).outcome


@pytest.mark.parametrize(
    "name",
    [
        "room.gltf",
        "room_draco.glb",
        "room_meshopt.glb",
        "room_glass.obj",
        "room_mdl.usda",
        "room_texture_transform.gltf",
    ],
)
def test_the_red_sofa_shows_through_the_glass(name):
    summary = run(_config(name))
    assert summary.outcome["success"]
    red = (193, 0, 0) if "texture" in name else (204, 33, 33)  # that file's picture is a purer red
    assert _first_frame(summary)[260, 256] == pytest.approx(red, abs=3)


@pytest.mark.parametrize("name", ["room.gltf", "room_draco.glb", "room_meshopt.glb", "room_groups.obj", "room_mm.obj"])
def test_each_export_has_the_rooms_names_and_size_and_the_oracle_walks_to_the_couch(name):
    scene = _open(name)
    assert (scene.prim_paths, len(scene.transforms)) == (NAMES, 8)
    assert np.ptp(scene.bounds, axis=0) == pytest.approx(SIZE, abs=0.01)
    assert not any("--" in warning for warning in scene.warnings)
    outcome = _walk(SCENES / name, "couch")
    assert outcome["success"] and outcome["agents"][0]["shortest_path_m"] > 1


def test_a_file_with_z_up_draws_a_warning_until_the_axis_is_given():
    assert any("--up-axis z" in warning for warning in _open("room_z_up.obj").warnings)
    report = simyard_json("twin", "inspect", SCENES / "room_z_up.obj", "--up-axis", "Z")
    assert np.ptp(report["bounds"], axis=0) == pytest.approx(SIZE)
    assert not any("--up-axis" in warning for warning in report["warnings"])


def test_millimetres_with_no_header_draw_a_warning_until_the_scale_is_given():
    Path("mm.obj").write_text((SCENES / "room_mm.obj").read_text().partition("\n")[2])
    assert "--scale" in simyard("twin", "inspect", "mm.obj").stdout
    scene = _open(Path("mm.obj").resolve(), scale=0.001)
    assert np.ptp(scene.bounds, axis=0) == pytest.approx(SIZE)
    assert not any("--scale" in warning for warning in scene.warnings)


@pytest.mark.parametrize(("name", "up"), [("room.gltf", "z"), ("room_mm.obj", "z"), ("room_mdl.usda", "y")])
def test_the_config_wins_over_a_files_units_and_axis(name, up):
    sides = np.ptp(_open(name, scale=0.002 if "mm" in name else 2, up_axis=up).bounds, axis=0)
    assert sides == pytest.approx((12.4, 5.6, 8.4))


def test_a_ktx2_texture_is_named_in_a_warning():
    assert any("KTX2" in warning and "red" in warning for warning in _open("room_ktx2.gltf").warnings)


def test_a_scans_group_reads_as_the_thing_in_it():
    (episode,) = list_episodes(_config("room_scan_groups.usda"), 1, print)
    assert goal_prompt(episode.goal) == "Find the oven and get close to it."


def test_a_room_in_map_coordinates_keeps_its_millimetres_in_pictures_and_collisions():
    (Path("room.mtl")).write_bytes((SCENES / "room.mtl").read_bytes())
    results = []
    for x, y, z in (np.zeros(3), UTM):
        lines = (SCENES / "room_z_up.obj").read_text().splitlines()
        shifted = [
            "v {:.3f} {:.3f} {:.3f}".format(*np.array(line.split()[1:], float) + (x, y, z))
            if line[:2] == "v "
            else line
            for line in lines
        ]
        Path("map.obj").write_text("\n".join(shifted))
        Path("map.yaml").write_text(
            "scene: {usd_path: map.obj, up_axis: z}\nsimulation: {duration: 4}\ntask: {prompt: Walk.}\n"
            f"agents: {{start_x: {x + 1}, start_y: {y + 2}, start_yaw: 0}}\n"
            "vlm: {backend: scripted, replies: [move forward 1 m]}"
        )
        summary = run(load_config("map.yaml"))
        bounds = _open(Path("map.obj").resolve(), up_axis="z").bounds - (x, y, z)
        results.append((bounds, summary.outcome["agents"][0]["path_m"], _first_frame(summary)))
    (bounds, walked_m, frame), (far_bounds, far_walked_m, far_frame) = results
    assert far_bounds == pytest.approx(bounds, abs=1e-5)
    assert walked_m == pytest.approx(2.75, abs=0.03) and far_walked_m == pytest.approx(walked_m, abs=1e-3)
    assert np.abs(far_frame - frame).mean() < 0.1
    assert _walk(Path("map.obj").resolve(), "sofa", "up_axis: z")["success"]
