"""The loop: observe, decide, move, check. It does no I/O; the renderer and the models are passed in."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from multiprocessing.pool import ThreadPool
from typing import NamedTuple, TypeVar

from simyard.causes import Cause
from simyard.embodied.language.command import Command
from simyard.errors import AgentFault, SimyardError
from simyard.spatial.body import point
from simyard.spatial.kernels import stride
from simyard.spatial.pose import Point, Pose, wrapped
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.memory import blocked_side
from simyard.twin.agents.minds.base import OperatorInput, PastAction, Percept, Proposal, ReplySource
from simyard.twin.config import SimulationConfig
from simyard.twin.episode.right_of_way import RightOfWay
from simyard.twin.events import DecisionEvent

# A record keeps micrometres, and a tenth of a millimetre along a path, which is only drawn.
DECIMALS, PATH_DECIMALS = 6, 4
# A `done` that comes with a move holds only if the body's limits take no more than this off the move.
DONE_SHORTFALL_M = 0.01
DONE_PUT_OFF = "done was not taken, since the move before it is longer than one decision allows"
DONE_ALONE = "done was not taken, since it needs a decision of its own"
NO_LOOKING_AROUND = "look around is not one of this body's actions"

Intervene = Callable[[Percept], OperatorInput]
_Numbers = TypeVar("_Numbers", Pose, Command)


class AgentFailure(NamedTuple):
    """An agent's own failure to decide, which ends the run."""

    agent: str
    cause: Cause
    message: str


@dataclass
class _Motion:
    """A decision that is being carried out."""

    seen: Percept
    start: Pose  # the true one
    intervention: OperatorInput
    proposal: Proposal
    wanted: Command  # the proposal's, or the last one if it is repeated
    command: Command  # within the body's limits
    carried_out: Command  # with the body's error
    shift: Point  # of the feet, if nothing is in the way
    thinks_at_tick: int
    acts_at_tick: int
    problem: str | None  # why some of the reply is not carried out
    path: list[Point] = field(default_factory=list)
    travelled_m: float = 0.0
    collided_with: str | None = None
    heard_by: list[str] = field(default_factory=list)


