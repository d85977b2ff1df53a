"""Generated buildings: their plans, what stands in them, and their files."""

import hashlib
import importlib
import itertools
import json
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest
from pxr import Sdf
from support.scenes import paths_of
from typer.testing import CliRunner

from simyard import disk_cache
from simyard.cli import app
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.building.words import in_words
from simyard.scenes.built_in import cached_scene
from simyard.scenes.config import SceneConfig
from simyard.scenes.generate.catalogue import PORTABLE, THINGS
from simyard.scenes.generate.files import write_building
from simyard.scenes.generate.furnishing.arrangements import arrange
from simyard.scenes.generate.generate import draw_portables, generate_building
from simyard.scenes.generate.plan.floor_space import FloorSpace, Prism
from simyard.scenes.generate.plan.geometry import Rect, corners_of
from simyard.scenes.generate.plan.room_types import HALLS, KINDS, OTHER_ROOMS, USUAL_ROOMS
from simyard.scenes.generate.solids import block, moved
from simyard.scenes.geometry.shapes import Shape, joined
from simyard.scenes.load import load_scene
from simyard.scenes.model import NO_TEXTURE, Mesh
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.nav_graph import NavGraph
from simyard.twin.config import AgentSettings
from simyard.twin.sim.body import AgentBody


@pytest.fixture
def checks(monkeypatch):
    """The benchmark's checks of a written building."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module("building_faults")


@pytest.fixture(scope="module")
def two_storeys(tmp_path_factory):
    building, path = generate_building(1, "home", 2, 6), tmp_path_factory.mktemp("buildings") / "home.usdz"
    write_building(building, path)
    return building, path


def generate(*arguments):
    return CliRunner().invoke(app, ["twin", "generate", *map(str, arguments)])


@pytest.mark.parametrize(("seed", "digest"), [(0, "e0bed212f5c2"), (1, "677c62bf90fc"), (7, "55d88c939143")])
def test_a_seed_gives_the_building_that_stored_runs_were_made_in(seed, digest):
    building = generate_building(seed)
    ways = [*(door[0] for door in building.circulation.doors), building.circulation.exit]
    layout = [
        [(room.type.name, room.storey, corners_of(room.outline)) for room in building.plan.rooms],
        [(way.frame, way.width) for way in ways],
        [(variant, frame) for variant, (_, frame) in building.circulation.pallets.items()],
        [(item.name, item.box) for items in building.items.values() for item in items],
    ]
    assert hashlib.sha256(json.dumps(layout).encode()).hexdigest()[:12] == digest


def test_every_room_and_thing_can_be_reached_in_every_variant(two_storeys, checks):
    assert checks.faults_in(two_storeys[1]) == []


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "storeys", "rooms"), [("home", 3, 6), ("office", 3, 12), ("home", 1, 12)])
def test_the_extreme_sizes_are_valid(tmp_path, checks, kind, storeys, rooms):
    building = generate_building(5, kind, storeys, rooms)
    write_building(building, tmp_path / "building.usdz")
    assert (building.kind, len(building.plan.storeys), len(building.plan.rooms)) == (kind, storeys, rooms)
    assert checks.faults_in(tmp_path / "building.usdz") == []


def test_the_checks_notice_a_cut_off_room_and_an_overlap(tmp_path, checks):
    path = tmp_path / "building.usdc"
    building = generate_building(0, "home", 1, 5)
    write_building(building, path)
    layer, door = Sdf.Layer.FindOrOpen(str(path)), building.circulation.doors[0][0]
    bathroom_door = next(side for door in building.circulation.doors for side in door if side.room.type.is_private)
    for thing, way in (("Bathtub_1", bathroom_door), ("Toilet_1", door)):
        place = layer.GetAttributeAtPath(f"/Building/Storey_1/Bathroom/{thing}.xformOp:translate")
        place.default = (way.frame.x, way.frame.y, 0)
    layer.Save()
    faults = "\n".join(checks.faults_in(path))
    assert "the bathroom is cut off" in faults
    assert "Bathtub_1 is in a wall" in faults
    assert "Toilet_1 overlaps" in faults


def test_a_pallet_in_a_doorway_lengthens_the_way_through_it(two_storeys, checks):
    building, path = two_storeys
    room, frame = building.circulation.pallets["pallet_in_doorway"]
    before, behind = ((*frame.point(0, y), room.elevation) for y in (-1.3, 0.7))
    plain = checks.Walked(path)

    def metres(lattice):
        ends = np.full(len(lattice.spots), np.inf)
        ends[lattice.nearest(behind, 1)] = 0
        return lattice.distances_to(ends)[0][lattice.nearest(before, 1)[0]]

    assert metres(plain.lattice) == pytest.approx(2, abs=0.3)
    assert 3 < metres(checks.Walked(path, "pallet_in_doorway", plain).lattice) < np.inf


def test_the_scene_has_the_rooms_storeys_and_things_by_their_names(two_storeys):
    building, path = two_storeys
    scene = load_scene(SceneConfig(usd_path=str(path), variants={"/Building": {"obstacle": "pallet_at_exit"}}))
    counts = Counter(item.name for items in building.items.values() for item in items)
    assert scene.warnings == []
    assert {region.name for region in scene.regions} == {room.type.name for room in building.plan.rooms}
    assert [storey.elevation for storey in scene.storeys] == pytest.approx([0, 2.8])
    assert {name: len(paths_of(scene, name)) for name in THINGS} == {name: counts[name] for name in THINGS}
    assert [in_words(each) for name in ("exit", "pallet") for each in paths_of(scene, name)] == ["exit", "pallet"]


def test_each_portable_kind_is_there_half_the_time_and_then_one_to_four_times():
    draws = [Counter(draw_portables(Random(seed))) for seed in range(4000)]
    for thing in PORTABLE:
        shares = np.bincount([draw[thing] for draw in draws]) / len(draws)
        assert shares == pytest.approx([0.5, 0.125, 0.125, 0.125, 0.125], abs=0.03)


def test_the_size_of_a_building_has_no_bearing_on_its_portable_things_or_its_exit(two_storeys):
    def drawn(building):
        names = Counter(item.name for items in building.items.values() for item in items if item.name in PORTABLE)
        return names, building.circulation.exit.width

    assert drawn(generate_building(1, "office", 1, 3)) == drawn(two_storeys[0])


def test_a_few_small_rooms_grow_to_hold_many_portable_things():
    building = generate_building(127)
    assert sum(item.name in PORTABLE for items in building.items.values() for item in items) == 24
    assert [room.outline.area > 20 for room in building.plan.rooms[1:]] == [True, True]


def test_rooms_have_their_own_names_and_between_them_hold_all_the_furniture():
    names = set()
    for kind in KINDS:
        rooms = [*HALLS[kind], *USUAL_ROOMS[kind], *OTHER_ROOMS[kind]]
        assert len({room.name for room in rooms}) == len(rooms)
        for arrangement in {name for room in rooms for name in (*room.needs, *room.extras)}:
            names |= {item.name for seed in range(3) for item in arrange(arrangement, Random(seed), kind).items}
    assert set(THINGS) - names == set(PORTABLE)


@pytest.mark.parametrize("seeds", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_no_furniture_is_a_stair(seeds):
    rooms = [room for kind in KINDS for room in (*HALLS[kind], *USUAL_ROOMS[kind], *OTHER_ROOMS[kind])]
    names = sorted({*PORTABLE, *(name for room in rooms for name in (*room.needs, *room.extras))})
    climbed = set()
    for name, seed in itertools.product(names, range(seeds)):
        arrangement = arrange(name, Random(seed), KINDS[seed % 2])
        west, south, east, north = arrangement.box.rect.grown(0.5)
        parts = [block((west, east), (south, north), (-0.1, 0), "white")]
        for _, model, frame, z in arrangement.items:
            parts += moved(model.parts, (frame.x, frame.y, z), 90 * frame.turns)
        points, triangles = joined([Shape(part.points, part.triangles) for part in parts])
        blank, builder = np.zeros((len(triangles), 3, 3)), SceneBuilder(SceneConfig())
        mesh = Mesh.of(points, triangles, blank, blank[..., :2], blank, np.full(len(triangles), NO_TEXTURE))
        builder.place(builder.add_mesh(mesh), "/Thing", np.eye(4)[None])
        body, rng = AgentBody(CollisionWorld(builder.build()), AgentSettings()), Random(seed)
        starts = [(west + rng.uniform(0, 0.125), south + rng.uniform(0, 0.125), 0.0) for _ in range(3)]
        if (highest := max(NavGraph(body, start).spots[:, 2].max() for start in starts)) > body.hull.step_height:
            climbed.add((name, round(highest, 2)))
    assert climbed == set()


def test_furniture_may_not_cut_a_room_in_two_or_leave_a_thing_out_of_reach():
    space = FloorSpace(Rect(0, 0, 6, 3).polygon)
    assert not space.claim([Prism(Rect(2.5, 0.1, 3.5, 2.4))], [])
    assert space.claim([Prism(Rect(2.5, 0.1, 3.5, 2.1))], [])
    assert not space.claim([Prism(Rect(0.1, 0.1, 2.5, 1.2))], [], goals=[Rect(1, 0.1, 1.3, 0.3)])
    assert space.claim([Prism(Rect(0.1, 0.1, 2.5, 1.2))], [], goals=[Rect(1, 0.8, 1.3, 1.0)])


@pytest.mark.parametrize("name", ["a.usdz", "my [flat].USDA", "c.usd"])
def test_generate_writes_a_file_that_loads_with_its_pictures(tmp_path, name):
    result = generate("--seed", 3, "--rooms", 3, "--kind", "Office", "-o", tmp_path / "new" / name, "--json")
    said = json.loads(result.stdout)
    scene = load_scene(SceneConfig(usd_path=said["path"]))
    assert (said["rooms"], said["storeys"], said["kind"]) == (3, 1, "office")
    assert said["things"] == sum(len(paths_of(scene, thing)) for thing in THINGS)
    assert scene.textures
    assert scene.warnings == []


def test_the_same_seed_replaces_a_generated_file_with_the_same_bytes(tmp_path):
    path = tmp_path / "building.usdz"
    generate("--rooms", 3, "-o", path)
    first = path.read_bytes()
    assert generate("--rooms", 3, "-o", path).exit_code == 0
    assert path.read_bytes() == first


@pytest.mark.parametrize("content", ["#usda 1.0\n", "notes", ""])
def test_a_file_of_the_users_own_is_kept(tmp_path, content):
    (path := tmp_path / "mine.usda").write_text(content)
    result = generate("--rooms", 3, "-o", path)
    assert (result.exit_code, path.read_text(), list(tmp_path.iterdir())) == (2, content, [path])
    assert "already exists" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seed", -1], "0 or more"),
        (["--kind", "ofice"], "did you mean office?"),
        (["--rooms", 13], "3 to 12 rooms"),
        (["--storeys", 0], "1 to 3 storeys"),
        (["--storeys", 3, "--rooms", 5], "at least 6 rooms"),
        (["--rooms", 3, "-o", "building.glb"], ".usdz, .usd, .usda, .usdc"),
    ],
)
def test_bad_options_are_refused_with_the_cause(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = generate("-o", "building.usdz", *arguments)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.stderr


def test_the_cache_survives_a_race_and_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache.platformdirs, "user_cache_path", lambda _: tmp_path)
    monkeypatch.setattr(disk_cache, "MAX_PACKAGE_BYTES", 15_000_000)
    (folder := tmp_path / "buildings").mkdir()
    for name, used_at in (("recent", 2000), ("old", 1000)):
        (folder / f"building-{name}.usdz").write_bytes(bytes(10_000_000))
        os.utime(folder / f"building-{name}.usdz", (used_at, 0))
    with ThreadPoolExecutor(2) as pool:
        (path,) = set(pool.map(cached_scene, [0, 0]))
    assert {file.name for file in folder.iterdir()} == {path.name, "building-recent.usdz"}
    written = path.stat()
    assert load_scene(SceneConfig(usd_path="builtin:building:0")).regions
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
