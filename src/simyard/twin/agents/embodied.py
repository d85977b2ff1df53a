"""One agent's state during a run."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import TypedDict

import numpy as np

from simyard.spatial.body import Body, as_obstacles
from simyard.spatial.nav_graph import Lattice
from simyard.spatial.pose import Pose, wrapped
from simyard.spatial.reachable import reachable_from
from simyard.spatial.route import Route
from simyard.twin.agents.given import Given, given_to
from simyard.twin.agents.memory import Memory
from simyard.twin.agents.minds.base import Intervention, Mind, Observation, Picture, Proposal, ReplySource
from simyard.twin.agents.minds.free_text import FreeTextMind
from simyard.twin.agents.minds.looking import LookingMind
from simyard.twin.agents.minds.menu import MenuMind
from simyard.twin.agents.minds.navigate import NavigatingMind
from simyard.twin.agents.minds.pointing import aimed
from simyard.twin.agents.minds.prompt import view_width_deg
from simyard.twin.config import START_KEYS, AgentConfig, TaskConfig
from simyard.twin.language.command import Command
from simyard.twin.language.interpreter import interpret
from simyard.twin.language.meaning import InterpreterConfig
from simyard.twin.language.reading import Awaited, Reading
from simyard.twin.sensors.camera import CameraConfig, Frame, png
from simyard.twin.sensors.reading import SensorReading, blind_frame, read_sensors
from simyard.twin.sim.loaded_scene import LoadedScene
from simyard.twin.sim.markers import marker_poses
from simyard.twin.tasks.goals.base import Goal
from simyard.twin.tasks.questions import ask

MESSAGES_REMEMBERED = 10  # keeps the prompt short in a long conversation
GREY = 128  # all that a blind agent sees
MAX_VIEWS_ROUND = 8  # a camera under 45 degrees wide leaves gaps, rather than fill a request with pictures


class Author(TypedDict):
    """The fields of an event that say who made the decision, and how."""

    model: str
    stand_in: bool
    action_mode: str


class EmbodiedAgent:
    """A body, a camera, a mind and a goal. `config` must be resolved: it has a start, and nothing is left to `auto`."""

    def __init__(
        self, config: AgentConfig, scene: LoadedScene, camera: CameraConfig, interpreter: InterpreterConfig
    ) -> None:
        self.config = config
        self.camera = camera
        self.interpreter = interpreter.for_model(config.vlm.model)
        self.renderer = scene.renderer
        self.label = config.label
        self.body = Body(scene.space, config)
        self.goal = Goal(config.task.goal, self.body, camera, scene.renderer) if config.task.goal else None
        self.question = ask(config.task.question, scene.space) if config.task.question else None
        needs_done = bool(config.task.goal and config.task.goal.needs_done)
        self.awaited = Awaited(needs_done, bool(self.question), self.question.choices if self.question else ())
        self.mind = self._new_mind(config)
        self.recorded_mind: Mind | None = None  # in a replay, it decides in place of `mind`
        x, y, z, yaw, pitch = (getattr(config, key) or 0.0 for key in START_KEYS)
        self.pose = Pose(x, y, z, wrapped(yaw), pitch)
        self.others: dict[int, EmbodiedAgent] = {}  # by their figures' numbers
        self.step = self.driven_steps = self.stops_done = 0
        self.has_stopped = False  # by its own word, where the task waits for one
        self.is_at_goal = False  # where a goal waits for `done`: saying it here would succeed
        self.is_looking_around = False
        self.duration: int | None = None  # how many decisions its mind gets
        self.map: np.ndarray | None = None  # the navigator's, at its last decision
        self.answer: str | None = None
        self.last_command = Command()
        self.memory = Memory(config, self.pose)
        self.heard: deque[tuple[str, str]] = deque(maxlen=MESSAGES_REMEMBERED)
        self._last_look: tuple[Pose, dict[int, Pose], Frame] | None = None

    @property
    def is_judged(self) -> bool:
        return bool(self.goal or self.question)

    @property
    def has_succeeded(self) -> bool:
        if self.question:
            return self.answer is not None and self.question.is_right(self.answer)
        return self.goal is not None and self.stops_done == len(self.goal.targets)

    def judge(self, reading: Reading) -> None:
        """After a decision's movement: checks the goal, and takes the agent's `done` or its answer."""
        if self.question and reading.answer is not None:
            self.has_stopped, self.answer = True, reading.answer
        if self.goal:
            reached = self.goal.stops_done(self.stops_done, self.pose, self.look)
            waits = self.goal.config.needs_done
            self.has_stopped |= waits and reading.done
            self.is_at_goal = waits and reached == len(self.goal.targets)
            self.stops_done = min(reached, len(self.goal.targets) - 1) if waits and not reading.done else reached

    @property
    def obstacles(self) -> np.ndarray:
        """The other agents' bodies, where they stand now."""
        return as_obstacles([(other.body, other.pose.feet) for other in self.others.values()])

    def look(self) -> Frame:
        """The picture that checks a goal is also the next decision's, unless someone has moved since."""
        figures = self._figures()
        if not self._last_look or self._last_look[:2] != (self.pose, figures):
            self._last_look = self.pose, figures, self.renderer.render(self.camera, self.body.eye(self.pose), figures)
        return self._last_look[2]

    def observe(self) -> Observation:
        """All that its mind is given."""
        frame = self._view(self.pose)
        pictures = [*self._views_round(), *self.memory.pictures(self.step, self.pose)]
        return Observation(
            agent=self.config.name,
            step=self.step,
            pose=self.pose,
            rgb=frame.rgb,
            png=png(frame.rgb),
            depth=frame.depth if Given.DEPTH in given_to(self.config) else blind_frame(frame.rgb).depth,
            history=tuple(self.memory.actions),
            heard=tuple(self.heard),
            companions=tuple(other.config.name for other in self.others.values()),
            stops_done=self.stops_done,
            pictures=tuple(pictures),
            notes=tuple(self.memory.notes),
            question=self.question.text if self.question else "",
            awaited=self.awaited,
            decisions_left=self.duration and self.duration - self.step + self.driven_steps,
            sensors=self._sensors(frame),
        )

    def read(self, reply: str) -> Reading:
        """The action that these words are, in this agent's task."""
        return interpret(reply, self.interpreter, self.awaited)

    def decide(self, seen: Observation, sources: Mapping[str, ReplySource], intervention: Intervention) -> Proposal:
        """Asks its mind, unless the intervention holds a move."""
        if intervention.task:  # the mind is told of it, and the world goes on checking the goal that it had
            self.mind = self._new_mind(self.config.model_copy(update={"task": TaskConfig(prompt=intervention.task)}))
        if intervention.move:
            self.driven_steps += 1
            proposal = Proposal(intervention.move, self.read(intervention.move), wall_ms=0)
        else:
            proposal = (self.recorded_mind or self.mind).decide(seen, sources[self.config.name])
        if not proposal.reading.pixel:
            return proposal
        with_depth = replace(seen, depth=self._view(self.pose).depth)  # the body reads it, and the mind never does
        return replace(proposal, reading=aimed(proposal.reading, with_depth, self.config, self.camera))

    def author(self, intervention: Intervention) -> Author:
        if intervention.move:
            return Author(model=intervention.by, stand_in=False, action_mode="text")
        return Author(model=self.label, stand_in=bool(self.config.stand_in), action_mode=self.config.action_mode)

    def lattice(self) -> Lattice:
        """The places that its body can get to from where it stands."""
        return reachable_from(self.body, self.pose.feet)

    def route(self, goal: Goal, lattice: Lattice) -> Route:
        return goal.route(lattice, self.pose.feet)

    def _new_mind(self, config: AgentConfig) -> Mind:
        if config.action_mode == "navigate":
            return NavigatingMind(config, self.camera)
        if config.action_mode == "text":
            return FreeTextMind(config, self.camera, self.interpreter.point_unit or "pixels", self.read)
        return (LookingMind if config.choice_by == "looking" else MenuMind)(config, self.camera)

    def _figures(self) -> dict[int, Pose]:
        """With only its own markers, so that two agents' green balls cannot be confused."""
        others = {number: other.pose for number, other in self.others.items()}
        return others | marker_poses(self.config.task.goal, len(self.others) + 1)

    def _view(self, pose: Pose) -> Frame:
        """What its camera gives its mind."""
        if self.config.blind:
            grey = blind_frame(np.full((self.camera.height, self.camera.width, 3), GREY, np.uint8))
            # The navigator keeps its depth, so that what it loses is only the means to recognise things.
            return replace(grey, depth=self.look().depth) if self.config.action_mode == "navigate" else grey
        if pose == self.pose:
            return self.look()
        return self.renderer.render(self.camera, self.body.eye(pose), self._figures())

    def _views_round(self) -> list[Picture]:
        """With its present view, they cover the circle."""
        if not self.is_looking_around:
            return []
        count, pictures = min(math.ceil(360 / view_width_deg(self.camera)), MAX_VIEWS_ROUND), []
        for number in range(1, count):
            turn = wrapped(round(360 * number / count))
            pose = replace(self.pose, yaw=wrapped(self.pose.yaw + turn))
            rgb, caption = self._view(pose).rgb, f"what you see if you {Command(yaw_delta=turn).as_text()}"
            pictures.append(Picture(f"around{number}", self.step, caption, rgb, png(rgb)))
        return pictures

    def _sensors(self, frame: Frame) -> SensorReading | None:
        if not self.config.sensors:
            return None
        team = [self.others.get(number, self).config.name for number in range(len(self.others) + 1)]
        eye, scene = self.body.eye(self.pose), self.body.space.scene
        return read_sensors(self.config.sensors, frame, self.camera, eye, scene, team)
