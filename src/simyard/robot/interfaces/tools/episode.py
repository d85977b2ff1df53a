"""One recorded episode that an outside agent drives, and what it may know of it."""

from simyard.errors import SimyardError, did_you_mean
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.episode.camera_choice import has_opengl
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.events import EndEvent, RobotCause
from simyard.robot.interfaces.tools import briefing, true_state
from simyard.robot.interfaces.tools.direct_control import MoveToPose
from simyard.robot.policies.base import ReportCode, RobotPolicy
from simyard.robot.runner import instruction_of
from simyard.robot.session import Session
from simyard.robot.skills.collision_model import arm_model
from simyard.robot.skills.depth.cloud import fused
from simyard.robot.skills.depth.scene import DepthScene
from simyard.worlds.task_tools import Caller
from simyard.worlds.tools import ToolResult

MAX_STEPS = 2000  # an outside agent feels its way, so it gets far more than a preset's limit


def for_tools(config: RobotConfig) -> RobotConfig:
    """Adds what the tools need to a config, and refuses a benchmark that they cannot work in."""
    if not config.benchmark.has_items:
        raise SimyardError("the robot's tools work in LIBERO's scenes alone")
    return config.model_copy(update={"depth": True, "calibration": True, "max_steps": config.max_steps or MAX_STEPS})


def refuse_privilege(config: RobotConfig, has_privileged_policy: bool) -> None:
    """Raises if an agent that is not allowed the oracle would get masks, or direct a privileged policy."""
    if config.masks or has_privileged_policy:
        what = "masks are" if config.masks else f"the policy {config.policy} is"
        raise SimyardError(f"{what} privileged; give the agent `tools: {{allow: [oracle]}}`")


class ToolEpisode:
    """Tells the agent only what sensors read, unless it is privileged.

    An evaluation's `caller` is privileged if it is allowed the oracle, and the evaluator finishes its record.
    With no caller, masks or a privileged policy make it so, and the record is finished with the episode.
    """

    def __init__(
        self,
        simulators: SimulatorCache,
        task: BenchmarkTask,
        config: RobotConfig,
        policy: RobotPolicy,
        caller: Caller | None = None,
    ) -> None:
        self._is_privileged = "oracle" in caller.allowed if caller else config.masks or policy.privileged
        if not self._is_privileged:
            refuse_privilege(config, policy.privileged)
        # The tools always read depth and calibration, and show them only if the user asked.
        asked = {"_depth": config.depth, "_intrinsics": config.calibration}
        self._unshown = tuple(ending for ending, is_asked in asked.items() if not is_asked)
        config = for_tools(config)
        if not (config.fast_camera or policy.uses_images or has_opengl()):
            config = config.model_copy(update={"fast_camera": True})
        self.policy = policy
        self.simulator = simulators.of(task, config)
        self.recorder = RobotRecorder(config, None, caller)  # which policies will act is the agent's choice
        self.session = Session(self.simulator, config, config.first_init_state, self.recorder)
        self.session.departures["outside_agent"] = True
        if self._is_privileged:
            self.session.departures["true_state"] = "privileged"
        self._instruction = instruction_of(config, task, config.first_init_state)
        self._caller = caller
        self._call_starts: list[int] = []  # the step at which each call that acted began
        self._scene: DepthScene | None = None

    def briefing(self, *notes: str) -> ToolResult:
        """Gives the task, the conventions and the first view."""
        lines = [f"Task: {self._instruction}", *notes]
        lines.append(briefing.introduction(self.simulator.physics.action_space, self.simulator.cameras.available))
        if self._is_privileged:
            lines.append(true_state.things_in_words(self.session))
        return self.view("\n".join([*lines, f"robot_instruct directs {self.policy.label}."]))

    def cameras(self, camera: str) -> tuple[str, ...]:
        """Gives the cameras of the picture that this name asks for, from left to right."""
        known = self.simulator.cameras.available
        if camera and camera not in known:
            raise SimyardError(f"there is no camera {camera[:80]!r}; {did_you_mean(camera[:80], known)}")
        return (camera,) if camera else self.simulator.cameras.names

    def view(self, text: str, *, camera: str = "", since: int | None = None) -> ToolResult:
        """Adds the arm's state and the pictures to an answer."""
        session = self.session
        cameras = self.cameras(camera)
        lines = [text, briefing.arm_in_words(session.observe(images=False))]
        if self._is_privileged:
            lines.append(true_state.events_in_words(session, session.steps if since is None else since))
        readings = session.greyed_if_blind(self.simulator.cameras.readings(cameras), cameras)
        asked = {name: reading for name, reading in readings.items() if not name.endswith(self._unshown)}
        legend, pictures = briefing.shown(asked, cameras)
        return ToolResult("\n".join([*lines, legend]), pictures[0], tuple(pictures[1:]))

    def depth_scene(self) -> DepthScene:
        """Gives this moment as the depth of all the scene's cameras shows it."""
        if not self._scene:
            cameras = self.simulator.cameras
            seen = fused(cameras.geometry(cameras.available), cameras.available)
            is_closing = self.session.latency_state.gripper >= 0
            model = arm_model(self.simulator.require_items().layout.mjcf)
            self._scene = DepthScene(seen, self.session.observe(images=False), model, is_closing=is_closing)
        return self._scene

    def follow(self, policy: RobotPolicy, instruction: str, steps: int) -> ToolResult:
        """Lets a policy act, and says how that went."""
        session = self.session
        self._scene = None
        self._call_starts.append(session.steps)
        try:
            with session.ending_on_error():
                session.follow(policy, instruction, steps)
        finally:
            end = self.end() if session.is_over else None
        text = f"{policy.label}: {self._how_it_went(policy)}; step {session.steps} of {session.max_steps}."
        if end:
            # A failure's message is read from the true state, and names things.
            message = end.message if self._is_privileged or end.outcome != "failure" else None
            text += f"\nThe episode is over: {end.outcome}. {message or ''}"
        return self.view(text, since=self._call_starts[-1])

    def undo(self, calls: int) -> ToolResult:
        if not 1 <= calls <= len(self._call_starts):
            raise SimyardError(f"{len(self._call_starts)} calls have moved the arm, so {calls} cannot be undone")
        self._scene = None
        self.session = self.session.rewound(self._call_starts[-calls], self.recorder)
        del self._call_starts[-calls:]
        return self.view(f"Back at step {self.session.steps}, by a privileged undo.")

    def end(self, cause: RobotCause | None = None) -> EndEvent:
        """Ends the episode: as a failure with this cause, or else as the simulator judges it."""
        self._scene = None
        end = self.session.end("failure", cause.words, cause) if cause else self.session.end()
        if not self._caller:
            self.recorder.finish("interrupted" if end.outcome == "stopped" else "finished")
        return end

    def _how_it_went(self, policy: RobotPolicy) -> str:
        if not policy.report:
            return "ran"
        if self._is_privileged and isinstance(policy, MoveToPose) and policy.report.code is ReportCode.FAILED:
            return f"{policy.report.text}: {true_state.why_it_stopped(self.session)}"
        return policy.report.text