class Simulation:
    """Moves the agents tick by tick, each through one decision after another."""

    def __init__(self, agents: list[EmbodiedAgent], clock: SimulationConfig, earshot_m: float) -> None:
        self._agents = agents
        self._clock = clock
        self._earshot_m = earshot_m
        self.failure: AgentFailure | None = None
        self._tick = 0
        for agent in agents:
            agent.others = {number: other for number, other in enumerate(agents) if other is not agent}
            agent.duration = clock.duration

    def decisions(
        self, sources: Mapping[str, ReplySource], intervene: Intervene
    ) -> Iterator[tuple[DecisionEvent, Percept]]:
        """Runs to the end, or to a `failure`. `sources` holds each agent's model, by the agent's name."""
        motions: dict[EmbodiedAgent, _Motion] = {}
        while not self.failure:
            ready = [agent for agent in self._agents if agent not in motions and self.has_more_to_do(agent)]
            playing = [*motions, *ready]
            for agent in self._agents if playing else ():
                agent.has_left = agent not in playing
            if ready:
                motions |= self._decide_together(ready, sources, intervene)
            if self.failure or not motions:
                return
            self._tick = max(self._tick, min(motion.acts_at_tick for motion in motions.values()))
            acting = [agent for agent in self._agents if agent in motions and motions[agent].acts_at_tick <= self._tick]
            for agent in acting:
                if motions[agent].acts_at_tick == self._tick:
                    self._speak(agent, motions[agent])
            right_of_way = RightOfWay({agent: motions[agent].shift for agent in self._agents if agent in motions})
            for agent in acting:
                self._advance(agent, motions[agent], right_of_way)
            for agent in acting:  # one may have stepped aside after its own move
                motions[agent].path[-1] = agent.pose.feet
            self._tick += 1
            for agent in acting:
                if len(motions[agent].path) == self._clock.ticks_per_decision:
                    motion = motions.pop(agent)
                    yield self._end(agent, motion), motion.seen

    def has_more_to_do(self, agent: EmbodiedAgent) -> bool:
        """True while the agent has decisions to make.

        An agent with no goal is company for the others, and stops when they do.
        """
        done = bool(agent.judged) and all(
            other.judge.has_stopped or (other.judge.has_succeeded and other.config.task.stop_on_success)
            for other in agent.judged
        )
        return agent.decisions_left > 0 and not (done or agent.judge.has_stopped)

    def _decide_together(
        self, agents: list[EmbodiedAgent], sources: Mapping[str, ReplySource], intervene: Intervene
    ) -> dict[EmbodiedAgent, _Motion]:
        """Gets a decision from each agent.

        Agents that decide at the same moment wait for their models at the same time.
        """
        motions, errors = {}, {}

        def decide(agent: EmbodiedAgent, seen: Percept) -> None:
            intervention = intervene(seen)
            try:
                motions[agent] = self._begin(agent, seen, intervention, agent.decide(seen, sources, intervention))
            except SimyardError as error:
                errors[agent] = error

        views = [(agent, agent.observe()) for agent in agents]
        if len(views) == 1:
            decide(*views[0])
        else:
            with ThreadPool(len(views)) as pool:
                pool.starmap(decide, views)
        # One agent's fault fails the run, even when another's server died at the same moment.
        for agent in agents:
            fault = errors.get(agent)
            if isinstance(fault, AgentFault):
                self.failure = AgentFailure(agent.config.name, fault.cause, str(fault))
                return {}
        if errors:
            raise next(errors[agent] for agent in agents if agent in errors)
        return motions

    def _begin(self, agent: EmbodiedAgent, seen: Percept, given: OperatorInput, proposal: Proposal) -> _Motion:
        clock = self._clock
        reading = proposal.reading
        wanted = proposal.reading.command
        may_repeat = agent.interpreter.on_unparsed == "repeat_last" and agent.last_command != Command()
        if may_repeat and reading.status == "unparsed" and not reading.refuses:
            wanted = agent.last_command
        command = agent.body.limited(wanted, agent.pose)
        if agent.config.discrete:
            reading = replace(reading, turn_after=0.0)
        elif (excess := wanted.yaw_delta - command.yaw_delta) and (reading.turn_after or reading.pixel):
            # The way to go was settled before the turn, so a shorter turn must not change it.
            command = replace(command, bearing=wrapped(command.bearing + excess))
            reading = replace(reading, turn_after=reading.turn_after and reading.turn_after - excess)
        problem = reading.notes[0] if reading.pixel and reading.status == "unparsed" else None
        if agent.config.discrete and (reading.looks_around or (reading.done and command != Command())):
            problem = NO_LOOKING_AROUND if reading.looks_around else DONE_ALONE
            is_done = reading.done and command == Command()
            reading = replace(reading, done=is_done, looks_around=False, notes=(*reading.notes, problem))
        elif reading.done and wanted.distance - command.distance > DONE_SHORTFALL_M:
            reading = replace(reading, done=False, notes=(*reading.notes, DONE_PUT_OFF))
            problem = DONE_PUT_OFF
        proposal = replace(proposal, reading=reading)
        thinking_ticks = round(proposal.wall_ms / 1000 / clock.sim_dt) if clock.time_model == "latency" else 0
        carried_out = agent.noise.carried_out(command, agent.step)
        shift = point(carried_out.shift_from(agent.pose))
        acts_at_tick = self._tick + thinking_ticks
        return _Motion(
            seen, agent.pose, given, proposal, wanted, command, carried_out, shift, self._tick, acts_at_tick, problem
        )

    def _speak(self, agent: EmbodiedAgent, motion: _Motion) -> None:
        if words := motion.proposal.reading.speech:
            for other in agent.others.values():
                if math.dist(agent.pose.feet, other.pose.feet) <= self._earshot_m:
                    other.memory.heard.append((agent.config.name, words))
                    motion.heard_by.append(other.config.name)

    def _advance(self, agent: EmbodiedAgent, motion: _Motion, right_of_way: RightOfWay) -> None:
        ticks = self._clock.ticks_per_decision
        start = motion.start
        command = motion.carried_out
        x, y, z = motion.shift
        shift = right_of_way.stride_of(agent, (x / ticks, y / ticks, z / ticks))
        feet, obstacle = agent.body.advance(agent.pose.feet, shift, agent.obstacles)
        motion.travelled_m += agent.body.travelled(agent.pose.feet, feet)
        motion.path.append(feet)
        if obstacle != stride.NOTHING and motion.collided_with is None:
            motion.collided_with = _name_of(obstacle, agent)
        share = len(motion.path) / ticks
        yaw = wrapped(start.yaw + share * command.yaw_delta)
        pitch = start.pitch + share * command.pitch_delta
        agent.pose = Pose(*feet, yaw, pitch)

    def _end(self, agent: EmbodiedAgent, motion: _Motion) -> DecisionEvent:
        clock = self._clock
        reading = motion.proposal.reading
        has_collided = motion.collided_with is not None
        agent.judge.update(reading, agent.pose, agent.look)
        agent.judge.has_stopped |= bool(motion.proposal.navigation and motion.proposal.navigation.ends)
        agent.draw_map = motion.proposal.draw_map
        agent.noise.add_drift(motion.start, agent.pose, agent.step)
        agent.step += 1
        sensed = agent.sensed_pose
        agent.memory.add(motion.seen, _as_remembered(motion, agent.pose, sensed), reading.memo, sensed)
        agent.last_command = motion.command
        agent.is_looking_around = reading.looks_around
        repeat_notes = [] if motion.wanted == reading.command else ["the previous action is repeated"]
        return DecisionEvent(
            step=motion.seen.step,
            sim_time=round(motion.thinks_at_tick * clock.decision_interval / clock.ticks_per_decision, DECIMALS),
            pose_before=_rounded(motion.start),
            raw_text=motion.proposal.raw_text,
            command=_rounded(motion.command),
            parse_status=reading.status,
            parse_notes=[*reading.notes, *repeat_notes],
            clamped=motion.command != motion.wanted,
            blocked_by_bounds=has_collided,
            pose_after=_rounded(agent.pose),
            inference_wall_ms=motion.proposal.wall_ms,
            agent=agent.config.name,
            **agent.author(motion.intervention),
            choice=motion.proposal.choice,
            requested=_rounded(reading.command),
            thinking_s=round((motion.acts_at_tick - motion.thinks_at_tick) * clock.sim_dt, DECIMALS),
            path=[_rounded_point(*feet) for feet in motion.path],
            travelled_m=round(motion.travelled_m, DECIMALS),
            collided_with=motion.collided_with,
            said=reading.speech,
            heard_by=motion.heard_by,
            stops_done=agent.judge.stops_done,
            success=agent.judge.has_succeeded if agent.judge.has_task else None,
            done=reading.done,
            at_goal=agent.judge.is_at_goal,
            answer=reading.answer,
            turn_after=round(reading.turn_after, DECIMALS),
            looked_around=reading.looks_around,
            pixel=(reading.pixel.x, reading.pixel.y) if reading.pixel and reading.status != "unparsed" else None,
            note=reading.memo,
            navigation=motion.proposal.navigation,
            new_task=motion.intervention.task or None,
            driven=bool(motion.intervention.move),
        )


