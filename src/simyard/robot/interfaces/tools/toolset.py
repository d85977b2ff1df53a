"""The robot's tools, for MCP and Strands."""

from dataclasses import dataclass, field, replace
from typing import cast

from simyard.config.settings import check
from simyard.errors import SimyardError, did_you_mean
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.tasks import find_task, list_tasks
from simyard.robot.config import RobotConfig
from simyard.robot.episode.camera_choice import has_opengl
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.events import RobotCause
from simyard.robot.interfaces.tools import briefing
from simyard.robot.interfaces.tools.direct_control import MoveToPose, RepeatedAction, orientation_deg
from simyard.robot.policies import load_policy, policy_maker
from simyard.robot.policies.base import ReportCode, RobotPolicy
from simyard.robot.runner import identify, instruction_of
from simyard.robot.session import Session
from simyard.robot.specs.actions import CLOSE, OPEN, checked_action
from simyard.worlds.tools import ToolResult

MAX_STEPS = 2000  # an outside agent feels its way, so it gets far more than a preset's limit
STEPS_FOR_AN_INSTRUCTION = 300  # enough for the skills policy to pick and place, with a second try
STEPS_FOR_A_POSE = 200
_GRIPPER = {"open": OPEN, "close": CLOSE, "keep": None}


@dataclass
class _Episode:
    session: Session
    recorder: RobotRecorder
    call_starts: list[int] = field(default_factory=list)  # the step at which each call that acted began

    @property
    def simulator(self) -> Simulator:
        return self.session.simulator


