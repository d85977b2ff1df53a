"""One step: the agent acts on the world as it saw it, and then a second passes for the residents."""

import math
from dataclasses import dataclass, field, replace

from simyard.embodied.language.command import Command
from simyard.errands.events import Action, Speech
from simyard.errands.house.model import BODY
from simyard.errands.names import AGENT
from simyard.errands.rules.geometry import REACH_M, Geometry, Pointed, is_in_reach
from simyard.errands.rules.handling import HANDLINGS, Refused
from simyard.errands.rules.memory import look_round
from simyard.errands.rules.routines import face, live
from simyard.errands.rules.speech import answer, in_earshot
from simyard.errands.rules.state import State
from simyard.spatial.pose import Pose, heading_to, wrapped

STRIDE_M = 1.0
PITCH_LIMIT_DEG = 75.0
STOP_SHORT_M = 0.7  # of what the agent walks up to
ATTENTION_S = 5  # for which a resident who is spoken to stands still


@dataclass
class Result:
    """What came of an action, in the words that the agent is told."""

    text: str
    is_refused: bool = False
    speech: list[Speech] = field(default_factory=list)


def step(state: State, geometry: Geometry, action: Action, *, may_ask: bool) -> Result:
    """Changes the state by one action and one second. A refused action takes its second too."""
    try:
        result = _act(state, geometry, action, may_ask)
    except Refused as reason:
        result = Result(str(reason), is_refused=True)
    state.time_s += 1
    for resident in state.residents:
        result.speech += live(state, geometry, resident)
    return result


def _act(state: State, geometry: Geometry, action: Action, may_ask: bool) -> Result:
    match action.verb:
        case "wait" | "give up":
            return Result("You waited." if action.verb == "wait" else "You gave up.")
        case "unclear":
            raise Refused("That was not read as one action, so you did nothing.")
        case "move":
            return _move(state, geometry, action.command or Command())
        case "go":
            return _move(state, geometry, _towards(state.pose, _pointed(state, geometry, action)))
        case "ask" if not may_ask:
            raise Refused("You may not ask in this errand.")
        case "ask":
            return _ask(state, geometry, action)
    pointed = _pointed(state, geometry, action)
    if not is_in_reach(state.pose, pointed.point):
        raise Refused(f"That is out of reach. Come within {REACH_M:g} m of it.")
    return Result(HANDLINGS[action.verb](state, geometry, pointed))


def _pointed(state: State, geometry: Geometry, action: Action) -> Pointed:
    width, height = geometry.camera.width, geometry.camera.height
    if not (action.pixel and 0 <= action.pixel[0] < width and 0 <= action.pixel[1] < height):
        raise Refused(f"That pixel is outside the picture of {width} x {height}.")
    if not (pointed := geometry.point_at(state, action.pixel)):
        raise Refused("There is nothing at that pixel.")
    return pointed


def _towards(pose: Pose, pointed: Pointed) -> Command:
    is_floor = pointed.point[2] < BODY.step_height
    distance = math.dist(pose.feet[:2], pointed.point[:2]) - (0 if is_floor else STOP_SHORT_M)
    return Command(max(distance, 0.0), yaw_delta=wrapped(heading_to(pose.feet, pointed.point) - pose.yaw))


def _move(state: State, geometry: Geometry, command: Command) -> Result:
    before = state.pose
    limited = replace(command, distance=min(max(command.distance, -STRIDE_M), STRIDE_M), vertical=0.0)
    feet, obstacle = geometry.stride(state, limited.shift_from(before)) if limited.distance else (before.feet, None)
    pitch = min(max(before.pitch + command.pitch_delta, -PITCH_LIMIT_DEG), PITCH_LIMIT_DEG)
    state.pose = Pose(*feet, wrapped(before.yaw + command.yaw_delta), pitch)
    if not limited.distance:
        return Result("You turned." if command.yaw_delta or command.pitch_delta else "You stayed.")
    walked = f"You walked {math.dist(before.feet, feet):.2f} m"
    return Result(f"{walked}, and ran into {obstacle}." if obstacle else f"{walked}.")


def _ask(state: State, geometry: Geometry, question: Action) -> Result:
    """Asks the nearest resident in view who can hear, or else the nearest who can."""
    if not question.kind:
        raise Refused("Name the kind of thing that you ask about.")
    if not (hearers := in_earshot(state, geometry, state.pose)):
        raise Refused("Nobody is near enough to hear you.")
    half_view_deg = geometry.camera.view_width_deg / 2
    ahead = (
        hearer
        for hearer in hearers
        if abs(wrapped(heading_to(state.pose.feet, hearer.pose.feet) - state.pose.yaw)) < half_view_deg
    )
    resident = next(ahead, hearers[0])
    face(resident, state.pose.feet)
    look_round(state, geometry, resident)
    resident.stays_until_s = max(resident.stays_until_s, state.time_s + ATTENTION_S)
    asked = Speech(AGENT, resident.name, f"Where is the {question.topic}?")
    return Result(f"You asked {resident.name}.", speech=[asked, answer(state, resident, question)])
