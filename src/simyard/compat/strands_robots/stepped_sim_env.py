"""The tool that runs a few steps at a time, and shows the agent the cameras in between."""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, Literal

from pydantic import Field

from simyard.compat.strands_robots.robot_tool import RobotInput, RobotTool, ToolReply, as_told, reply, video_for
from simyard.config.settings import any_case
from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.benchmarks.task import tasks_called
from simyard.robot.episode.action_range import share_in_words
from simyard.robot.episode.recorder import RobotRecorder, count, out_of_range_share
from simyard.robot.events import EndEvent, RobotCause
from simyard.robot.interfaces.bridging import in_thread
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.session import Session
from simyard.robot.specs.action_spaces import DELTA_POSE
from simyard.robot.specs.observations import FRONT, WRIST, png


class SteppedInput(RobotInput):
    action: Annotated[Literal["execute_steps", "reset_episode", "get_state"], any_case] = Field(
        "execute_steps",
        description="execute_steps follows an instruction; reset_episode starts over; get_state only looks.",
    )
    num_steps: int | None = Field(
        None, ge=1, le=100_000, description="How many steps to run. There are 20 in a simulated second."
    )


class SteppedSimEnv(RobotTool):
    """A Strands tool with which an agent directs a policy, one instruction at a time."""

    input_kind = SteppedInput
    description = (
        "Has a robot policy follow an instruction for some steps, then returns the state and both cameras, "
        "so that you can choose the next instruction. The pictures are mirrored: a task's left is on their right."
    )

    def __init__(
        self,
        tool_name: str,
        env_type: str = "libero",
        task_suite: str = "libero_spatial",
        action_horizon: int | None = None,
        steps_per_call: int = 10,
        max_steps_per_episode: int | None = None,
        data_config: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(tool_name, env_type, task_suite, action_horizon, data_config, **kwargs)
        self.steps_per_call = steps_per_call
        self.max_steps_per_episode = max_steps_per_episode
        self._sessions: list[Session] = []
        self._recorder: RobotRecorder | None = None
        self._policy: RobotPolicy | None = None
        self._policy_request: tuple[object, ...] = ()
        self._reset_has_failed = False
        self._busy = threading.Lock()
        self._thread = ThreadPoolExecutor(1, tool_name)

    @property
    def tool_type(self) -> str:
        return "stepped_sim_env"

    async def cleanup(self) -> None:
        self._abandon_episode()
        self._release(self._policy)
        self._policy = None
        self._sessions = []
        self.sim_env.close()

    async def _act(self, request: SteppedInput) -> ToolReply:
        if not self._busy.acquire(blocking=False):
            raise SimyardError("another call to this tool is still running; make one call at a time")
        try:
            return await in_thread(lambda: self._answer(request), self._thread)
        finally:
            self._busy.release()

    def _note_refusal(self, given: object) -> None:
        action = given.get("action") if isinstance(given, dict) else None
        self._reset_has_failed |= str(action).strip().lower() == "reset_episode"

    def _answer(self, request: SteppedInput) -> ToolReply:
        self.sim_env.read_tasks()
        if request.action == "reset_episode":
            self._begin(request)
        elif request.action == "execute_steps":
            self._execute(request)
        return self._state(reports_error=request.action == "execute_steps")

    def _next_task(self, request: SteppedInput) -> LiberoTask:
        """Picks the next task.

        With none named or chosen, the last comes again, unless the instruction says otherwise.
        """
        if self._sessions and not (request.task_name or self.sim_env.task_name):
            last = self._sessions[-1].simulator.task
            if not request.instruction.strip() or tasks_called([last], request.instruction):
                return self.sim_env.task_for(last.name)
        return self.sim_env.task_for(request.task_name, request.instruction)

    def _begin(self, request: SteppedInput) -> None:
        task = self._next_task(request)
        self._abandon_episode()
        simulator = self.sim_env.load(task)  # a scene that cannot load leaves no record
        # Each episode is a run of its own, so that no record waits on a cleanup that may never come.
        config = self._config_for(self._policy, self.max_steps_per_episode)
        self._recorder = RobotRecorder(config, self._policy)
        self._sessions.append(self.sim_env.begin(task, config, self._recorder))
        self._reset_has_failed = False
        if request.record_video:
            self._sessions[-1].record_video(video_for(request, simulator))

    def _execute(self, request: SteppedInput) -> None:
        if not request.instruction.strip():
            raise SimyardError("an instruction is required for execute_steps")
        is_a_task = not self.sim_env.task_name and self.sim_env.task_called(request.instruction)
        if self._reset_has_failed and not (request.task_name or is_a_task):
            raise SimyardError("the last reset_episode failed, so its task is not loaded; call reset_episode again")
        wanted = (request.policy_provider, request.policy_host, request.policy_port)
        if not self._policy or wanted != self._policy_request:
            old = self._policy
            self._policy = self._policy_for(request)
            self._policy_request = wanted
            self._release(old)
        if not self._sessions or self._sessions[-1].is_over or self._reset_has_failed:
            self._begin(request)
        session = self._sessions[-1]
        task = session.simulator.task
        if request.task_name and not tasks_called([task], request.task_name):
            named = self.sim_env.task_for(request.task_name)
            if named != task:
                raise SimyardError(f"an episode of {task.name} is under way; call reset_episode to begin {named.name}")
        instruction = as_told(request.instruction, task)
        if not tasks_called([task], instruction):
            session.departures["outside_agent"] = True
        with session.ending_on_error():
            session.follow(self._policy, instruction, request.num_steps or self.steps_per_call)
        if session.is_over:
            self._close_record(session.end())

    def _abandon_episode(self) -> None:
        if self._sessions and self._recorder:
            session = self._sessions[-1]
            cause = RobotCause.GAVE_UP
            self._close_record(session.end("failure" if session.steps else "stopped", cause.words, cause))

    def _close_record(self, end: EndEvent) -> None:
        recorder = self._recorder
        self._recorder = None
        if recorder:
            recorder.finish("error" if end.outcome == "error" else "finished", end.message)

    def _state(self, reports_error: bool) -> ToolReply:
        header = ["## Simulation State", f"**Environment**: {self._environment_label}"]
        if not self._sessions:
            return reply(*header, "- Status: idle; no episode has begun")
        session = self._sessions[-1]
        policy = self._policy
        end = self._sessions[-1].result
        ends = [session.result for session in self._sessions if session.result]
        counts = count(ends)
        sensors = session.observe()
        outcome = end.outcome if end else None
        status = "running" if session.steps else "idle"
        if end:
            status = "error" if outcome == "error" else "episode_done"
        result = reply(
            *header,
            f"**Task**: {session.simulator.task.instruction}",
            f"**Task Name**: {session.simulator.task.name}",
            f"**Current Instruction**: {session.instruction or ''}",
            f"**Policy**: {policy.label}" if policy else "",
            f"**Policy Report**: {policy.report.text}" if policy and policy.report and session.steps else "",
            f"- Episode: {len(self._sessions)}",
            f"- Episode Steps: {session.steps} / {session.max_steps}",
            f"- Episode Reward: {outcome == 'success':.3f}",
            f"- Status: {status}",
            f"- Hand position: {sensors['robot0_eef_pos'].round(3).tolist()}",
            f"- Total Steps: {sum(session.steps for session in self._sessions)}",
            f"- Total Reward: {counts.successes:.3f}",
            f"- Success Count: {counts.successes}",
            f"- Success Rate: {counts.rate_in_words if ends else 'none yet'}",
            f"- Range: {share_in_words(share, DELTA_POSE)}" if (share := out_of_range_share(ends)) else "",
            f"**Video**: {end.video}" if end and end.video else "",
            f"**Error**: {end.message}" if end and outcome == "error" else "",
            f"**Failure**: {end.message}" if end and end.cause else "",
            is_error=outcome == "error" and reports_error,
        )
        for name in (FRONT, WRIST):
            result["content"].append({"image": {"format": "png", "source": {"bytes": png(sensors[name])}}})
        return result
