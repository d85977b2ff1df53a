import base64
import json
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import av
import numpy as np
import pytest
from PIL import Image
from support.command_line import server_of, simyard, simyard_json
from support.robot import run_robot
from support.scenes import ROOM, moved, prim, write_stage
from support.twin_runs import run_in_room

from simyard.twin.interfaces.viewer.cutaway import CutawayRenderer
from simyard.viewer.catalog import Catalog
from simyard.viewer.pages import open_view, resource_of
from simyard.worlds.panel import Panel, picture_size

MOVES = ("Move forward 30 cm.", "左に60度回る。", "stay")


def _moves(folder):
    return json.loads(resource_of(open_view(folder), "moves/0").content)


def test_a_killed_run_opens_up_to_its_last_whole_event():
    folder = run_in_room(MOVES)[0].run_dir
    (folder / "result.json").unlink()
    (folder / "run.jsonl").write_bytes((folder / "run.jsonl").read_bytes()[:-30])
    page = _moves(folder)
    assert (len(page["moves"]), page["status"], page["damage"]) == (2, "incomplete", None)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("manifest.json", "[]", "not a JSON object"),
        ("manifest.json", '{"format_version": 99}', "newer than"),
        ("result.json", "{}", "status"),
        ("run.jsonl", "nonsense\n", "run.jsonl"),
    ],
)
def test_a_damaged_run_is_listed_with_its_cause_beside_the_others(file, content, cause):
    shutil.copytree(run_in_room(MOVES)[0].run_dir, "runs/copy")
    Path("runs/copy", file).write_text(content)
    rows = {row.verdict: row for row in Catalog(Path("runs")).rows()}
    assert rows.keys() == {"finished", "damaged"} and cause in rows["damaged"].message


def test_no_route_serves_a_file_outside_the_runs_folder():
    folder = run_in_room(MOVES)[0].run_dir
    shutil.copytree(folder, "outside")
    Path("secret.png").write_text("secret")
    (folder / "frames/link.png").symlink_to(Path("secret.png").absolute())
    Path("runs/linked").symlink_to(Path("outside").absolute())
    asked = [(run, "summary") for run in ("../outside", str(Path("outside").absolute()), "linked", "a\0b", "x" * 5000)]
    asked += [(folder.name, f"frames/{name}") for name in ("link.png", "../../../secret.png", "\0.png")]
    with server_of("view", "runs") as api:
        assert api.get("/run", params={"run": folder.name, "name": "frames/frame_0000.png"}).status_code == 200
        for run, name in asked:
            assert api.get("/run", params={"run": run, "name": name}).status_code in (400, 404), (run, name)
        assert [row["id"] for row in api.get("/runs").json()["runs"]] == [folder.name]


def test_a_twin_record_takes_under_a_tenth_of_the_references_room():
    done = simyard_json("twin", "run", "--baseline", "shortest_path", "--headless", "--replay")
    files = [file for file in Path(done["run_dir"]).rglob("*") if file.suffix != ".html"]
    assert sum(file.stat().st_size for file in files) / done["decisions"] < 700_000
    assert Path(done["run_dir"], "replay.html").is_file()


def test_a_twin_video_has_a_frame_for_each_tick_and_overwrites_only_when_forced():
    folder, size = run_in_room(MOVES)[0].run_dir, ("--width", 480, "--height", 270)
    made = simyard_json("video", folder, "--fps", 5, *size)
    with av.open(made["path"]) as video:
        stream = video.streams.video[0]
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(stream)]
        assert (stream.codec_context.name, stream.average_rate, frames[0].shape) == ("h264", 5, (270, 480, 3))
    assert made["frames"] == len(frames) == 30 and np.abs(frames[0].astype(int) - frames[-1]).mean() > 1
    assert "--force" in simyard("video", folder, "-o", made["path"], *size, expect=2).stderr
    assert "both" in simyard("video", folder, "--width", 480, expect=2).stderr
    pictures = Path(simyard_json("video", folder, "--frames-only", "--force", *size)["path"])
    assert len(list(pictures.glob("*.png"))) == 30


