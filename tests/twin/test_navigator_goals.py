"""The navigator's rooms, descriptions and several stops. Its eyes are a mock that knows each thing by its colour."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import ndimage
from support.scenes import FURNISHED, FURNISHED_ROOMS, box, write_stage
from support.twin_runs import room_settings, verified_events

from simyard import twin
from simyard.config.settings import check
from simyard.embodied.navigation.perception import ChatPerception, Detection
from simyard.embodied.navigation.rooms import RoomReader
from simyard.errors import SimyardError
from simyard.twin.agents.minds.navigator_goals import BeyondTheNavigator, wanted_at
from simyard.twin.config import TaskConfig, TwinConfig

CHANNELS = {"chair": [(1, 0, 0), (0, 0, 1)], "bed": [(0, 1, 0)], "fridge": [(1, 0, 1)], "stove": [(0, 1, 1)]}


@pytest.fixture(autouse=True)
def eyes(monkeypatch):
    def detect(self, ask, rgb, name):
        is_lit = rgb > rgb.max(axis=2, keepdims=True) // 4
        shows = sum((is_lit == np.array(own, bool)).all(axis=2) for own in CHANNELS.get(name, []))
        parts = ndimage.find_objects(ndimage.label(shows)[0]) if np.any(shows) else []
        boxes = [(across.start, down.start, across.stop, down.stop) for down, across in parts]
        return [Detection(own, eyes.strength) for own in boxes if min(own[2] - own[0], own[3] - own[1]) > 3]

    eyes = SimpleNamespace(strength=1.0)
    monkeypatch.setattr(ChatPerception, "detect", detect)
    monkeypatch.setattr(ChatPerception, "rooms", lambda self, ask, names: dict.fromkeys(names, 0.0))
    return eyes


def navigate(goal, body=FURNISHED, top=None, **agents):
    Path("labels.yaml").write_text(
        json.dumps({"rooms": [*FURNISHED_ROOMS, {"name": "Office 12", "box": [[0, 4, 0], [1, 5, 3]]}]})
    )
    settings = room_settings(
        scene={"usd_path": write_stage(body, name="home.usda"), "labels": "labels.yaml"},
        camera={"width": 160, "height": 120},
        agents={"action_mode": "navigate", "start_x": 3, "start_y": 3, **agents},
        task={"goal": goal | {"needs_done": True}} if goal else {"prompt": "Find the piano."},
        visualization={"save_frames": False},
    )
    summary = twin.run(check(TwinConfig, settings | {"simulation": {}} | (top or {}), "test"))
    return summary.outcome, verified_events(summary.run_dir)


def activities(events):
    return {event["navigation"]["activity"] for event in events}


@pytest.mark.parametrize("more", [{"colour": "blue"}, {"near": "fridge"}])
def test_it_passes_the_chair_that_does_not_fit(more):
    outcome, events = navigate({"reach": {"thing": "chair", **more}})
    assert outcome["success"] and events[-1]["pose_after"]["x"] > 7


def test_it_goes_straight_back_to_a_thing_that_it_has_passed():
    outcome, events = navigate({"visit": ["fridge", "bed"]})
    back = [event for event in events if event["navigation"]["looking_for"] == "bed"]
    assert outcome["success"] and "recalling" in activities(back) and "exploring" not in activities(back)
    assert sum(event["travelled_m"] for event in back) < 11.5  # the shortest way is about 9.5 m


def test_it_goes_into_a_room_of_the_kind(monkeypatch):
    read = RoomReader.read

    def read_where_it_looks(self, view, ask):
        ahead = view.points((79, 59, 80, 60))[0, 0]
        monkeypatch.setattr(ChatPerception, "rooms", lambda self, ask, names: {"kitchen": float(ahead[0] > 5.05)})
        read(self, view, ask)

    monkeypatch.setattr(RoomReader, "read", read_where_it_looks)
    outcome, events = navigate({"reach": "kitchen"})
    assert outcome["success"] and events[-1]["done"] and outcome["spl"] > 0.3


def test_it_returns_to_a_doubtful_sighting_before_its_time_runs_out(eyes):
    eyes.strength = 0.45
    outcome, events = navigate({"reach": "bed"}, top={"simulation": {"duration": 40}})
    assert outcome["success"] and max(event["pose_after"]["x"] for event in events) > 4


@pytest.mark.parametrize("outdoors", [False, True])
def test_it_stays_indoors_unless_it_is_sent_out(outdoors):
    with_a_door = FURNISHED.replace(
        box("WestWall", (-0.2, 0, 0), (0, 6, 3)), box("WestWall", (-0.2, 0, 0), (0, 4.8, 3))
    )
    garden = box("Ground", (-12, -3, -0.1), (0, 9, 0))
    _, events = navigate(None, with_a_door + garden, {"simulation": {"duration": 70}}, outdoors=outdoors)
    assert (min(event["pose_after"]["x"] for event in events) < -1.5) is outdoors
    assert outdoors or max(event["pose_after"]["x"] for event in events) > 5


def test_it_finds_a_thing_under_habitats_rules():
    outcome, events = navigate({"reach": "fridge"}, top={"preset": "habitat"})
    assert outcome["success"] and outcome["spl"] > 0.4 and not any(event["clamped"] for event in events)


def test_it_refuses_a_room_that_it_could_know_only_by_its_number():
    with pytest.raises(SimyardError, match="knows a room by its kind"):
        navigate({"reach": "Office 12"})


@pytest.mark.parametrize(
    ("words", "thing", "near"),
    [
        ("Find the red sofa and get close to it.", "red sofa", None),
        ("go to the chair by the bed", "chair", "bed"),
        ("Please look for a first-aid kit next to the exit!", "first-aid kit", "exit"),
        ("Find me a chest of drawers in the guest room, please", "chest of drawers", None),
        ("fire extinguisher", "fire extinguisher", None),
    ],
)
def test_it_reads_an_order_to_find_a_thing(words, thing, near):
    wanted = wanted_at(TaskConfig(prompt=words), 0)
    assert (wanted.thing, wanted.near) == (thing, near)


@pytest.mark.parametrize(
    "words",
    [
        "Walk past the sofa, turn left at the stairs and stop at the second door.",
        "Find the sofa then the bed",
        "Go to the chair that is not red",
        "Find the lamp on the desk",
        "Go upstairs",
        "Go to sleep",
        "Find the biggest table",
        "Find the non-red chair",
        "Go to the room 101",
        "Finde das Sofa",
        "不要去厨房，先左转再直走",
        "",
    ],
)
def test_it_refuses_any_other_sentence(words):
    with pytest.raises(BeyondTheNavigator):
        wanted_at(TaskConfig(prompt=words), 0)
