"""Goals that pick a thing out by its colour, its neighbour or its room."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from support.scenes import FURNISHED, FURNISHED_ROOMS, box, write_stage
from support.twin_runs import run_in_room

from simyard.embodied.language.colours import colour_shares
from simyard.errors import SimyardError
from simyard.runs import open_run


def walk_to(thing, body=FURNISHED):
    Path("labels.yaml").write_text(json.dumps({"rooms": FURNISHED_ROOMS}))
    return run_in_room(
        scene={"usd_path": write_stage(body, name="home.usda"), "labels": "labels.yaml"},
        agents={"baseline": "shortest_path", "start_x": 3, "start_y": 3},
        simulation={"duration": 20},
        task={"goal": {"reach": thing}},
    )


@pytest.mark.parametrize(
    ("more", "words", "is_in_the_kitchen"),
    [
        ({}, "chair", False),
        ({"colour": "Blue"}, "blue chair", True),
        ({"near": "the fridge"}, "chair by the fridge", True),
        ({"room": "kitchen"}, "chair in the kitchen", True),
        ({"colour": "red", "near": "bed", "room": "bedroom"}, "red chair by the bed in the bedroom", False),
    ],
)
def test_only_the_thing_that_fits_is_the_goal(more, words, is_in_the_kitchen):
    summary, events = walk_to({"thing": "chair", **more})
    assert summary.outcome["success"] and (events[-1]["pose_after"]["x"] > 7) is is_in_the_kitchen
    assert open_run(summary.run_dir).config()["task"]["prompt"] == f"Find the {words} and get close to it."


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        ({"thing": "chair", "colour": "green"}, "no chair is green; those there are blue, red"),
        ({"thing": "chair", "colour": "teal"}, "colour"),
        ({"thing": "chair", "color": "red"}, "colour"),
        ({"thing": "chair", "near": "piano"}, "no thing piano"),
        ({"thing": "bed", "room": "kitchen"}, "no bed is in the kitchen"),
        ({"thing": "bed", "near": "kitchen"}, "kitchen is a room"),
        ({"thing": "bed", "near_m": 2}, "within_m"),
        ("red chair by the bed", "goes in a description"),
        ({"thing": "bed", "room": "attic"}, "no room attic"),
        ({"thing": "chair", "colour": "blue", "near": "bed"}, "no chair by a bed is blue"),
        ({"thing": "desk", "near": "stove"}, "no desk is within 1 m of a stove"),  # a wall parts them
    ],
)
def test_a_description_that_nothing_fits_is_refused(thing, cause):
    with pytest.raises(SimyardError, match=cause):
        walk_to(thing, FURNISHED + box("Desk", (4.2, 0.1, 0), (4.9, 0.7, 0.7)))


def test_colours_have_their_everyday_names():
    css = {
        "red": [(255, 0, 0), (178, 34, 34)],
        "orange": [(255, 140, 0)],
        "yellow": [(255, 215, 0)],
        "green": [(34, 139, 34)],
        "blue": [(0, 0, 128), (135, 206, 235)],
        "purple": [(128, 0, 128), (110, 20, 70)],
        "pink": [(255, 105, 180), (255, 182, 193)],
        "brown": [(139, 69, 19), (210, 180, 140), (220, 160, 100)],
        "black": [(20, 20, 25)],
        "grey": [(128, 128, 128)],
        "white": [(255, 250, 240)],
    }
    assert {word: colour_shares(np.array(own))[word] for word, own in css.items()} == dict.fromkeys(css, 1)
    anything = np.frombuffer(random.Random(0).randbytes(30_000), np.uint8).reshape(-1, 3)
    assert sum(colour_shares(anything).values()) == pytest.approx(1)