def _as_remembered(motion: _Motion, end: Pose, sensed_end: Pose) -> PastAction:
    reading = motion.proposal.reading
    command = motion.command
    words = "look around" if reading.looks_around else command.as_text(reading.turn_after)
    side = blocked_side(motion.carried_out, motion.start, end) if motion.collided_with else None  # it is felt
    moved_m = motion.travelled_m if sensed_end == end else math.dist(motion.seen.pose.feet, sensed_end.feet)
    return PastAction(command, words, reading.status != "unparsed", moved_m, side, motion.problem)


def _name_of(obstacle: int, agent: EmbodiedAgent) -> str:
    scene = agent.body.space.scene
    if obstacle >= 0:
        return scene.prim_paths[int(scene.instance_prims[obstacle])]
    if obstacle <= stride.OTHER_BODY:
        return f"agent:{list(agent.present.values())[stride.OTHER_BODY - obstacle].config.name}"
    return "ledge" if obstacle == stride.LEDGE else "bounds"


def _rounded_point(x: float, y: float, z: float) -> Point:
    return round(x, PATH_DECIMALS) + 0.0, round(y, PATH_DECIMALS) + 0.0, round(z, PATH_DECIMALS) + 0.0


def _rounded(numbers: _Numbers) -> _Numbers:
    """Rounds each field for the record. Adding 0.0 turns -0.0 into 0.0."""
    return type(numbers)(*[round(value, DECIMALS) + 0.0 for value in vars(numbers).values()])
