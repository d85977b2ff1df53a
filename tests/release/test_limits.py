"""Each stated limit, passed by far, under a cap on memory and processor time; and disks that take no more."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.command_line import SIMYARD
from support.evals import eval_file
from support.scenes import prim, write_stage

from simyard.runs import open_run

resource = pytest.importorskip("resource")
MEMORY_BYTES, CPU_S = 2_000_000_000, 40
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
TWIN = ["twin", "run", "--backend", "scripted", "--headless"]


def capped(*arguments, file_bytes=resource.RLIM_INFINITY):
    def cap():
        for kind, most in (("DATA", MEMORY_BYTES), ("CPU", CPU_S), ("FSIZE", file_bytes)):
            resource.setrlimit(getattr(resource, f"RLIMIT_{kind}"), (most, most))

    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run([*SIMYARD, *arguments], capture_output=True, text=True, preexec_fn=cap, env=one_thread)
    assert done.returncode in (1, 2) and "Traceback" not in done.stderr, done.stderr[-2000:]
    return done.stderr


def written(name, text):
    Path(name).write_text(text)
    return name


def sparse(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)
    return name


def _instancer(name, count, inner):
    lists = f"point3f[] positions = {[(0, 0, 0)] * count}\nint[] protoIndices = {[0] * count}"
    return prim("PointInstancer", name, lists, "rel prototypes = <P>", inner)


@pytest.mark.parametrize("command", [["eval"], ["town", "scenario"], ["robot", "run", "-c"], [*TWIN, "-c"]])
@pytest.mark.parametrize(
    "make",
    [
        lambda: sparse("a.yaml", 10**10),
        lambda: written("a.yaml", BOMB),
        lambda: written("a.yaml", "a: " + "[" * 400_000),
    ],
    ids=["size", "aliases", "nesting"],
)
def test_every_yaml_reader_refuses_too_much(command, make):
    assert "limit" in capped(*command, make())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (lambda: ["twin", "inspect", sparse("a.usdc", 10**10)], "too large"),
        (
            lambda: [
                "twin",
                "inspect",
                write_stage(_instancer("A", 999, _instancer("P", 999, _instancer("P", 999, prim("Cube", "P"))))),
            ],
            "too large",
        ),
        (lambda: [*TWIN, "-c", written("a.yaml", "camera: {width: 1000000}")], "4096"),
        (lambda: [*TWIN, "-c", written("a.yaml", f"agents: {{team: {[{}] * 5000}}}")], "64"),
        (lambda: ["town", "run", "--residents", "100000000"], "10,000"),
        (lambda: ["town", "scenario", sparse("a.json", 10**10)], "limit"),
        (lambda: ["town", "scenario", written("a.json", "[" * 10**6)], "nested"),
        (
            lambda: ["town", "scenario", written("a.json", json.dumps({"name": "a", "terrain": ["." * 3000] * 3000}))],
            "1024",
        ),
        (lambda: ["town", "ask", "Samir", "wait " * 20_000], "1000"),
        (lambda: ["eval", eval_file(seeds=200_000, tasks=[{"suite": "twin_see", "tasks": 200_000}])], "200,000 trials"),
        (lambda: ["eval", eval_file(), "--workers", "1000000"], "4096"),
        (lambda: ["compare", sparse("a.json", 10**10), "a.json"], "limit"),
    ],
)
def test_input_past_a_limit_is_refused_quickly(arguments, cause):
    assert cause in capped(*arguments())


JOBS = {
    "twin": [*TWIN, "--duration", "500", "--no-save-frames"],
    "robot": ["robot", "run", "-c", "mock.yaml"],
    "town": ["town", "run", "--hours", "48"],
    "eval": ["eval", "eval.yaml"],
}


@pytest.fixture
def _inputs():
    written("mock.yaml", "{policy: mock, mock_environment: true, episodes: 50}")
    eval_file(seeds=100)


@pytest.mark.usefixtures("_inputs")
@pytest.mark.parametrize("job", JOBS)
def test_a_disk_that_fills_up_stops_the_job_and_the_record_still_opens(job):
    if job == "twin":  # with room, so that the kernels are compiled and kept
        subprocess.run([*SIMYARD, *TWIN, "--duration", "1", "--output-dir", "warm"], check=True, capture_output=True)
    message = capped(*JOBS[job], "--output-dir", "out", file_bytes=200_000)
    assert "File too large" in message or "disk" in message
    runs = [open_run(manifest.parent) for manifest in Path("out").rglob("manifest.json")]
    assert any(list(run.events()) for run in runs)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a folder that even root cannot write to")
@pytest.mark.usefixtures("_inputs")
@pytest.mark.parametrize("job", JOBS)
def test_a_folder_that_cannot_be_written_is_named(job):
    assert "/proc/simyard" in capped(*JOBS[job], "--output-dir", "/proc/simyard")