def test_on_stairs_the_ceiling_stays_off_and_the_distance_is_the_scores():
    simyard("twin", "generate", "--seed", 7, "--storeys", 2, "--rooms", 6, "-o", "office.usdz")
    trip = ("--usd", "office.usdz", "--start", "lobby", "--goal", "main office", "--baseline", "shortest_path")
    run = simyard_json("twin", "run", *trip, "--headless")
    with (
        mock.patch.object(CutawayRenderer, "aim", autospec=True, side_effect=CutawayRenderer.aim) as aim,
        mock.patch.object(Panel, "write", autospec=True, side_effect=Panel.write) as write,
    ):
        list(open_view(Path(run["run_dir"])).video((480, 270)).frames)
    moves, cuts = _moves(Path(run["run_dir"]))["moves"], [call.args[2] for call in aim.call_args_list]
    feet, upstairs = [z for move in moves for _, _, z in move["path"]], moves[-1]["pose_after"]["z"]
    on_stairs = [cut for z, cut in zip(feet, cuts, strict=True) if 0.1 < z < upstairs - 0.3]
    assert on_stairs and max(on_stairs) < upstairs < cuts[-1]
    path_m = json.loads(Path(run["run_dir"], "result.json").read_text())["outcome"]["agents"][0]["path_m"]
    walked = [call.args[1] for call in write.call_args_list if call.args[1].startswith("walked")]
    assert sum(move["length_m"] for move in moves) == pytest.approx(path_m, abs=0.01)
    assert walked[-1].startswith(f"walked {path_m:.1f} m")


def test_the_other_worlds_make_videos():
    Path("c.yaml").write_text("{mock_environment: true, policy: mock, task: 0, max_steps: 12}")
    robot, town = simyard_json("robot", "run", "-c", "c.yaml"), simyard_json("town", "run", "--hours", 0.05)
    counts = [simyard_json("video", run["run_dir"], "--width", 320, "--height", 180)["frames"] for run in (robot, town)]
    assert counts == [13, 61]


def test_japanese_letters_each_have_a_shape_of_their_own():
    def drawn(letter):
        (panel := Panel((640, 360))).write(letter)
        return panel.beside(Image.new("RGB", picture_size((640, 360)))).tobytes()

    letters = "左右前進回るカメラ\U000e0100"
    assert len(set(map(drawn, letters))) == len(letters)


def test_a_building_at_a_surveys_coordinates_keeps_its_millimetres():
    site = prim("Xform", "Site", moved(500_000, 5_400_000, 0), ROOM)
    start = {"start_x": 500_002, "start_y": 5_400_001}
    folder = run_in_room(scene={"usd_path": write_stage(site, name="site.usda")}, agents=start)[0].run_dir
    mesh = json.loads(resource_of(open_view(folder), "building").content)
    corners = np.frombuffer(base64.b64decode(mesh["parts"][0]["columns"]["position"]), "<f4").reshape(-1, 3)
    assert corners.min(axis=0) + np.array(mesh["origin"]) == pytest.approx([499_999.8, 5_399_999.8, -0.1], abs=1e-3)


def test_a_twin_run_exports_without_the_twins_extra():
    folder = run_in_room(MOVES)[0].run_dir
    absent = "import sys; sys.modules |= dict.fromkeys(['pxr', 'numba', 'scipy', 'shapely', 'trimesh', 'matplotlib'])"
    program = f"{absent}; import simyard.web.twin.plan; from simyard.cli import app; app()"
    done = subprocess.run([sys.executable, "-c", program, "export", folder], capture_output=True, text=True)
    assert done.returncode == 0 and "The building is not shown" in done.stdout + done.stderr, done.stderr


def test_a_robot_replay_shows_a_moved_scene_from_its_first_picture():
    def first_picture(suite):
        summary, _ = run_robot(suite=suite, task=0, policy="mock", max_steps=1)
        return np.array(open_view(summary.run_dir).resource(["picture", "0", "0"]), int)

    assert np.abs(first_picture("libero_object_moved") - first_picture("libero_object")).max() > 50
