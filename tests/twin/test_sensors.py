"""Depth, masks and calibration, checked against boxes whose corners are known."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.scenes import ROOM, box, prim, write_stage
from support.twin_runs import room_settings, run_in_room

from simyard import twin
from simyard.errors import SimyardError
from simyard.twin.config import TwinConfig
from simyard.twin.sensors.masks import masks_png
from simyard.twin.sensors.reading import depth_png
from simyard.twin.session import Session, open_scene

RED_BOX = np.array([(5.1, 0.5, 0), (5.9, 1.5, 1.8)])


def _config(body=ROOM, **sections):
    settings = room_settings(**sections)
    write_stage(body)
    return TwinConfig.model_validate(settings)


def _seen(config, name="agent"):
    return Session(config, open_scene(config)).observe(name).sensors


def _mask_of(reading, name):
    (found,) = (each for each in reading.objects if each.name == name)
    return found, reading.masks == found.id


def test_depth_is_along_the_optical_axis_and_the_camera_is_opencvs():
    (reading,) = twin.capture(_config())
    _, partition = _mask_of(reading, "partition wall")
    assert reading.depth[partition] == pytest.approx(3, abs=1e-4)
    focal = 36 / np.tan(np.radians(30))
    assert reading.intrinsics == pytest.approx(np.array([[focal, 0, 47.5], [0, focal, 35.5], [0, 0, 1]]))
    facing_x = [[0, 0, 1, 2], [-1, 0, 0, 1], [0, -1, 0, 1.6], [0, 0, 0, 1]]
    assert reading.camera_to_world == pytest.approx(np.array(facing_x), abs=1e-6)


@pytest.mark.parametrize("camera", [{}, {"width": 61, "height": 97, "fov": 100}])
def test_unprojected_depth_lies_on_the_known_surfaces(camera):
    poses = [(8, 3, 0, -150, -25), (7, 1, 0, 170, -40), (9, 5.5, 0, -120, -10)]
    for reading in twin.capture(_config(camera=camera), poses):
        points = reading.points()
        assert points[_mask_of(reading, "floor")[1], 2] == pytest.approx(0, abs=1e-3)
        on_box = points[_mask_of(reading, "red box")[1]]
        assert ((RED_BOX[0] - 1e-3 <= on_box) & (on_box <= RED_BOX[1] + 1e-3)).all()
        assert np.abs(on_box[:, None] - RED_BOX).min(axis=(1, 2)).max() < 1e-3


def test_where_nothing_is_seen_depth_is_zero_and_the_mask_is_minus_one():
    (sky,) = twin.capture(_config(), [(2.5, 3, 0, 0, 80)])
    assert (sky.depth[10, 48], sky.masks[10, 48]) == (0, -1) and np.isnan(sky.points()[10, 48]).all()


def test_a_things_unnamed_parts_are_one_object_with_one_id_in_every_view():
    parts = box("Mesh_0", (3.5, 0.5, 0), (4, 1.5, 0.8)) + box("Mesh_1", (3.9, 0.5, 0.8), (4, 1.5, 1.5))
    config = _config(ROOM + prim("Xform", "OfficeChair_2", prim("Xform", "Geom", parts)))
    first, second = twin.capture(config, [(1, 1, 0, 0, -10), (1, 3, 0, -35, -10)])
    chair, pixels = _mask_of(first, "office chair")
    rows, columns = np.nonzero(pixels)
    assert (chair.prim_path, chair.pixels) == ("/OfficeChair_2", len(rows))
    assert chair.box == (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1)
    assert first.points()[pixels, 2].max() > 1.4 and _mask_of(second, "office chair")[0].id == chair.id


def test_other_agents_and_markers_are_named_in_the_masks():
    team = [{"name": "Ann"}, {"name": "Bo", "start_x": 4, "start_y": 1.5}]
    goal = {"reach": [4, 0.4, 1.2], "markers": True}
    objects = _seen(_config(agents={"team": team, "sensors": ["masks"]}, task={"goal": goal}), "Ann").objects
    assert {("agent:Bo", "Bo"), ("marker:green", "green ball")} <= {(each.prim_path, each.name) for each in objects}


def test_an_agent_gets_only_the_sensors_that_it_declares():
    assert _seen(_config()) is None
    reading = _seen(_config(agents={"sensors": ["depth"]}))
    assert reading.depth.any() and (reading.masks, reading.objects, reading.intrinsics) == (None, None, None)
    with pytest.raises(SimyardError, match="depth and camera"):
        reading.points()
    blind = _seen(_config(agents={"sensors": ["depth", "masks"], "blind": True}))
    assert not blind.depth.any() and blind.objects == ()


def test_the_pictures_of_depth_and_masks_read_back():
    (reading,) = twin.capture(_config(), [(8, 3, 0, -150, 0)])
    assert np.asarray(Image.open(io.BytesIO(depth_png(reading.depth)))) / 1000 == pytest.approx(reading.depth, abs=6e-4)
    assert np.asarray(Image.open(io.BytesIO(depth_png(np.array([[65.5, 70.0]]))))).tolist() == [[65500, 0]]
    colours = np.asarray(Image.open(io.BytesIO(masks_png(reading.masks))))
    for each in reading.objects:
        assert ((colours == list(bytes.fromhex(each.colour[1:]))).all(axis=2) == (reading.masks == each.id)).all()
    assert not colours[reading.masks == -1].any()


@pytest.mark.parametrize(("sensors", "is_privileged"), [(["depth"], False), (["depth", "masks"], True)])
def test_a_python_agent_steers_by_depth_and_its_record_owns_up_to_masks(sensors, is_privileged):
    Path("ranger.py").write_text(
        "def act(request, seed):\n    return f'move forward {request.sensors.depth[36, 48] - 2.25:.2f} m'\n"
    )
    summary, events = run_in_room(vlm={"backend": "python", "model": "ranger.py:act"}, agents={"sensors": sensors})
    assert events[0]["pose_after"]["x"] == pytest.approx(2.75)
    assert {"privileged" in row["model"] for row in (*events, *summary.outcome["agents"])} == {is_privileged}
