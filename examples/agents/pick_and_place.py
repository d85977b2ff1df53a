"""Picks one thing up and puts it on or in another, with the robot's unprivileged tools alone.

Depth proposes regions, and SigLIP says which of them the instruction names. A word rule reads the instruction.
pick_and_place.yaml scores it.
"""

import io
import json
import re
from contextlib import suppress

import numpy as np
from PIL import Image

from simyard.embodied.navigation.vocabulary import INDOOR_THINGS
from simyard.errors import SimyardError
from simyard.models import Message, Model, ModelConfig, Request

SIGLIP = Model(ModelConfig(backend="detector", embedding_model="google/siglip-base-patch16-224"))
SENTENCE = re.compile(r"(?:put|place) the ([\w -]+?) (on top of|on|in) the ([\w -]+)")
NOT_IN_A_NAME = {"and", "then", "the", "of", "on", "in", "not"}  # they show a longer sentence than the rule can read
WRIST = "robot0_eye_in_hand"
SURE = 0.05  # the least chance that SigLIP must give a name, against over a hundred household things
SMALL_M = 0.1  # a thing that may need a closer look
HOVER_M = 0.05


class Stuck(Exception):
    """The agent cannot go on."""


def agent(briefing, tools) -> str:
    """Does the task, and says how it read it and how that went."""
    instruction = re.search(r"Task: (.*)", briefing.text)[1]
    match = SENTENCE.fullmatch(instruction.strip(" .").lower())
    if not match or NOT_IN_A_NAME & {*match[1].split(), *match[3].split()}:
        return f"I did nothing: I read only 'put the X on (or in) the Y', and not {instruction!r}."
    thing_name, relation, place_name = match.groups()
    reading = f"I read: pick up [{thing_name}], and put it {relation} [{place_name}]."
    print(reading)
    try:
        place = find(tools, place_name)
        thing = find(tools, thing_name)
        grasp = pick_up(tools, thing)
        put_down(tools, thing, grasp, place, is_inside=relation == "in")
    except (Stuck, SimyardError) as error:
        return f"{reading} I stopped: {error}"
    return f"{reading} I have put it down."


def find(tools, name: str) -> dict:
    """Gives the region that looks most like the name. If none does, it looks at the small ones from close by."""
    regions = judged_regions(tools, name, "agentview")
    if regions and regions[0]["chance"] >= SURE:
        return regions[0]
    for region in regions:
        if max(np.subtract(region["high"], region["low"])) > SMALL_M:
            continue
        with suppress(SimyardError):  # it may be out of reach
            tools.robot_reach(position=above(region["top"], HOVER_M), orientation=[0, 0, 0])
            for close in judged_regions(tools, name, WRIST, only=region):
                if close["chance"] >= SURE:
                    return close
    raise Stuck(f"I see no {name}")


def judged_regions(tools, name: str, camera: str, only: dict | None = None) -> list[dict]:
    """Lists the regions that a camera sees, each with SigLIP's chance that it is the thing, the likeliest first."""
    answer = tools.robot_regions(camera=camera)
    picture = Image.open(io.BytesIO(answer.png))
    regions = [region for region in json.loads(answer.text)["regions"] if "box" in region]
    if only:
        regions = [region for region in regions if np.allclose(region["top"], only["top"], atol=0.02)]
    rivals = [other for other in INDOOR_THINGS if not set(other.split()) & set(name.split())]
    for region in regions:
        question = Message(f"Is it the {name}?", (cut_out(picture, region["box"]),))
        region["chance"] = SIGLIP.ask(Request((question,), options=(name, *rivals))).scores[name]
        region["camera"] = camera
    return sorted(regions, key=lambda region: -region["chance"])


def cut_out(picture: Image.Image, box: list[int]) -> bytes:
    """Gives a square around a box, as a PNG file."""
    corners = np.reshape(box, (2, 2))
    half = 0.6 * np.ptp(corners, axis=0).max()
    square = (corners.mean(axis=0) + [[-half], [half]]).clip(0, picture.size)
    file = io.BytesIO()
    picture.crop(tuple(square.ravel())).save(file, "PNG")
    return file.getvalue()


def pick_up(tools, thing: dict) -> dict:
    """Tries the proposed grasps until the fingers stay apart after a lift, and gives the one that held."""
    x, y = thing["pixel"]
    for grasp in json.loads(tools.robot_grasps(x=x, y=y, camera=thing["camera"]).text)["grasps"]:
        with suppress(SimyardError):  # there may be no clear way to this one
            tools.robot_reach(position=grasp["approach"], orientation=grasp["orientation"], gripper="open")
            tools.robot_move_to(position=grasp["position"], orientation=grasp["orientation"], gripper="close")
            lifted = tools.robot_move_to(position=above(grasp["position"], HOVER_M))
            if float(re.search(r"fingers are (\S+) m", lifted.text)[1]) > 0.002:
                return grasp
    raise Stuck("no grasp held")


def put_down(tools, thing: dict, grasp: dict, place: dict, is_inside: bool) -> None:
    """Lets go with the thing's underside on the middle of the place, or over its opening."""
    underside = [*thing["top"][:2], thing["low"][2]]
    to_hand = np.subtract(grasp["position"], underside)
    on_the_rim = to_hand + [*place["top"][:2], place["high"][2]]
    release = on_the_rim if is_inside else to_hand + place["top"]
    tools.robot_reach(position=above(on_the_rim, HOVER_M / 2), orientation=grasp["orientation"])
    tools.robot_move_to(position=above(release, 0), orientation=grasp["orientation"], gripper="open")
    tools.robot_move_to(position=above(release, HOVER_M))


def above(point, height_m: float) -> list[float]:
    return np.add(point, [0, 0, height_m]).round(4).tolist()
