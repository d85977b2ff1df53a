"""Runs, exported as a training set."""

import json
import shutil
from pathlib import Path

import numpy as np
import pyarrow.json
import pytest
from PIL import Image
from support.command_line import simyard, simyard_json
from support.scenes import ROOM, write_stage
from support.twin_runs import room_settings

from simyard import twin
from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.twin.apps.dataset.export import export_dataset
from simyard.twin.apps.dataset.sources import find_runs
from simyard.twin.config import TwinConfig
from simyard.twin.replay import stored_config
from simyard.twin.session import Session, open_scene

STORED = Path(__file__).parents[1] / "release" / "stored" / "1"
NEAR = {"goal": {"reach": [3.5, 1, 1]}}
GIVEN = "with depth (exact, for go to pixel), pose (exact), colour, collisions"


def _run(replies=("stay",), **sections):
    return twin.run(TwinConfig.model_validate(room_settings(replies, **sections))).run_dir


def _rows(*paths, folder="set", **options):
    export_dataset([Path(path) for path in paths or ["runs"]], Path(folder), **options)
    return [json.loads(line) for line in Path(folder, "metadata.jsonl").read_text().splitlines()]


def _pixels(name, folder="set"):
    return np.asarray(Image.open(Path(folder, name)))


def test_a_row_holds_what_was_seen_asked_replied_and_done():
    run = open_run(_run(["A wall. Turn left 10 degrees.", "前に1メートル進む"], task=NEAR))
    first, second = _rows()
    call, event = list(run.calls())[-1], list(run.events())[-1]
    assert Path("set", second["file_name"]).read_bytes() == run.read(event["frame"])
    assert second["messages"] == [
        {"role": "user", "content": [{"type": "image", "text": None}, {"type": "text", "text": call["prompt"]}]},
        {"role": "assistant", "content": [{"type": "text", "text": "前に1メートル進む"}]},
    ]
    assert (first["action"], second["action"]) == ("turn left 10 degrees", "move forward 1 m")
    assert (second["pose"], second["command"]["distance"]) == (event["pose_before"], 1)
    assert [first[key] for key in ("success", "decided_by", "stand_in", "stand_in_kind", "privileged", "run")] == [
        *(True, f"scripted (stand-in), {GIVEN}, the goal's coordinates", True, "mock", False, run.path.name)
    ]
    assert first["task"].startswith("Find the point") and "depth_file_name" not in first


def test_only_successes_keeps_the_agents_that_succeeded():
    _run(task=NEAR)
    _run()
    with pytest.raises(SimyardError, match="no run has a success"):
        _rows(only_successes=True)
    _run(task=NEAR, agents={"baseline": "shortest_path"})
    assert sorted(row["outcome"] for row in _rows(folder="all")) == ["failure", "no goal", "success"]
    (row,) = _rows(only_successes=True)
    assert (row["stand_in_kind"], row["privileged"]) == ("privileged oracle", True)
    summary = json.loads(Path("set/dataset.json").read_text())
    assert [summary[key] for key in ("version", "rows", "runs", "runs_left_out", "stand_in")] == [1, 1, 1, 2, True]
    # Loaders take a column's type from its first rows, so none may be all null.
    assert "null" not in str(pyarrow.json.read_json("all/metadata.jsonl").schema)


def test_depth_and_masks_are_drawn_again_and_agree_with_the_camera():
    team = [{"name": "Ann"}, {"name": "Bo", "start_x": 4, "start_y": 1.8, "start_yaw": 90}]
    _run(["look down 20 degrees", "stay"], agents={"team": team})
    row = [row for row in _rows(sensors=["depth", "masks"]) if row["agent"] == "Ann"][-1]
    colours = {each["name"]: list(bytes.fromhex(each["colour"][1:])) for each in row["objects"]}
    y, x = np.nonzero((_pixels(row["masks_file_name"]) == colours["floor"]).all(axis=2))
    rays = np.linalg.solve(row["intrinsics"], [x, y, np.ones_like(x)]) * _pixels(row["depth_file_name"])[y, x] / 1000
    assert (np.array(row["camera_to_world"]) @ np.vstack([rays, np.ones_like(x)]))[2] == pytest.approx(0, abs=2e-3)
    assert "Bo" in colours and len(x) > 100 and not row["privileged"]


def test_pictures_that_were_not_saved_are_drawn_again_with_all_that_the_model_got():
    replies, memory = ["look around", "move forward 1 m", "stay"], {"memory_frames": 1, "memory_map": True}
    saved = _rows(_run(replies, agents=memory), folder="saved")
    drawn = _rows(_run(replies, agents=memory, visualization={"save_frames": False}))
    assert [len(row["file_names"]) for row in saved] == [2, 7, 3]
    for kept, again in zip(saved, drawn, strict=True):
        assert (
            kept["messages"] == again["messages"] and len(kept["messages"][0]["content"]) == len(kept["file_names"]) + 1
        )
        assert all((_pixels(name, "saved") == _pixels(name)).all() for name in kept["file_names"])


