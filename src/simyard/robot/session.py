"""One episode. The runner, Gymnasium, MCP and the Strands tools all drive this."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from simyard.causes import Cause
from simyard.errors import AgentFault, SimyardError
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.config import RobotConfig
from simyard.robot.diagnosis.rules import diagnose
from simyard.robot.diagnosis.trace import Trace
from simyard.robot.diagnosis.tracer import Tracer
from simyard.robot.episode import resolved_settings
from simyard.robot.episode.action_range import RangeTally, share_in_words
from simyard.robot.episode.log import EpisodeLog
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.episode.video import EpisodeVideo
from simyard.robot.events import EndEvent, InstructionEvent, RobotCause, Verdict
from simyard.robot.policies.adapter import adapt_action, adapt_sensors
from simyard.robot.policies.base import Observation, Report, ReportCode, RobotPolicy
from simyard.robot.policies.client import PolicyClient
from simyard.robot.policies.stopping import Stopped, raise_if_stopped
from simyard.robot.robustness.faults import faults_of
from simyard.robot.specs.action_spaces import DELTA_POSE, ActionSpace
from simyard.robot.specs.actions import OPEN, EpisodeError, checked_action, checked_actions, crashes_as_faults
from simyard.robot.specs.observations import Sensors, for_policies, grey_pictures
from simyard.wording import counted

ROUNDING = 1e-9


@dataclass
class LatencyState:
    """What the arm needs in order to wait for a policy."""

    gripper: float = OPEN  # the last command
    owed_steps: float = 0.0  # latency that did not yet come to a whole step


class Session:
    """Resets the simulator, steps it with a caller's actions or a policy's, and records that if it has a recorder."""

    def __init__(
        self,
        simulator: Simulator,
        config: RobotConfig,
        init_state: int,
        recorder: RobotRecorder | None = None,
        log: EpisodeLog | None = None,
    ) -> None:
        """Starts the episode. `log` takes the episode's events in the recorder's place."""
        simulator.reset(init_state)
        self.simulator = simulator
        self.max_steps = config.step_limit
        self.steps = 0
        self.instruction: str | None = None
        self.result: EndEvent | None = None
        self.latency_state = LatencyState()
        self.departures: dict[str, JsonValue] = {}  # what a caller does here that the protocol does not allow
        self.server: str | None = None  # which of the policy's several servers plays this episode
        self.before_step: Callable[[np.ndarray], None] = lambda action: None
        self._actions: list[np.ndarray] = []
        self.init_state = init_state
        self._config = config
        self._seed = int(np.random.SeedSequence([config.seed, simulator.task.index, init_state]).generate_state(1)[0])
        self._faults = faults_of(config, simulator, self._seed)
        self._policies: list[RobotPolicy] = []  # those that have begun this episode; the last to act is last
        self._other_policies: list[RobotPolicy] = []  # they act here, but their episodes begin and end elsewhere
        self._video: EpisodeVideo | None = None
        self._succeeded = False
        self._undos = 0
        self._range = RangeTally()
        self._policy_calls = 0
        self._policy_s = 0.0
        self._chunk_size = 0
        self._log = log or (recorder.next_episode() if recorder else None)
        if recorder:
            recorder.keep_copy(simulator.task)
        if self._log:
            self._log.begin(simulator, init_state, self.max_steps)
        self._number = self._log.number if self._log else 0
        self._strike_faults()
        self._tracer = Tracer(simulator) if simulator.items else None

    @property
    def is_over(self) -> bool:
        return self._succeeded or self.steps >= self.max_steps or self.result is not None

    def pictures(self) -> Sensors:
        """Draws both cameras as LIBERO draws them, or plain grey for a blind agent."""
        return grey_pictures(self.simulator.cameras.size) if self._config.blind else self.simulator.cameras.pictures()

    def observe(self, *, images: bool = True, objects: bool = False) -> Sensors:
        """Reads what a policy senses. The objects' poses are privileged."""
        config = self._config
        simulator = self.simulator
        draws = not config.blind or config.depth or config.masks or config.calibration
        readings = simulator.observe(images=images and draws, objects=objects)
        return for_policies(self.greyed_if_blind(readings, simulator.cameras.names) if images else readings)

    def greyed_if_blind(self, readings: Sensors, cameras: Sequence[str]) -> Sensors:
        return readings | grey_pictures(self.simulator.cameras.size, cameras) if self._config.blind else readings

    def act(self, action: object) -> bool:
        """Takes one step, and says whether the goal holds."""
        raise_if_stopped()
        numbers = checked_action(action, self.simulator.physics.action_space)
        self.latency_state.gripper = float(numbers[-1])
        for fault in self._faults:
            numbers = fault.distort(numbers, self.steps)
        self.before_step(numbers)
        self._succeeded = self.simulator.step(numbers)
        self.steps += 1
        self._actions.append(numbers)
        if self._tracer:
            self._tracer.add_step(numbers[-1])
        if self._log:
            self._log.add_step(self.simulator, numbers)
        if not self.is_over:
            self._strike_faults()
        if self._video:
            self._video.add(self.simulator)
        return self._succeeded

    def wait(self, measured_s: float) -> int:
        """Holds the arm still for the config's latency, and returns the steps that this took."""
        latency = self._config.latency
        first = self.steps
        waited_s = measured_s if latency == "measured" else latency
        self.latency_state.owed_steps += waited_s * self.simulator.spec.steps_per_second
        while self.latency_state.owed_steps > 1 - ROUNDING and not self.is_over:
            self.latency_state.owed_steps -= 1
            self.act(self.simulator.physics.from_delta_pose(np.append(np.zeros(6), self.latency_state.gripper)))
        return self.steps - first

    def tell(self, instruction: str, **plan: str) -> None:
        """Records what the robot is told from now on. `plan` has the planner's fields of the event."""
        if self._log and (instruction != self.instruction or plan):
            fields = {"episode": self._number, "step": self.steps, "text": instruction, **plan}
            self._log.add_after_steps(InstructionEvent.model_validate(fields))
        self.instruction = instruction

    def rewound(self, steps: int, recorder: RobotRecorder) -> "Session":
        """Undoes steps. A record only grows, so this episode is stopped, and a new one takes its first steps again."""
        self.departures["undo"] = self._undos + 1
        self.end("stopped", f"undone, back to step {steps}")
        again = Session(self.simulator, self._config, self.init_state, recorder)
        again.departures = dict(self.departures)
        again._undos = self._undos + 1
        again._other_policies = [*self._other_policies, *self._policies]
        again.tell(f"undo: the first {steps} steps of episode {self._number}, again")
        for action in self._actions[:steps]:
            again.act(action)
        return again

    def resume(self, steps: int, latency_state: LatencyState) -> None:
        """Goes on from a state that the caller has just put the simulator in."""
        self.steps = steps
        self.latency_state = latency_state
        self._succeeded = self.simulator.success

    def trace(self) -> Trace:
        """Gives the hand's and the objects' paths so far. Only LIBERO's scenes have one."""
        assert self._tracer
        return self._tracer.trace()

    def is_obstructed(self) -> bool:
        """True if the arm, or what it holds, is against anything. Only for LIBERO's scenes."""
        assert self._tracer
        return self._tracer.is_obstructed()

    def record_video(self, video: EpisodeVideo) -> None:
        self._video = video
        video.add(self.simulator)

    def follow(self, policy: RobotPolicy, instruction: str, steps: int, **plan: str) -> None:
        """Runs up to `steps` of the policy's actions, or until it reports. `plan` is as for `tell`."""
        others = [other for other in self._policies if other is not policy]
        has_begun = len(others) < len(self._policies)
        self._policies = [*others, policy]
        if not has_begun:
            self._begin(policy)
        elif policy.report:  # only its `begin_episode` can clear that
            with crashes_as_faults():
                policy.end_episode()
            self._begin(policy)
        self.tell(instruction, **plan)
        self._run(policy, policy.act, instruction, steps)

    def follow_in_batch(self, policy: RobotPolicy, ask: Callable[[Observation], ArrayLike], instruction: str) -> None:
        """Runs to the end. Other episodes share the policy, so it is not told that this one begins or ends."""
        self._other_policies = [policy]
        self.tell(instruction)
        self._run(policy, ask, instruction, self.max_steps)

    @contextmanager
    def ending_on_error(self) -> Iterator[None]:
        """Ends the episode on an error.

        An AgentFault or an EpisodeError goes no further; anything else is also raised.
        """
        try:
            yield
        except (Stopped, KeyboardInterrupt):
            self.end("stopped")
            raise
        except AgentFault as fault:
            self.end("failure", str(fault), fault.cause)
        except SimyardError as error:
            self.end("error", str(error))
            if not isinstance(error, EpisodeError):
                raise

    def end(self, outcome: Verdict | None = None, message: str | None = None, cause: Cause | None = None) -> EndEvent:
        """Ends and records the episode. By default the simulator decides the outcome. A second call changes nothing."""
        if self.result:
            return self.result
        policies = [*self._other_policies, *self._policies]
        outcome = outcome or ("success" if self._succeeded else "failure")
        policy = policies[-1] if policies else None
        cause_step = None
        if outcome == "failure" and not cause:
            cause, cause_step, message = self._why_it_failed(policy)
        if self._undos and outcome != "stopped":
            message = "; ".join(filter(None, [message, f"with {counted(self._undos, 'undo')}, outside the protocol"]))
        for actor in self._policies:
            try:
                with crashes_as_faults():
                    actor.end_episode()
            except SimyardError as error:  # the outcome is already decided
                message = "; ".join(filter(None, [message, f"afterwards, {error}"]))
        video = self._video
        self._video = None
        title = self.instruction or self.simulator.task.instruction
        self.result = EndEvent(
            episode=self._number,
            step=self.steps,
            outcome=outcome,
            cause=cause if outcome == "failure" else None,
            cause_step=cause_step,
            message=message,
            policy=", ".join(dict.fromkeys(actor.label for actor in policies)) or None,
            stand_in=any(actor.stand_in_kind for actor in policies),
            checkpoint=resolved_settings.checkpoint(self._config, policy) if policy else None,
            seeded=all(actor.is_seeded for actor in policies),
            preprocessing=to_jsonable_python(policy.preprocessing) if policy else None,
            action_horizon=resolved_settings.action_horizon(self._config, policy),
            chunk_size=self._chunk_size,
            policy_calls=self._policy_calls,
            policy_ms=round(1000 * self._policy_s),
            policy_actions=self._range.actions,
            out_of_range_share=self._range.share,
            departures=self.departures,
            video=str(video.finish(self.init_state + 1, self._succeeded, title)) if video else None,
            server=self.server,
        )
        if self._log:
            self._log.add_after_steps(self.result)
        return self.result

    def _begin(self, policy: RobotPolicy) -> None:
        if isinstance(policy, PolicyClient):
            policy.check_config(self._config)
            policy.set_episode(self._config, self.simulator, self.init_state)
        with crashes_as_faults():
            policy.begin_episode(self._seed)

    def _why_it_failed(self, policy: RobotPolicy | None) -> tuple[Cause, int | None, str]:
        """Gives the cause, the step at which it shows, and the message."""
        cause, step, message = self._what_went_wrong(policy.report if policy else None)
        if not (policy and self._range.outside):
            return cause, step, message
        share = share_in_words(self._range.share, self._space_of(policy))
        if self._range.explains_a_failure:
            return RobotCause.OUT_OF_RANGE, None, f"{share}; {message}"
        return cause, step, f"{message}; {share}"

    def _what_went_wrong(self, report: Report | None) -> tuple[Cause, int | None, str]:
        cause = RobotCause.OUT_OF_STEPS
        ending = "out of steps"
        if report:
            cause = RobotCause.POLICY_STOPPED
            ending = f"the policy stopped ({report.text})"
        has_tried = not report or report.code is not ReportCode.NOT_UNDERSTOOD
        if has_tried and self._tracer and (found := diagnose(self._tracer.trace())):
            return found.cause, found.step, f"{found.text} at step {found.step}; {ending}"
        return cause, None, ending

    def _run(self, policy: RobotPolicy, ask: Callable[[Observation], ArrayLike], instruction: str, steps: int) -> None:
        last = self.steps + steps
        horizon = resolved_settings.action_horizon(self._config, policy)
        while not self.is_over and self.steps < last and not policy.report:
            observation = self._observation(policy, instruction)
            asked_at = time.perf_counter()
            with crashes_as_faults():
                chunk = checked_actions(ask(observation), observation.action_space)
            took_s = time.perf_counter() - asked_at
            self._policy_calls += 1
            self._policy_s += took_s
            self._chunk_size = max(self._chunk_size, len(chunk))
            last += self.wait(took_s)
            for given in chunk[:horizon]:
                if not self.is_over and self.steps < last:
                    action = adapt_action(given, self._config.conventions)
                    self._range.add(action, observation.action_space)
                    self.act(self.simulator.physics.from_delta_pose(action) if policy.gives_delta_poses else action)

    def _observation(self, policy: RobotPolicy, instruction: str) -> Observation:
        sensors = self.observe(images=policy.uses_images, objects=policy.privileged)
        sensors = adapt_sensors(sensors, self._config.conventions, self.simulator)
        scene = self.simulator.scene_state() if policy.privileged else None
        return Observation(sensors, instruction, scene, self._space_of(policy), self._seed, self.steps)

    def _space_of(self, policy: RobotPolicy) -> ActionSpace:
        return DELTA_POSE if policy.gives_delta_poses else self.simulator.physics.action_space

    def _strike_faults(self) -> None:
        """Injects the faults that are due, before anyone looks, so that the next observation shows them."""
        for fault in self._faults:
            for event in fault.strike(self._number, self.steps):
                if self._log:
                    self._log.add_after_steps(event)