class RobotTools:
    """Lets an outside agent run one recorded episode at a time. `config` sets all but the task and its start."""

    def __init__(self, output_dir: str, config: RobotConfig) -> None:
        if not config.benchmark.has_items:
            raise SimyardError("the robot's tools work in LIBERO's scenes alone")
        policy_maker(config.policy, config.policy_options)  # the user should hear of a wrong name, not the agent
        self._output_dir = output_dir
        self._config = config
        self._simulators = SimulatorCache()
        self._policy: RobotPolicy | None = None
        self._current: _Episode | None = None

    def robot_tasks(self, suite: str = "libero_spatial") -> ToolResult:
        """List a LIBERO suite's tasks.

        Args:
            suite: libero_spatial, libero_object, libero_goal, libero_10 or libero_90.
        """
        return ToolResult("\n".join(f"{task.index}: {task.instruction}" for task in list_tasks(suite)))

    def robot_start(self, suite: str = "libero_spatial", task: int = 0, init_state: int = 0) -> ToolResult:
        """Start an episode with a robot arm. The answer gives the axes, the units and the names of things.

        Args:
            suite: As for robot_tasks.
            task: The task's number in the suite.
            init_state: How things are laid out, from 0 to 49.
        """
        found = find_task(suite, task)
        given = self._config
        policy = self._policy = self._policy or load_policy(given.policy, given.policy_options)
        settings = given.model_dump(exclude={"planner", "episodes", "envs", "video"})
        settings |= {"suite": found.suite, "task": task, "first_init_state": init_state, "output_dir": self._output_dir}
        settings["max_steps"] = given.max_steps or MAX_STEPS
        settings["fast_camera"] = given.fast_camera or not (policy.uses_images or has_opengl())
        config = check(RobotConfig, settings, "robot_start")
        identify(policy, config)
        if self._current and self._current.session.steps:  # or an agent could start again until it succeeds
            self._current.session.end("failure", RobotCause.GAVE_UP.words, RobotCause.GAVE_UP)
        self._end()
        simulator = self._simulators.of(found, config)
        recorder = RobotRecorder(config, None)  # which policies will act is the caller's choice
        episode = self._current = _Episode(Session(simulator, config, init_state, recorder), recorder)
        episode.session.departures["outside_agent"] = True  # it picks its cameras, and is told what the hand holds
        things = [item.name for item in simulator.require_items().layout.items]
        lines = [f"Task: {instruction_of(config, found, init_state)}", f"Record: {recorder.path}"]
        lines.append(briefing.introduction(simulator.physics.action_space, things, episode.simulator.cameras.available))
        return self._view(episode, "\n".join([*lines, f"robot_instruct directs {policy.label}."]))

    def robot_look(self, camera: str = "") -> ToolResult:
        """Look without moving. No time passes.

        Args:
            camera: One of those that robot_start named. By default, the usual ones.
        """
        episode = self._episode()
        known = episode.simulator.cameras.available
        if camera and camera not in known:
            raise SimyardError(f"there is no camera {camera[:80]!r}; {did_you_mean(camera[:80], known)}")
        return self._view(episode, f"Step {episode.session.steps} of {episode.session.max_steps}.", camera=camera)

    def robot_instruct(self, instruction: str, steps: int = STEPS_FOR_AN_INSTRUCTION) -> ToolResult:
        """Have the policy that robot_start named carry out one instruction.

        Args:
            instruction: Such as "pick up the milk", "put it in the basket" or "open the top drawer".
            steps: How long it may take, in twentieths of a second. Most policies use all of it.
        """
        episode = self._episode()
        if steps < 1:
            raise SimyardError("steps must be 1 or more")
        return self._follow(episode, cast(RobotPolicy, self._policy), instruction[:2000], steps)

    def robot_move(self, action: list[float], steps: int = 5) -> ToolResult:
        """Give the arm one action, and keep it up.

        Args:
            action: As robot_start describes it. By default x, y, z, roll, pitch, yaw and gripper, from -1 to 1.
            steps: How many twentieths of a second to keep it up, from 1 to 100.
        """
        if not 1 <= steps <= 100:
            raise SimyardError("steps must be from 1 to 100")
        episode = self._episode()
        space = episode.simulator.physics.action_space
        numbers = checked_action(action, space)
        result = self._follow(episode, RepeatedAction(numbers, steps), "moved directly", steps)
        if not space.excess(numbers).any():
            return result
        acted = space.as_acted(numbers).tolist()
        return replace(result, text=f"The action was out of range, and acted as {acted}.\n{result.text}")

    def robot_move_to(
        self, position: list[float], orientation: list[float] | None = None, gripper: str = "keep"
    ) -> ToolResult:
        """Move the hand to a pose in a straight line, through whatever is in the way, and then work the gripper.

        Args:
            position: x, y and z, in metres.
            orientation: Roll, pitch and yaw, in degrees; 0, 0, 0 points straight down. By default, as it is.
            gripper: open, close or keep.
        """
        episode = self._episode()
        word = gripper.strip().lower()
        if word not in _GRIPPER:
            raise SimyardError(f"gripper is open, close or keep, not {gripper[:80]!r}")
        if orientation is None:
            orientation = orientation_deg(episode.session.observe(images=False)).tolist()
        now = episode.session.latency_state.gripper
        move = MoveToPose(position, orientation, now, _GRIPPER[word] or now)
        return self._follow(episode, move, f"move to {position}, gripper {word}", STEPS_FOR_A_POSE)

    def robot_undo(self, calls: int = 1) -> ToolResult:
        """Put everything back as it was before your last calls that moved the arm.

        Args:
            calls: How many of them to take back.
        """
        episode = self._episode()
        if not 1 <= calls <= len(episode.call_starts):
            raise SimyardError(f"{len(episode.call_starts)} calls have moved the arm, so {calls} cannot be undone")
        episode.session = episode.session.rewound(episode.call_starts[-calls], episode.recorder)
        del episode.call_starts[-calls:]
        return self._view(episode, f"Back at step {episode.session.steps}.")

    def close(self) -> None:
        self._end()
        self._simulators.close()
        if self._policy:
            self._policy.close()

    def _episode(self) -> _Episode:
        if not self._current:
            raise SimyardError("no episode is under way; call robot_start")
        return self._current

    def _follow(self, episode: _Episode, policy: RobotPolicy, instruction: str, steps: int) -> ToolResult:
        session = episode.session
        episode.call_starts.append(session.steps)
        with session.ending_on_error():
            session.follow(policy, instruction, steps)
        text = f"{policy.label}: {_how_it_went(session, policy)}; step {session.steps} of {session.max_steps}."
        if session.is_over:
            end = session.end()
            text += f"\nThe episode is over: {end.outcome}. {end.message or ''}"
            self._end()
        return self._view(episode, text, since=episode.call_starts[-1])

    def _view(self, episode: _Episode, text: str, *, camera: str = "", since: int | None = None) -> ToolResult:
        session = episode.session
        simulator = episode.simulator
        cameras = (camera,) if camera else simulator.cameras.names
        since = session.steps if since is None else since
        state = briefing.state_in_words(session.observe(images=False), session.trace(), since)
        readings = session.greyed_if_blind(simulator.cameras.readings(cameras), cameras)
        legend, pictures = briefing.shown(readings, cameras)
        return ToolResult("\n".join([text, state, legend]), pictures[0], tuple(pictures[1:]))

    def _end(self) -> None:
        episode = self._current
        self._current = None
        if episode:
            end = episode.session.end("stopped")
            episode.recorder.finish("interrupted" if end.outcome == "stopped" else "finished")


def _how_it_went(session: Session, policy: RobotPolicy) -> str:
    if not policy.report:
        return "ran"
    if not (isinstance(policy, MoveToPose) and policy.report.code is ReportCode.FAILED):
        return policy.report.text
    why = "the arm is blocked" if session.is_obstructed() else "nothing is in the way, but the arm gets no nearer"
    return f"{policy.report.text}: {why}"
