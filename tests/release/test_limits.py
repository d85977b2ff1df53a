"""Each stated limit, passed by far, under a cap on memory and processor time; and disks that take no more."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from support.command_line import SIMYARD, simyard_json
from support.evals import eval_file
from support.scenes import prim, sheet, write_stage

from simyard.runs import open_run

resource = pytest.importorskip("resource")
MEMORY_BYTES, CPU_S = 2_000_000_000, 40
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
TWIN = ["twin", "run", "--backend", "scripted", "--headless"]


def capped(*arguments, file_bytes=resource.RLIM_INFINITY, memory_bytes=MEMORY_BYTES):
    def cap():
        for kind, most in (("DATA", memory_bytes), ("CPU", CPU_S), ("FSIZE", file_bytes)):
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


def _nested_instancers(depth):
    inner = prim("Cube", "P")
    for _ in range(depth):
        inner = _instancer("P", 1, inner)
    return write_stage(inner)


def test_sixteen_nested_instancers_load_and_seventeen_are_refused():
    assert simyard_json("twin", "inspect", _nested_instancers(16))["triangles"] == 12
    assert "16 nested point instancers" in capped("twin", "inspect", _nested_instancers(17))


def _usd_with(pictures):
    def textured(number, picture):
        surface = f"color3f inputs:diffuseColor.connect = </M{number}/T.outputs:rgb>\ntoken outputs:surface"
        texture = f"asset inputs:file = @{picture}@\nfloat3 outputs:rgb"
        return prim(
            "Material",
            f"M{number}",
            f"token outputs:surface.connect = </M{number}/S.outputs:surface>",
            prim("Shader", "S", 'uniform token info:id = "UsdPreviewSurface"', surface),
            prim("Shader", "T", 'uniform token info:id = "UsdUVTexture"', texture),
        ) + sheet(f"S{number}", [(0, 0, 0), (1, 0, 0), (0, 1, 0)], f"rel material:binding = </M{number}>")

    return write_stage("".join(textured(*each) for each in enumerate(pictures)))


def _obj_with(pictures):
    written("a.mtl", "".join(f"newmtl {picture}\nmap_Kd {picture}\n" for picture in pictures))
    faces = "".join(f"o {picture}\nusemtl {picture}\nf 1/1 2/1 3/1\n" for picture in pictures)
    return written("a.obj", f"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n{faces}")


def _gltf_with(pictures):
    numbers, attributes = range(len(pictures)), {"POSITION": 0, "TEXCOORD_0": 1}
    scene = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": sparse("a.bin", 36), "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": kind} for kind in ("VEC3", "VEC2")],
        "images": [{"uri": picture} for picture in pictures],
        "textures": [{"source": number} for number in numbers],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": number}}} for number in numbers],
        "meshes": [{"primitives": [{"attributes": attributes, "material": number}]} for number in numbers],
        "nodes": [{"mesh": number} for number in numbers],
        "scenes": [{"nodes": list(numbers)}],
    }
    return written("a.gltf", json.dumps(scene))


@pytest.mark.parametrize("scene_with", [_usd_with, _obj_with, _gltf_with])
def test_too_many_texels_are_refused_before_they_are_decoded(scene_with):
    pictures = [f"{number}.png" for number in range(96)]  # 1.6 GB when decoded
    Image.new("RGB", (2048, 2048)).save(pictures[0])
    for picture in pictures[1:]:
        os.link(pictures[0], picture)
    assert "400,000,000 pixels" in capped("twin", "inspect", scene_with(pictures), memory_bytes=600_000_000)


@pytest.mark.parametrize(("gigabytes", "is_enough"), [(4, False), (8, True)])
@pytest.mark.slow
def test_a_robot_with_too_little_address_space_says_so_and_fails_no_episode(gigabytes, is_enough):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (gigabytes * 1_024_000_000,) * 2)

    command = [*SIMYARD, "robot", "record", "--suite", "goal", "--task", "7", "-o", "set"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, Path("set").exists()) == (0 if is_enough else 2, is_enough), done.stderr[-2000:]
    assert is_enough or "ran out of memory" in done.stderr
    assert "Traceback" not in done.stderr and "failure" not in done.stderr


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
@pytest.mark.slow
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
