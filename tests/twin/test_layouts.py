"""Layout against layout, in a hall whose partition has a door at each end."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support.command_line import simyard, simyard_json
from support.scenes import box, prim, write_stage
from support.twin_runs import verified_events

from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.experiments.twin.layouts import compare_layouts
from simyard.scenes.config import SceneConfig
from simyard.twin.apps.layouts.heat_map import HeatMap
from simyard.twin.apps.layouts.layout import Layout
from simyard.twin.apps.layouts.trips import Trip, TripsFile, read_trips
from simyard.twin.apps.layouts.variants import named_scenes
from simyard.twin.config import TwinConfig


def _room(name, west, east):
    outline = f"custom float2[] simyard:outline = {[(west, 0), (east, 0), (east, 6), (west, 6)]}"
    return prim("Xform", name, outline, "custom float2 simyard:heights = (0, 3)")


WALLS = "".join(
    [
        box("Floor", (0, 0, -0.1), (8, 6, 0)),
        box("WestWall", (-0.2, 0, 0), (0, 6, 3)),
        box("EastWall", (8, 0, 0), (8.2, 6, 3)),
        box("SouthWall", (0, -0.2, 0), (8, 0, 3)),
        box("NorthWall", (0, 6, 0), (8, 6.2, 3)),
        box("MiddleWall", (3.9, 1.2, 0), (4.1, 4.8, 3)),
        _room("Office", 0, 4),
        _room("Store", 4, 8),
    ]
)
PRINTER, SOFA = box("Printer", (7, 0.2, 0), (7.6, 0.8, 1)), box("Sofa", (0.1, 4, 0), (0.9, 5.8, 0.8))
PALLET, SECOND_PALLET = box("Pallet", (3.5, 0, 0), (4.5, 1.2, 1.1)), box("Pallet_2", (3.5, 4.8, 0), (4.5, 6, 1.1))
OBSTACLES = {"none": "", "pallet": PALLET, "both_doors": PALLET + SECOND_PALLET}
ACROSS = [{"start": [x, y], "goal": "printer"} for x, y in ((1, 0.6), (2, 1), (1.5, 2))]


def _hall():
    variants = "".join(f'"{name}" {{\n{body}}}\n' for name, body in OBSTACLES.items())
    meta = 'variants = {string obstacle = "none"}\nprepend variantSets = "obstacle"'
    hall = prim("Xform", "Hall", WALLS, PRINTER, SOFA, f'variantSet "obstacle" = {{\n{variants}}}', meta=meta)
    return write_stage(hall, name="hall.usda")


def _compared(trips, variants="obstacle=none,pallet", files=None, workers=None, **sections):
    config = TwinConfig.model_validate({"camera": {"width": 32, "height": 24}} | sections)
    scenes = named_scenes(config.scene, files or [_hall()], None if files else variants)
    trips = trips if isinstance(trips, int) else [Trip(**each) for each in trips]
    return compare_layouts(config, scenes, trips, workers=workers)


def _problems(comparison):
    return {(each.layout, each.kind, each.name): each.trips for each in comparison.results.problems}


def test_a_pallet_across_a_door_lengthens_the_paired_paths():
    comparison = _compared([*ACROSS, {"start": "Office", "goal": "the couch"}])
    (contrast,), pairs = comparison.results.differences, comparison.results.pairs
    # The body's axis stops 1 m short of the printer, and clears the wall's north end by 0.25 m.
    round_the_wall = math.dist((1, 0.6), (3.75, 5.05)) + 0.5 + math.dist((4.25, 5.05), (7, 0.8)) - 1
    assert [run.shortest_path_m for run in pairs[0].runs] == pytest.approx([5, round_the_wall], abs=0.3)
    assert (contrast.path_m.pairs, contrast.path_m.higher, contrast.path_m.lower) == (4, 3, 0)
    assert contrast.path_m.difference == pytest.approx(
        np.mean([pair.runs[1].path_m - pair.runs[0].path_m for pair in pairs]), abs=1e-3
    )
    assert (contrast.success.mean, contrast.success.difference, contrast.collisions.difference) == (1, 0, 0)
    assert all(pair.runs[0].start == pair.runs[1].start for pair in pairs)
    assert comparison.results.stand_in_kind == "privileged oracle"
    for run in pairs[0].runs:
        assert verified_events(comparison.report.parent / run.record)[-1]["success"]


def test_what_a_layout_lacks_cuts_off_or_blocks_is_named():
    trips = [ACROSS[0], {"start": [2, 2], "goal": "pallet"}, {"start": [4, 0.6], "goal": "sofa"}]
    comparison = _compared(trips, "obstacle", simulation={"duration": 15})
    assert [layout.name for layout in comparison.results.layouts] == ["none", "both_doors", "pallet"]
    assert _problems(comparison) == {
        ("both_doors", "goal_unreachable", "printer"): [1],
        ("none", "goal_missing", "pallet"): [2],
        ("both_doors", "start_blocked", "(4.00, 0.60)"): [3],
        ("pallet", "start_blocked", "(4.00, 0.60)"): [3],
    }
    assert [len(pair.runs) for pair in comparison.results.pairs] == [3, 0, 0]
    cut_off = comparison.results.differences[0]
    assert (cut_off.success.difference, cut_off.path_m) == (-1, None)
    assert "both_doors has no way to the goal printer (trip 1)" in comparison.report.read_text()


def test_generated_trips_run_in_both_files_though_their_paths_and_things_differ():
    before = write_stage(prim("Xform", "Before", WALLS, PRINTER, SOFA), name="before.usda")
    after = write_stage(prim("Xform", "After", WALLS, PRINTER), name="<b>$after$.usda")
    comparison = _compared(3, files=[before, after])
    assert [(pair.goal, len(pair.runs)) for pair in comparison.results.pairs] == [("printer", 2)] * 3
    assert _problems(comparison) == {("<b>$after$.usda", "goal_missing", "sofa"): []}
    assert comparison.results.differences[0].path_m.difference == 0
    assert "&lt;b&gt;$after$.usda lacks the goal sofa" in (page := comparison.report.read_text())
    assert "<b>$after" not in page


def test_a_room_that_has_moved_or_gone_is_named():
    plain = write_stage(WALLS + PRINTER, name="plain.usda")
    swapped = write_stage(WALLS.replace("Office", "Kitchen").replace("Store", "Office") + PRINTER, name="swapped.usda")
    trips = [{"start": room, "goal": "printer"} for room in ("office", "store")]
    comparison = _compared(trips, files=[plain, swapped])
    assert [run.start.x < 4 for run in comparison.results.pairs[0].runs] == [True, False]
    assert any("share no start in office" in warning for warning in comparison.results.warnings)
    assert _problems(comparison)["swapped.usda", "start_missing", "store"] == [2]


def test_a_model_takes_the_oracles_place_and_its_collisions_are_paired():
    script = {"backend": "scripted", "replies": ["move forward 1 m"]}
    results = _compared([{"start": [1.2, 0.6], "goal": "printer"}], vlm=script, simulation={"duration": 6}).results
    (contrast,) = results.differences
    assert (results.agent, contrast.success.difference, contrast.collisions.difference) == (
        "scripted (stand-in), with depth (exact, for go to pixel), pose (exact), colour, collisions",
        -1,
        4,
    )


def test_an_outage_stops_the_comparison_and_counts_against_no_layout():
    Path("down.py").write_text("def act(request, seed):\n    raise ConnectionError('no route')\n")
    comparison = _compared(ACROSS, vlm={"backend": "python", "model": "down.py:act"})
    results = comparison.results
    assert (results.status, len(results.pairs), results.differences[0].success) == ("error", 1, None)
    assert "no route" in results.message and "stopped early" in comparison.report.read_text()


@pytest.mark.slow
def test_two_workers_run_at_once_and_give_the_results_of_one():
    # With one worker, the second process never comes.
    Path("pair.py").write_text(
        "import os, time\n"
        "def act(request, seed):\n"
        "    os.makedirs(f'workers/{os.getpid()}', exist_ok=True)\n"
        "    while len(os.listdir('workers')) < 2 and time.time() < os.stat('workers').st_mtime + 60:\n"
        "        time.sleep(0.05)\n"
        "    return 'move forward 1 m'\n"
    )
    settings = {
        "vlm": {"backend": "python", "model": "pair.py:act", "check_vision": False},
        "simulation": {"duration": 6},
    }
    two = _compared(ACROSS, workers=2, **settings).results
    assert len(list(Path("workers").iterdir())) == 2
    one = _compared(ACROSS, **settings, visualization={"output_dir": "serial"}).results
    records = {"pairs": {"__all__": {"runs": {"__all__": {"record"}}}}}
    assert two.model_dump(exclude=records) == one.model_dump(exclude=records)
    assert [len(pair.runs) for pair in two.pairs] == [2, 2, 2] and two.differences[0].collisions.higher


@pytest.mark.slow
def test_ctrl_c_keeps_the_pairs_that_are_done_and_the_same_command_runs_the_rest():
    def interrupt(placed, run):
        if placed.number == 2:
            raise KeyboardInterrupt

    config = TwinConfig.model_validate({"camera": {"width": 32, "height": 24}, "task": {"goal": {"reach": "sofa"}}})
    scenes = named_scenes(config.scene, [_hall()], "obstacle=none,pallet")
    results = compare_layouts(config, scenes, 3, on_run=interrupt).results
    assert (results.status, [(pair.goal, len(pair.runs)) for pair in results.pairs]) == ("interrupted", [("sofa", 2)])

    resumed = compare_layouts(config, scenes, 3)
    assert (resumed.results.status, [len(pair.runs) for pair in resumed.results.pairs]) == ("finished", [2, 2, 2])
    assert resumed.results.pairs[0] == results.pairs[0]
    assert list(Path("runs").resolve().iterdir()) == [resumed.report.parent]
    assert len(list(resumed.report.parent.glob("records/*/*/result.json"))) == 6


def test_the_heat_map_counts_each_trip_once_where_it_passes():
    layout = Layout("none", TwinConfig(scene=SceneConfig(usd_path=_hall())), print)
    there_and_back = np.array([(1, 1, 0), (3, 1, 0), (1, 1, 0)])
    heat = HeatMap(layout, [there_and_back, np.array([(2, 0.5, 0), (2, 4, 0)])])
    left, right, bottom, top = heat.plans[0].extent
    rows, columns = heat.counts[0].shape

    def count(x, y):
        return heat.counts[0][int((y - bottom) / (top - bottom) * rows), int((x - left) / (right - left) * columns)]

    assert [count(2, 1), count(1.2, 1), count(2, 3.5), count(6, 3)] == [2, 1, 1, 0]


@pytest.mark.parametrize(
    ("trip", "cause"),
    [
        ({"start": "ofice", "goal": "sofa"}, "trip 1: no layout has the start: .*did you mean office"),
        ({"start": "office", "goal": "printr"}, "trip 1: no layout has the goal: .*did you mean printer"),
    ],
)
def test_a_name_that_no_layout_knows_is_refused_before_any_run(trip, cause):
    with pytest.raises(SimyardError, match=cause):
        _compared([trip])
    assert not Path("runs").exists()


@pytest.mark.parametrize(
    ("files", "variants", "cause"),
    [
        (["hall.usda"], None, "2 to 8 layouts, and not 1"),
        (["hall.usda"] * 2, None, "named twice"),
        (["hall.usda", "other.usda"], "obstacle", "of one file"),
        (["hall.usda"], "obstacles", "did you mean /Hall:obstacle"),
        (["hall.usda"], "/Hall:obstacle=none,palet", "did you mean pallet"),
        (["hall.glb"], "obstacle", "not a USD file"),
        (["gone.usda"], "obstacle", "gone.usda: No such file"),
    ],
)
def test_a_wrong_choice_of_layouts_says_why(files, variants, cause):
    _hall()
    with pytest.raises(SimyardError, match=cause):
        named_scenes(SceneConfig(), files, variants)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "trips: Field required"),
        ("version: 2\ntrips: 7", "version 2 is newer"),
        ("trips: [{start: [1], goal: sofa}]", r"trips.0.start: expected a room's name, or a point"),
        ("trips: [{start: [1, x], goal: sofa}]", r"trips.0.start: expected a room's name, or a point"),
        ("trips: [{start: hall, gaol: sofa}]", "did you mean goal"),
        ("trips: [{start: hall, goal: [1, 2]}]", r"expected a name, a prim path, a point \[x, y, z\]"),
        (f"trips: [{'{start: a, goal: b},' * 1001}]", "at most 1000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_trips_file_says_why(text, cause):
    Path("trips.yaml").write_text(text)
    with pytest.raises(SimyardError, match=cause):
        read_trips(Path("trips.yaml"))


def test_a_trips_file_from_windows_reads_the_same():
    text = "version: 1\n\ntrips:\n  - {start: 101, goal: {see: sofa}}\n  - {start: [1, 2], yaw: 90, goal: [3, 4, 1]}\n"
    Path("trips.yaml").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert [(trip.start, trip.yaw, trip.goal_in_words) for trip in read_trips(Path("trips.yaml"))] == [
        ("101", None, "see sofa"),
        ((1, 2), 90, "(3.00, 4.00, 1.00)"),
    ]


_SCALARS = st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["", " ", "sofa", "/"])
_VALUES = _SCALARS | st.lists(_SCALARS, max_size=4)


@given(st.fixed_dictionaries({"start": _VALUES, "goal": _VALUES}))
def test_any_trip_is_read_or_refused_with_a_message(trip):
    try:
        (read,) = check(TripsFile, {"trips": [trip]}, "trips").trips
    except SimyardError as error:
        assert str(error).startswith("trips: trips.0.")
    else:
        assert read.start_in_words and len(read.goal.targets) == 1


def test_a_run_that_uses_up_its_requests_has_failed():
    straight_on = {"backend": "scripted", "replies": ["move forward 1 m"], "max_requests": 10}
    trips = [{"start": [x, 0.6], "yaw": 0, "goal": "printer"} for x in (1, 2, 5)]
    (contrast,) = _compared(trips, vlm=straight_on).results.differences
    assert (contrast.success.pairs, contrast.success.difference, contrast.success.settled) == (3, -0.6667, 0)


@pytest.mark.slow
def test_the_command_prints_what_it_saves():
    Path("trips.yaml").write_text(yaml.safe_dump({"version": 1, "trips": ACROSS}))
    printed = simyard_json(
        "twin", "layouts", _hall(), "--variants", "Obstacle=None,pallet", "--trips", "trips.yaml", "--workers", 2
    )
    folder = Path(printed.pop("report")).parent
    assert printed == json.loads((folder / "results.json").read_text()) and printed["version"] == 1
    longer = printed["differences"][0]["path_m"]
    assert (longer["higher"], longer["settled"]) == (3, 0) and longer["interval_95"][0] < longer["difference"]
    assert "--count" in simyard("twin", "layouts", "--trips", "trips.yaml", "--count", 3, expect=2).stderr
    refused = simyard("twin", "layouts", _hall(), "--variants", "obstacle", "--workers", 0, expect=2)
    assert "--workers must be" in refused.stderr


@pytest.mark.slow
def test_the_manuals_pallet_lengthens_the_paths_of_a_generated_building():
    trips = Path(__file__).parents[2] / "examples" / "twin" / "trips.yaml"
    printed = simyard_json(
        "twin", "layouts", "builtin:building:3", "--variants", "obstacle=none,pallet_in_doorway", "--trips", trips
    )
    (contrast,) = printed["differences"]
    assert (contrast["success"]["pairs"], contrast["success"]["mean"], contrast["path_m"]["lower"]) == (8, 1, 0)
    longer = contrast["path_m"]
    assert [longer["difference"], *longer["interval_95"]] == pytest.approx([4.08, 0.24, 8.33], abs=0.05)
    assert (longer["higher"], longer["settled"]) == (6, 0)