def test_moves_that_had_no_prompt_of_ours_are_paired_with_the_task():
    config = TwinConfig.model_validate(room_settings(task=NEAR, agents={"sensors": ["masks"]}))
    session = Session(config, open_scene(config))
    folder = session.record(outside_agent=True).path
    session.act({"agent": "turn left"})
    (row,) = _rows(folder)
    assert (row["prompt"], row["outcome"], row["privileged"]) == (row["task"], "unfinished", True)
    given = f"{GIVEN}, the goal's coordinates, a navigator with depth (exact)"
    assert row["decided_by"] == f"outside agent, {given}, with object masks (privileged)"
    (row,) = _rows(_run(["No"], agents={"action_mode": "choice", "choice_by": "looking"}), folder="looking")
    assert row["messages"][1]["content"][0]["text"] == row["action"] and row["action"].startswith("turn left")


def test_an_answer_from_a_menu_is_not_paired_with_the_menu_of_moves():
    task = {"question": "Is there a red box?"}
    (row,) = _rows(_run(["Yes"], task=task, agents={"action_mode": "choice", "choice_by": "menu"}))
    assert row["prompt"] == row["task"] and "yes" in row["messages"][1]["content"][0]["text"]


def test_a_moved_scene_is_named_with_a_flag_and_a_changed_one_is_refused():
    _run()
    Path("scene.usda").rename("moved.usda")
    assert len(_rows(folder="plain")) == 1
    with pytest.raises(SimyardError, match="give --scene"):
        _rows(sensors=["depth"])
    write_stage(ROOM.replace("(5, ", "(4, "), name="changed.usda")
    with pytest.raises(SimyardError, match="does not replay in changed"):
        _rows(sensors=["depth"], scene_path="changed.usda")
    (row,) = _rows(sensors=["depth"], scene_path="moved.usda")
    assert _pixels(row["depth_file_name"])[36, 48] == 3000


def test_the_folder_is_whole_or_absent_and_nothing_is_overwritten():
    good, bad = _run(), _run(["turn left"])
    (bad / "run.jsonl").write_text((bad / "run.jsonl").read_text().replace("turn left", "turn right"))
    with pytest.raises(SimyardError, match=r"is damaged: run\.jsonl: entry 1 was altered"):
        _rows(good, bad)
    assert {path.name for path in Path().iterdir()} == {"runs", "scene.usda"}
    Path("set").mkdir()
    assert len(_rows(good, good, shutil.copytree(good, Path("copy", good.name)))) == 1
    with pytest.raises(SimyardError, match="already exists"):
        _rows(good)


def test_released_runs_are_exported_and_other_worlds_are_passed_over():
    for name in ("twin-run", "town-run", "robot-run", "twin-runs/point"):
        shutil.copytree(STORED / name, Path("runs", name))
    rows = _rows("runs/twin-runs", folder="hall", scene_path=str(STORED / "twin-runs" / "hall.usda"), sensors=["depth"])
    assert [row["reply"] for row in rows] == [event["raw_text"] for event in open_run("runs/twin-runs/point").events()]
    shutil.rmtree("runs/twin-runs")
    assert [row["pose"] for row in _rows()] == [event["pose_before"] for event in open_run("runs/twin-run").events()]


def test_a_record_from_before_occlusion_and_sky_is_drawn_without_them():
    camera = stored_config(open_run(STORED / "twin-runs" / "point"), None).camera
    assert (camera.ambient_occlusion, camera.sky) == (False, False)
    camera = stored_config(open_run(_run()), None).camera
    assert (camera.ambient_occlusion, camera.sky) == (True, True)


@pytest.mark.slow
def test_the_command_exports_an_evaluations_records():
    Path("eval.yaml").write_text("agents: {oracle: {baseline: oracle}}\ntasks: [{suite: twin_reach, tasks: 1}]\n")
    simyard_json("eval", "eval.yaml", "--output-dir", "evaluation", "--workers", 1)
    printed = simyard_json("twin", "dataset", "evaluation", "-o", "set", "--only-successes", "--masks")
    assert printed["rows"] == len(Path("set/metadata.jsonl").read_text().splitlines()) > 0 and printed["stand_in"]
    assert "no such folder" in simyard("twin", "dataset", "gone", "-o", "other", expect=2).stderr


def test_the_command_says_what_it_wrote():
    _run(["turn left", "stay"])
    printed = simyard_json("twin", "dataset", "runs", "-o", "set")
    assert (printed["path"], printed["decided_by"]) == (
        str(Path("set").resolve()),
        {f"scripted (stand-in), {GIVEN}": 2},
    )


@pytest.mark.slow
def test_of_a_checklist_only_the_runs_behind_its_report_are_taken():
    Path("questions.txt").write_text("How many chairs are there?\n")
    Path("mine.py").write_text("def answer(request, seed):\n    return open('word.txt').read()\n")
    agent = ("--backend", "python", "--model", "mine.py:answer", "--duration", 1, "--output-dir", "lists")
    for word in ("answer 3", "answer 9"):
        Path("word.txt").write_text(word)
        simyard_json("twin", "checklist", "questions.txt", *agent)
    (folder,) = Path("lists").iterdir()
    (reported,) = find_runs([folder])
    assert next(reported.events())["raw_text"] == "answer 9"
    assert len(find_runs([folder / "records"])) == 2
