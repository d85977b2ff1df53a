"""Words an agent's task, moves and sensors for a program outside: a tool's caller, or an environment's."""

import json
from dataclasses import asdict

from simyard.errors import SimyardError
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.config import TaskConfig
from simyard.twin.events import DecisionEvent
from simyard.twin.sensors.masks import masks_png
from simyard.twin.sensors.reading import SensorReading, depth_png
from simyard.worlds.tools import ToolResult

MAX_LISTED_OBJECTS = 50  # a crowded view must not fill a model's context; twin_measure names the rest
DECIMALS = 6


def task_text(task: TaskConfig) -> str:
    """Returns the prompt, and the question if the prompt does not hold it."""
    prompt = task.prompt or ""
    question = task.question.text if task.question else ""
    return prompt if question in prompt else f"{prompt} {question}".strip()


def task_lines(agent: EmbodiedAgent) -> list[str]:
    """Words the task, and how to end it where that is the agent's to do."""
    lines = [f"Task: {task_text(agent.config.task)}"]
    if agent.judge.question:
        lines.append('Look as much as you like, then move with "answer" and your answer. That ends the walk.')
    elif agent.judge.goal and agent.judge.goal.config.needs_done:
        lines.append('Move with "done" when you are there. That ends the walk, wherever you are.')
    return lines


def event_lines(agent: EmbodiedAgent, event: DecisionEvent) -> list[str]:
    """Words what came of a move."""
    lines = [f"Understood ({event.parse_status}): {'; '.join(event.parse_notes) or 'nothing'}"]
    if event.clamped:
        lines.append("The move was cut down to the body's limits.")
    if event.collided_with:
        lines.append("Something was in the way.")
    return lines + ending_lines(agent, event)


def ending_lines(agent: EmbodiedAgent, event: DecisionEvent) -> list[str]:
    """Words the world's verdict. It never tells an agent that it stands at a goal which waits for its `done`."""
    if agent.judge.question and agent.judge.has_stopped:
        return [f"The answer is {'right' if event.success else 'wrong'}. The walk is over."]
    if form := agent.judge.expected.again:
        return [f'The answer could not be read. Your next move is your last: "answer" and {form.in_words}.']
    if event.success:
        return ["The goal is reached."]
    return ["The goal is not reached. The walk is over."] if agent.judge.has_stopped else []


def view_result(agent: EmbodiedAgent, *lines: str) -> ToolResult:
    """Gathers the lines, the pose and the view, and after those whatever else the agent gets."""
    seen = agent.observe()
    where = f"You are at x = {seen.pose.x:.2f} m, y = {seen.pose.y:.2f} m, heading {seen.pose.yaw:.0f} degrees."
    pictures = [(shown.caption, shown.png) for shown in seen.pictures]
    readings = []
    if sensors := seen.sensors:
        if sensors.depth is not None:
            pictures.append(("the depth of picture 1, in 16-bit millimetres", depth_png(sensors.depth)))
        if sensors.masks is not None:
            pictures.append(("the object masks of picture 1, by each object's colour", masks_png(sensors.masks)))
        readings = _readings(sensors)
    captions = [f"Picture {number} is {caption}." for number, (caption, _) in enumerate(pictures, 2)]
    return ToolResult("\n".join([*lines, where, *captions, *readings]), seen.png, tuple(png for _, png in pictures))


def measurement(agent: EmbodiedAgent, x: int, y: int) -> str:
    """Reads one pixel as JSON, from the sensors that the agent has and no others."""
    sensors = agent.observe().sensors
    camera = agent.sensors.camera
    if not sensors or (sensors.depth is None and sensors.masks is None):
        raise SimyardError("this walk has no depth or masks; name them in twin_start's sensors")
    if not (0 <= x < camera.width and 0 <= y < camera.height):
        raise SimyardError(f"({x}, {y}) is outside the picture, which is {camera.width} by {camera.height} pixels")
    found: dict[str, object] = {}
    if sensors.depth is not None:
        found["depth_m"] = depth_m = round(float(sensors.depth[y, x]), 3) or None
        if sensors.intrinsics is not None:
            found["point"] = depth_m and (sensors.points()[y, x].round(3) + 0.0).tolist()
    if sensors.masks is not None:
        found["object"] = next(
            (asdict(thing) for thing in sensors.objects or () if thing.id == sensors.masks[y, x]), None
        )
    return json.dumps(found, ensure_ascii=False)


def _readings(sensors: SensorReading) -> list[str]:
    lines = []
    if sensors.intrinsics is not None and sensors.camera_to_world is not None:
        matrices = {"intrinsics": sensors.intrinsics, "camera_to_world": sensors.camera_to_world}
        rows = {name: (matrix.round(DECIMALS) + 0.0).tolist() for name, matrix in matrices.items()}
        lines.append(f"Camera (x right, y down, z forward): {json.dumps(rows)}")
    if sensors.objects is not None:
        listed = [asdict(thing) for thing in sensors.objects[:MAX_LISTED_OBJECTS]]
        share = f"the largest {len(listed)} of {len(sensors.objects)}"
        lines.append(f"Objects (privileged; {share}): {json.dumps(listed, ensure_ascii=False)}")
    return lines
