"""A changed, cut or missing file of a run is never taken for whole."""

import json
import shutil
import zlib
from pathlib import Path

import pytest
from pydantic import RootModel
from support.command_line import simyard
from support.twin_runs import run_in_room

from simyard.errors import SimyardError
from simyard.runs import Recorder, RecordError, open_run
from simyard.runs.integrity import alterations, damage_to
from simyard.viewer.catalog import Catalog
from simyard.viewer.pages import open_view, resource_of
from simyard.viewer.video import write_video

STORED = Path(__file__).parents[1] / "release" / "stored"
MOVES = ("Move forward 30 cm.", "Turn left 60 degrees.", "stay")


def cut(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def change(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


def drop_last_line(file):
    file.write_bytes(b"".join(file.read_bytes().splitlines(True)[:-1]))


def add_half_a_line(file):
    file.write_bytes(file.read_bytes() + b'{"step"')


def recording():
    recorder = Recorder("runs", "test", RootModel({}), lambda run: RootModel({}))
    recorder.add_file("measurements.json.z", zlib.compress(b'{"votes": 5}'))
    (recorder.path / "rollouts").mkdir()
    (recorder.path / "rollouts/0.mp4").write_bytes(b"stands in for a video")
    frame = recorder.add_frame("map", next(Path(__file__).parents[2].glob("docs/pictures/*.png")).read_bytes())
    recorder.add_event(RootModel({"map_frame": frame["frame"]}))
    return recorder


@pytest.mark.parametrize("spoil", [cut, change, Path.unlink])
@pytest.mark.parametrize("name", ["measurements.json.z", "rollouts/0.mp4", "frames/map.png", "run.jsonl"])
def test_every_file_of_a_run_is_checked(name, spoil):
    folder = recording().finish().run_dir
    assert list(alterations(open_run(folder))) == []
    spoil(folder / name)
    assert name in next(alterations(open_run(folder)))


@pytest.mark.parametrize("spoil", [cut, change])
@pytest.mark.parametrize("name", ["measurements.json.z", "frames/map.png"])
def test_the_files_of_a_killed_run_are_checked_too(name, spoil):
    folder = recording().path
    assert list(alterations(open_run(folder))) == []
    spoil(folder / name)
    assert name in next(alterations(open_run(folder)))


def test_a_run_can_still_be_shown_after_its_videos_are_deleted():
    folder = recording().finish().run_dir
    shutil.rmtree(folder / "rollouts")
    assert damage_to(open_run(folder)) is None


def test_verify_fails_an_experiments_run_whose_measurements_were_rewritten():
    Path("e.yaml").write_text("residents: 2\nhours: 0.1\narms: {a: []}")
    simyard("town", "experiment", "e.yaml")
    (file,) = Path().rglob("measurements.json.z")
    simyard("verify", file.parent)
    file.write_bytes(zlib.compress(zlib.decompress(file.read_bytes()).replace(b"25", b"26")))
    assert "measurements.json.z was altered" in simyard("verify", file.parent, expect=1).stdout


@pytest.mark.parametrize("manifest", sorted(STORED.rglob("manifest.json")), ids=lambda file: file.parent.name)
def test_no_record_of_an_earlier_release_is_called_damaged(manifest):
    assert list(alterations(open_run(manifest.parent))) == []


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("run.jsonl", cut),
        ("run.jsonl", drop_last_line),
        ("run.jsonl", add_half_a_line),
        ("run.jsonl", change),
        ("calls.jsonl", drop_last_line),
        ("frames/frame_0001.png", cut),
        ("frames/frame_0001.png", Path.unlink),
    ],
)
def test_a_damaged_run_is_marked_in_the_list_and_on_its_page_and_makes_no_video(name, spoil):
    folder = run_in_room(MOVES)[0].run_dir
    assert Catalog(Path("runs")).rows()[0].verdict == "finished"
    spoil(folder / name)
    (row,) = Catalog(Path("runs")).rows()
    page = json.loads(resource_of(open_view(folder), "summary").content)
    assert (row.verdict, page["verdict"], page["outcome"]) == ("damaged", "damaged", "")
    assert name in row.message and name in page["message"]
    with pytest.raises(SimyardError, match="is damaged"):
        write_video(open_view(folder), Path("v.mp4"), None, None)
    assert not Path("v.mp4").exists()


def test_reading_a_log_that_stops_before_the_runs_end_raises():
    folder = recording().finish().run_dir
    drop_last_line(folder / "run.jsonl")
    with pytest.raises(RecordError, match="does not end where the run ended"):
        list(open_run(folder).events())


def test_a_cut_robot_run_makes_no_data_set():
    from simyard.robot.dataset.from_run import write_dataset

    folder = shutil.copytree(STORED / "2" / "robot-run", "run")
    drop_last_line(Path(folder, "run.jsonl"))
    with pytest.raises(RecordError, match=r"run\.jsonl"):
        write_dataset(open_run(folder), Path("data"))
