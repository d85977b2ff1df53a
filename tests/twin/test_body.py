import math
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scenes import ROOM, box, load

from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.kernels.stride import LEDGE, NOTHING
from simyard.spatial.nav_graph import NavGraph
from simyard.twin.config import AgentSettings
from simyard.twin.episode.setup import FLAT_START
from simyard.twin.sim.body import AgentBody

shifts = st.lists(st.tuples(st.floats(0, 2 * math.pi), st.floats(0, 4), st.floats(-1, 1)), min_size=1, max_size=6)


def _body(scene, movement="walk"):
    return AgentBody(CollisionWorld(scene), AgentSettings(movement=movement))


@pytest.fixture(scope="module", params=["walk", "fly"])
def in_the_flat(request):
    scene = load_scene(SceneConfig())
    return _body(scene, request.param), NavGraph(_body(scene), FLAT_START.feet).spots


@pytest.fixture(scope="module", params=["walk", "fly"])
def in_the_room(request, tmp_path_factory):
    os.chdir(tmp_path_factory.mktemp("room"))
    return _body(load(ROOM.replace("4.5", "6")), request.param)


@given(start=st.floats(0, 1), shifts=shifts)
def test_the_body_never_crosses_a_surface_of_the_flat(in_the_flat, start, shifts):
    body, spots = in_the_flat
    feet = tuple(spots[round(start * (len(spots) - 1))])
    for angle, length, rise in shifts:
        shift = np.array([math.cos(angle), math.sin(angle), rise if body.flies else 0]) * length / 20
        for _ in range(20):
            after, _ = body.move(feet, shift)
            # Rays are separate code from collision, so they can judge it.
            through_the_trunk = np.add(feet, [(0, 0, 0.6), (0, 0, 1.1), (0, 0, 1.6)])
            if after != feet:
                assert (body.space.cast(through_the_trunk, np.subtract(after, feet), 1.0).instances < 0).all()
            feet = after


@given(shifts=shifts)
def test_no_stride_is_long_enough_to_pass_a_wall_with_no_thickness(in_the_room, shifts):
    feet = (3.0, 3.0, 0.0)
    for angle, length, _ in shifts:
        feet, _ = in_the_room.move(feet, (10 * length * math.cos(angle), 10 * length * math.sin(angle), 0))
        assert 0.24 < feet[0] < 4.76 and 0.24 < feet[1] < 5.76


def test_the_body_slides_along_a_wall():
    body = _body(load(ROOM))
    feet, obstacle = body.move((4, 1, 0), (2, 2, 0))
    assert feet == pytest.approx((4.75, 3, 0), abs=0.07)
    assert body.space.scene.prim_paths[obstacle] == "/PartitionWall"


def test_stairs_lead_up_and_down_but_a_ledge_stops_a_walker():
    steps = "".join(box(f"Step{n}", (2 + 0.3 * n, 0, 0), (9, 2, 0.2 * (n + 1))) for n in range(8))
    body = _body(load(box("Floor", (0, -3, -1), (9, 2, 0)) + steps))
    top, obstacle = body.move((1, 1, 0), (5, 0, 0))
    assert (top, obstacle) == (pytest.approx((6, 1, 1.6)), NOTHING)
    assert body.move(top, (-5, 0, 0))[0] == pytest.approx((1, 1, 0))
    edge, obstacle = body.move(top, (0, -3, 0))
    assert (edge[2], obstacle) == (pytest.approx(1.6), LEDGE)


def test_a_flyer_rises_and_stops_at_the_floor():
    body = _body(load(ROOM), "fly")
    assert body.move((2, 2, 0), (0, 0, 1))[0] == pytest.approx((2, 2, 1))
    assert body.move((2, 2, 1), (0, 0, -3))[0] == pytest.approx((2, 2, 0), abs=0.07)


def test_bounds_mode_passes_through_things_but_stays_inside():
    feet, obstacle = _body(load(ROOM), "bounds").move((2, 1, 0), (20, 0, 0))
    assert feet == pytest.approx((10.2 - 0.25, 1, 0)) and obstacle != NOTHING
