"""One agent's state during a run."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypedDict

import numpy as np

from simyard.embodied.camera import CameraConfig, Frame
from simyard.embodied.language.command import Command
from simyard.embodied.language.interpreter import interpret
from simyard.embodied.language.meaning import InterpreterConfig
from simyard.spatial.access.settings import AuditSettings
from simyard.spatial.body import NOBODY, as_obstacles
from simyard.spatial.pose import Pose, wrapped
from simyard.twin.agents.given import Given, given_to, label_of
from simyard.twin.agents.memory import AgentMemory
from simyard.twin.agents.minds import mind_class
from simyard.twin.agents.minds.base import (
    CaptionedPicture,
    Mind,
    MindBrief,
    OperatorInput,
    Percept,
    Proposal,
    ReplySource,
)
from simyard.twin.agents.minds.pointing import aimed
from simyard.twin.config import START_KEYS, AgentConfig, BodySettings, TaskConfig
from simyard.twin.sensors.depth_range import within_range
from simyard.twin.sensors.noise import NoiseConfig
from simyard.twin.sensors.rig import SensorRig
from simyard.twin.sim.body import AgentBody
from simyard.twin.sim.loaded_scene import LoadedScene
from simyard.twin.sim.markers import marker_poses
from simyard.twin.sim.noise import AgentNoise
from simyard.twin.tasks.goals import new_goal
from simyard.twin.tasks.judge import Judge
from simyard.twin.tasks.questions.truth import ask


class Author(TypedDict):
    """The fields of an event that say who made the decision, and how."""

    model: str
    stand_in: bool
    action_mode: str


class EmbodiedAgent:
    """Joins a body, its sensors, a judge, a mind and a memory, and holds where they are."""

    def __init__(
        self,
        config: AgentConfig,
        scene: LoadedScene,
        camera: CameraConfig,
        interpreter: InterpreterConfig,
        audit: AuditSettings | None = None,
        seed: int = 0,
    ) -> None:
        """`config` must be resolved: it has a start, and nothing is left to `auto`."""
        self.config = config
        x, y, z, yaw, pitch = (getattr(config, key) or 0.0 for key in START_KEYS)
        self.pose = Pose(x, y, z, wrapped(yaw), pitch)  # the true one
        self.step = 0
        self.noise = AgentNoise(config.noise or NoiseConfig(), seed, config.name)
        self.body = AgentBody(scene.space, config)
        # A blind navigator keeps its depth, so that it loses only the means to recognise things.
        keeps_depth = config.action_mode == "navigate"
        self.sensors = SensorRig(self.body, camera, scene.renderer, config.sensors, config.blind, keeps_depth)
        self.judge = Judge(
            new_goal(config.task.goal, self.body, camera, scene.renderer) if config.task.goal else None,
            ask(config.task.question, scene.space, audit) if config.task.question else None,
        )
        self.interpreter = interpreter.for_model(config.vlm.model)
        targets = self.judge.goal.targets if self.judge.goal else []
        told = MindBrief(
            config.name,
            config.task,
            BodySettings(**config.model_dump(include=set(BodySettings.model_fields))),
            camera,
            self.interpreter,
            takes_notes=config.memory_notes > 0,
            has_detector=config.vlm.backend == "detector",
            other_things=config.other_things,
            room_stops=tuple(stop for stop, target in enumerate(targets) if target.is_room),
            may_go_out=config.outdoors,
        )
        self.mind = mind_class(config)(told)
        self.recorded_mind: Mind | None = None  # in a replay, it decides in place of `mind`
        self.memory = AgentMemory(config, self.sensed_pose)
        self.others: dict[int, EmbodiedAgent] = {}  # by their figures' numbers
        self.has_left = False  # it has finished while others go on, and is no longer in their way
        self.driven_steps = 0
        self.duration = 0  # how many decisions its mind gets
        self.last_command = Command()
        self.is_looking_around = False
        self.draw_map: Callable[[], np.ndarray] | None = None  # the navigator's, at its last decision
        self._has_depth = Given.DEPTH in given_to(config)
        self._no_depth = np.broadcast_to(np.float32(np.inf), (camera.height, camera.width))
        self._sensed: tuple[int, Frame, Frame] | None = None  # a step, its view, and that view as it was sensed

    @property
    def sensed_pose(self) -> Pose:
        """Where it takes itself to be."""
        return self.noise.pose(self.pose, self.step)

    @property
    def present(self) -> dict[int, "EmbodiedAgent"]:
        """The others that are still there to be seen and walked round."""
        return {number: other for number, other in self.others.items() if not other.has_left}

    @property
    def obstacles(self) -> np.ndarray:
        """The other agents' bodies, where they stand now."""
        if not self.others:
            return NOBODY
        return as_obstacles([(other.body, other.pose.feet) for other in self.present.values()])

    @property
    def decisions_left(self) -> int:
        """How many more its mind gets, with the present one. An answer that is asked for again is the last."""
        return 1 if self.judge.expected.again else self.duration - self.step + self.driven_steps

    @property
    def judged(self) -> list["EmbodiedAgent"]:
        """The agents by whose tasks it ends or succeeds: itself, or if it has no task, the others that have one."""
        return [self] if self.judge.has_task else [other for other in self.others.values() if other.judge.has_task]

    def look(self) -> Frame:
        """Draws the true view from where it stands, even if it is blind."""
        return self.sensors.true_view(self.pose, self._figures())

    def observe(self) -> Percept:
        """Gathers all that its mind is given."""
        frame = self._sensed_view()
        pose = self.sensed_pose
        team = [self.others.get(number, self).config.name for number in range(len(self.others) + 1)]
        return Percept(
            agent=self.config.name,
            step=self.step,
            pose=pose,
            rgb=frame.rgb,
            depth=frame.depth if self._has_depth else self._no_depth,
            history=tuple(self.memory.actions),
            heard=tuple(self.memory.heard),
            companions=tuple(other.config.name for other in self.others.values()),
            stops_done=self.judge.stops_done,
            pictures=(*self._pictures_round(), *self.memory.pictures(self.step, pose)),
            notes=tuple(self.memory.notes),
            question=self.judge.question.text if self.judge.question else "",
            awaited=self.judge.expected,
            decisions_left=self.decisions_left,
            read_sensors=functools.partial(self.sensors.read, frame, pose, team),
        )

    def decide(self, seen: Percept, sources: Mapping[str, ReplySource], intervention: OperatorInput) -> Proposal:
        """Asks its mind, unless the intervention holds a move."""
        if intervention.task:  # the mind is told of it, and the judge goes on checking the goal that it had
            self.mind = self.mind.with_task(TaskConfig(prompt=intervention.task))
        if intervention.move:
            self.driven_steps += 1
            reading = intervention.reading or interpret(intervention.move, self.interpreter, seen.awaited)
            proposal = Proposal(intervention.move, reading, wall_ms=0)
        else:
            proposal = (self.recorded_mind or self.mind).decide(seen, sources[self.config.name])
        if not proposal.reading.pixel:
            return proposal
        # The body reads this depth, and the mind never does. It would fill a dropped pixel from its neighbours.
        depth = self.sensors.view(self.pose, self._figures()).depth
        with_depth = replace(seen, depth=self.noise.depth(depth, self.step, drops_pixels=False))
        return replace(proposal, reading=aimed(proposal.reading, with_depth, self.config, self.sensors.camera))

    def author(self, intervention: OperatorInput) -> Author:
        """Says who makes a decision with this intervention."""
        if intervention.move:
            return Author(model=intervention.by, stand_in=False, action_mode="text")
        config = self.config
        return Author(model=label_of(config), stand_in=bool(config.stand_in), action_mode=config.action_mode)

    def _sensed_view(self) -> Frame:
        """Returns the view with the depth that its sensor reads. An environment asks twice for each."""
        view = self.sensors.view(self.pose, self._figures())
        if not (self._has_depth or "depth" in self.config.sensors):
            return view
        if not self._sensed or self._sensed[:2] != (self.step, view):
            noisy = replace(view, depth=self.noise.depth(view.depth, self.step))
            self._sensed = self.step, view, within_range(noisy, self.sensors.camera)
        return self._sensed[2]

    def _figures(self) -> dict[int, Pose]:
        """Lists the other agents and its own markers only, so that two agents' green balls cannot be confused."""
        others = {number: other.pose for number, other in self.present.items()}
        return others | marker_poses(self.config.task.goal, len(self.others) + 1)

    def _pictures_round(self) -> list[CaptionedPicture]:
        views = self.sensors.views_round(self.pose, self._figures()) if self.is_looking_around else []
        pictures = []
        for number, (turn_deg, rgb) in enumerate(views, 1):
            caption = f"what you see if you {Command(yaw_delta=turn_deg).as_text()}"
            pictures.append(CaptionedPicture(f"around{number}", self.step, caption, rgb))
        return pictures
