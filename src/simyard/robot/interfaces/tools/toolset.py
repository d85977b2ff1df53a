"""The robot's tools for `simyard mcp` and `strands_tools`, where the agent chooses its own tasks."""

from simyard.config.settings import check
from simyard.robot.benchmarks.libero.tasks import find_task, list_tasks
from simyard.robot.config import RobotConfig
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.events import RobotCause
from simyard.robot.interfaces.tools.arm_tools import ArmTools
from simyard.robot.interfaces.tools.episode import ToolEpisode, for_tools
from simyard.robot.policies import load_policy, policy_maker
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.runner import identify
from simyard.worlds.tools import ToolResult


class RobotTools(ArmTools):
    """Lets an outside agent run one recorded episode at a time. `config` sets all but the task and its start."""

    def __init__(self, output_dir: str, config: RobotConfig) -> None:
        super().__init__()
        # The user should hear of a wrong benchmark or policy, not the agent.
        for_tools(config)
        policy_maker(config.policy, config.policy_options)
        self._output_dir = output_dir
        self._config = config
        self._simulators = SimulatorCache()
        self._policy: RobotPolicy | None = None

    def robot_tasks(self, suite: str = "libero_spatial") -> ToolResult:
        """List a LIBERO suite's tasks.

        Args:
            suite: libero_spatial, libero_object, libero_goal, libero_10 or libero_90.
        """
        return ToolResult("\n".join(f"{task.index}: {task.instruction}" for task in list_tasks(suite)))

    def robot_start(self, suite: str = "libero_spatial", task: int = 0, init_state: int = 0) -> ToolResult:
        """Start an episode with a robot arm. The answer gives the axes, the units and the cameras.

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
        config = check(RobotConfig, settings, "robot_start")
        identify(policy, config)
        self._end(RobotCause.GAVE_UP)  # or an agent could start again until it succeeds
        episode = self._current = ToolEpisode(self._simulators, found, config, policy)
        return episode.briefing(f"Record: {episode.recorder.path}")

    def close(self) -> None:
        self._end()
        self._simulators.close()
        if self._policy:
            self._policy.close()

    def _end(self, cause: RobotCause | None = None) -> None:
        """Stops the episode that is under way. With a cause, it fails if the arm has moved."""
        episode = self._current
        self._current = None
        if not episode or episode.session.result:
            return
        if not (cause and episode.session.steps):
            episode.session.end("stopped")
        episode.end(cause)
