"""No command leaves a cut file, keeps one in a cache, or overwrites work."""

import contextlib
import os
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import platformdirs
import pytest
from pydantic import RootModel
from support.scenes import ROOM, write_stage
from typer.testing import CliRunner

from simyard.atomic import in_place_when_whole
from simyard.cli import app
from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.own_tasks import OwnTask
from simyard.runs import Recorder, RecordError, open_run
from simyard.runs.integrity import alterations
from simyard.runs.video import VideoWriter
from simyard.scenes.building.labels import load_labels
from simyard.scenes.built_in import cached_scene
from simyard.scenes.generate.files import write_building, write_flat
from simyard.scenes.generate.generate import generate_building

KERNEL = """
from simyard.render.jit import kernel

@kernel
def double(x):
    return 2 * x

print(double(2), double(1.25), sum(double.stats.cache_hits.values()))
"""
LABELLER = """
import sys
from pathlib import Path
from simyard.twin.apps.plan.label_edits import LabelEdit, LabelsFile

print(flush=True)
input()
for number in range(12):
    label = {"name": f"{sys.argv[1]} {number}", "box": [[0, 0, 0], [1, 1, 1]]}
    LabelsFile(Path("l.yaml")).apply(LabelEdit(kind="thing", new=label))
"""
WRITER = """
from pathlib import Path
from simyard.atomic import in_place_when_whole

with in_place_when_whole(Path("slow.txt")) as partial:
    partial.write_text("half")
    print(flush=True)
    input()
"""


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return platformdirs.user_cache_path("simyard", ensure_exists=True)


@pytest.fixture(scope="module")
def building():
    return generate_building(0, "home", 1, 3)


@contextlib.contextmanager
def room_for(size_bytes):
    """Stands in for a full disk: a write fails once its file has this size."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def python(*arguments):
    return subprocess.Popen([sys.executable, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def cut(file):
    os.truncate(file, file.stat().st_size // 2)


def twin(*arguments):
    return CliRunner().invoke(app, ["twin", *map(str, arguments)])


@pytest.mark.parametrize("name", ["b.usdz", "b.usdc", "b.usda"])
def test_a_building_that_does_not_fit_on_the_disk_is_an_error_and_leaves_no_file(building, name):
    write_building(building, whole := Path("whole", name))
    for size in (whole.stat().st_size - 10, 100_000):
        with pytest.raises(SimyardError, match="cannot write"), room_for(size):
            write_building(building, Path("full", name))
        assert list(Path("full").iterdir()) == []


def test_the_flat_is_whole_or_absent_and_its_cut_copy_in_the_cache_is_made_again(own_cache):
    stage = write_flat(Path("whole"))
    with pytest.raises(SimyardError, match="cannot write"), room_for(stage.stat().st_size - 10):
        write_flat(Path("flat"))
    assert not Path("flat").exists()
    whole = cached_scene().read_bytes()
    cut(cached_scene())
    assert cached_scene().read_bytes() == whole


def test_a_line_or_a_frame_that_does_not_fit_leaves_the_record_sound():
    recorder = Recorder("runs", "test", RootModel({}), lambda run: RootModel({}))
    with pytest.raises(RecordError), room_for(100):
        recorder.add_event(RootModel({"text": "long" * 100}))
    with pytest.raises(RecordError), room_for(100):
        recorder.add_frame("f", bytes(200))
    recorder.add_event(RootModel({"text": "short"}))
    run = open_run(recorder.finish("error").run_dir)
    assert ([event["text"] for event in run.events()], list(alterations(run))) == (["short"], [])
    assert list((run.path / "frames").iterdir()) == []


def test_a_video_that_does_not_fit_is_an_error():
    def write(name):
        with contextlib.closing(VideoWriter(Path(name), 64, 64, 10)) as video:
            for frame in np.random.default_rng(0).integers(0, 255, (30, 64, 64, 3), np.uint8):
                video.add(frame)
        return Path(name).stat().st_size

    for size in (write("whole.mp4") - 10, 1000):
        with pytest.raises(RecordError, match="cannot write the video"), room_for(size):
            write(f"{size}.mp4")


def test_a_cut_building_in_the_cache_is_made_again(own_cache):
    whole = (path := cached_scene(0)).read_bytes()
    cut(path)
    assert cached_scene(0).read_bytes() == whole


def test_a_cut_task_in_the_cache_is_made_again(own_cache):
    task = OwnTask("own", 0, "mine", "(define (problem mine))", ())
    cut(task.bddl_file)
    assert task.bddl_file.read_text() == task.text


def test_a_cut_kernel_in_the_cache_is_compiled_again(own_cache):
    Path("double.py").write_text(KERNEL)
    assert python("double.py").communicate()[0] == "4 2.5 0\n"
    cut(next(own_cache.glob("kernels/*.npz")))
    for hits in (1, 2):
        assert python("double.py").communicate()[0] == f"4 2.5 {hits}\n"


@pytest.mark.parametrize("edited", ["b.usda", "b_textures/*"])
def test_generate_replaces_an_edited_building_only_when_forced(own_cache, edited):
    command = ("generate", "--rooms", 3, "-o", "b.usda")
    twin(*command)
    file = next(Path().glob(edited))
    file.write_bytes((generated := file.read_bytes()) + b"\n# mine\n")
    refused = twin(*command)
    assert (refused.exit_code, file.read_bytes()) == (2, generated + b"\n# mine\n")
    assert "--force" in refused.stderr
    assert (twin(*command, "--force").exit_code, file.read_bytes()) == (0, generated)


def test_a_plan_replaces_an_earlier_plan_and_not_one_that_was_drawn_on():
    command = ("plan", write_stage(ROOM), "-o", "plan.svg")
    assert [twin(*command).exit_code, twin(*command).exit_code] == [0, 0]
    Path("plan.svg").write_text("with my notes")
    assert (twin(*command).exit_code, Path("plan.svg").read_text()) == (2, "with my notes")


def test_two_processes_that_save_one_labels_file_lose_no_edit():
    with python("-c", LABELLER, "left") as left, python("-c", LABELLER, "right") as right:
        left.stdout.readline(), right.stdout.readline()
        for process in (left, right):
            print(file=process.stdin, flush=True)
    assert len({label.name for label in load_labels(Path("l.yaml")).things}) == 24


def test_the_next_write_removes_what_a_killed_one_left_and_spares_a_live_one():
    def write():
        with in_place_when_whole(Path("quick.txt")) as partial:
            partial.write_text("whole")
        return len(list(Path().glob(".*.part")))

    with python("-c", WRITER) as process:
        process.stdout.readline()
        assert write() == 1
        process.kill()
    assert write() == 0
