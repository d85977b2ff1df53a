"""The tool that runs whole episodes."""

import asyncio
import threading
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from simyard.compat.strands_robots.robot_tool import RobotInput, RobotTool, ToolReply, as_told, reply, video_for
from simyard.config.settings import any_case, check
from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.benchmarks.task import tasks_called
from simyard.robot.episode.action_range import share_in_words
from simyard.robot.episode.recorder import RobotRecorder, count, out_of_range_share
from simyard.robot.events import EndEvent
from simyard.robot.policies import policy_maker
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.policies.stopping import POLL_S, Stopped, call_until
from simyard.robot.runner import EpisodeLoop, identify, raise_after_repeated_errors
from simyard.robot.specs.action_spaces import DELTA_POSE
from simyard.robot.specs.suites import INIT_STATES
from simyard.runs import rates
from simyard.runs.format import Status

STOP_WAIT_S = 0.8  # so that `stop` answers within a second, whatever the policy is doing
_RECORD_STATUS: dict[str, Status] = {"completed": "finished", "stopped": "interrupted", "error": "error"}


class SimEnvInput(RobotInput):
    action: Annotated[Literal["execute", "start", "status", "stop"], any_case] = Field(
        "execute", description="execute runs and waits; start runs in the background; status and stop concern that run."
    )
    max_episodes: int = Field(1, ge=1, le=INIT_STATES, description="Episode k starts from the task's initial state k.")
    max_steps_per_episode: int | None = Field(
        None, ge=1, le=100_000, description="There are 20 in a simulated second. By default, the suite's own limit."
    )


@dataclass
class _Job:
    request: SimEnvInput = field(default_factory=SimEnvInput)
    status: str = "idle"
    task: str = ""
    error: str = ""
    started: float = field(default_factory=time.monotonic)
    ended: float | None = None
    loop: EpisodeLoop | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread | None = None

    @property
    def ends(self) -> list[EndEvent]:
        return [end for end in self.loop.ends if end.outcome != "stopped"] if self.loop else []

    @property
    def seconds(self) -> float:
        return (self.ended or time.monotonic()) - self.started if self.thread else 0.0


class SimEnv(RobotTool):
    """A Strands tool that runs whole episodes, in the foreground or the background, and reports the rate."""

    input_kind = SimEnvInput
    description = (
        "Has a robot policy do a task in simulation, for whole episodes, and reports how often it succeeded. "
        "execute and start need an instruction."
    )

    def __init__(
        self,
        tool_name: str,
        env_type: str = "libero",
        task_suite: str = "libero_spatial",
        action_horizon: int | None = None,
        data_config: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(tool_name, env_type, task_suite, action_horizon, data_config, **kwargs)
        self._job = _Job()
        self._starting = threading.Lock()

    @property
    def tool_type(self) -> str:
        return "sim_env"

    def start_task(
        self,
        instruction: str,
        policy_port: int | None = 8000,
        policy_host: str = "localhost",
        policy_provider: str | None = None,
        max_episodes: int = 1,
        max_steps_per_episode: int | None = None,
        task_name: str | None = None,
    ) -> ToolReply:
        given = {"instruction": instruction, "task_name": task_name, "policy_provider": policy_provider}
        policy = {"policy_host": policy_host, "policy_port": policy_port}
        limits = {"max_episodes": max_episodes, "max_steps_per_episode": max_steps_per_episode}
        try:
            return self._start_in_background(check(SimEnvInput, given | policy | limits, self.tool_name))
        except SimyardError as error:
            return reply(f"Error: {error}", is_error=True)

    def get_task_status(self) -> ToolReply:
        return reply(f"Simulation Status: {self._job.status.upper()}", *self._report())

    def stop_task(self) -> ToolReply:
        job = self._job
        if job.status != "running" or not job.thread:
            return reply(f"No task running to stop (current: {job.status})")
        job.stop.set()
        job.status = "stopped"
        job.thread.join(STOP_WAIT_S)
        return reply(f"Simulation stopped: '{job.request.instruction}'", *self._report())

    def cleanup(self) -> None:
        self.stop_task()
        if self._job.thread:
            self._job.thread.join()
        self.sim_env.close()

    async def stop(self) -> None:
        await asyncio.to_thread(self.cleanup)

    async def get_status(self) -> dict[str, object]:
        job = self._job
        loop = self._job.loop
        counts = count(self._job.ends)
        status: dict[str, object] = {
            "sim_env_name": self.tool_name,
            "env_type": self.env_type,
            "task_suite": self.task_suite,
            "data_config": self.data_config,
            "is_initialized": self.sim_env.is_initialized,
            "available_tasks": len(self.sim_env.available_tasks),
            "task_examples": self.sim_env.available_tasks[:3],
            "task_status": job.status,
            "current_instruction": job.request.instruction,
            "current_task": job.task,
            "policy": loop.policy.label if loop else "",
            "task_duration": job.seconds,
            "step_count": loop.steps if loop else 0,
            "run_dir": str(loop.recorder.path) if loop else "",
            "episode_count": counts.episodes,
            "success_count": counts.successes,
            "error_count": counts.errors,
        }
        if counts.rate is not None:
            status["success_rate"] = 100 * counts.rate
        return status | {"task_error": job.error} if job.error else status

    async def _act(self, request: SimEnvInput) -> ToolReply:
        if request.action == "status":
            return self.get_task_status()
        if request.action == "stop":
            return self.stop_task()
        if request.action == "start":
            return self._start_in_background(request)
        job = self._start(request)
        try:
            while job.thread and job.thread.is_alive():
                await asyncio.sleep(POLL_S)
        finally:
            job.stop.set()
        return reply(
            f"Simulation: '{request.instruction}' - {job.status}", *self._report(), is_error=job.status != "completed"
        )

    def _start_in_background(self, request: SimEnvInput) -> ToolReply:
        records = request.record_video and bool(request.model_fields_set & {"record_video", "video_path"})
        job = self._start(request.model_copy(update={"record_video": records}))
        return reply(
            f"Simulation started: '{request.instruction}'",
            f"Environment: {self._environment_label}",
            f"Task: {job.task}",
            "Use the actions status and stop to follow it.",
        )

    def _start(self, request: SimEnvInput) -> _Job:
        if not request.instruction.strip():
            raise SimyardError("an instruction is required to execute or start")
        if request.policy_provider and ":" not in request.policy_provider:
            policy_maker(request.policy_provider, {})  # `start` should refuse a wrong name, not fail later
        with self._starting:
            if self._job.thread and self._job.thread.is_alive():
                raise SimyardError(f"a task is already running: {self._job.request.instruction}")
            task = self.sim_env.task_for(request.task_name, request.instruction)
            job = self._job = _Job(request, "running", task.name)
            job.thread = threading.Thread(target=self._work, args=(job, task), name=self.tool_name)
            job.thread.start()
        return job

    def _work(self, job: _Job, task: LiberoTask) -> None:
        policy = None
        status = "error"
        try:
            policy = self._policy_for(job.request)
            status = call_until(job.stop, lambda: self._run(job, policy, task))
        except Exception as error:  # nobody else is on this thread to hear of it
            job.error = str(error) if isinstance(error, SimyardError) else f"{type(error).__name__}: {error}"
        finally:
            self._release(policy)
            job.status = status
            job.ended = time.monotonic()

    def _run(self, job: _Job, policy: RobotPolicy, task: LiberoTask) -> str:
        request = job.request
        simulator = self.sim_env.load(task)
        instruction = as_told(request.instruction, task)
        other_words = None if tasks_called([task], instruction) else instruction
        config = self._config_for(policy, request.max_steps_per_episode, other_words)
        identify(policy, config)
        loop = job.loop = EpisodeLoop(config, policy, RobotRecorder(config, policy))
        if request.record_video:
            loop.new_video = partial(video_for, request)
        status = "error"
        try:
            for number in range(request.max_episodes):
                end = loop.run(simulator, number, instruction)
                if end.outcome == "error":
                    job.error = end.message or "an episode had an error"
                raise_after_repeated_errors(loop.ends)
            status = "error" if job.error else "completed"
        except Stopped:
            status = "stopped"
        finally:
            loop.recorder.finish(_RECORD_STATUS[status], job.error or None)
        return status

    def _report(self) -> list[str]:
        job = self._job
        loop = self._job.loop
        ends = self._job.ends
        if not job.thread:
            return []
        counts = count(ends)
        details = loop.recorder.details if loop else None
        return [
            f"Environment: {self._environment_label}",
            f"Task: {job.task}",
            f"Policy: {loop.policy.label if loop else 'starting'}",
            f"Protocol: {rates.protocol_in_words(details.preset, details.departures)}" if details else "",
            f"Duration: {job.seconds:.1f}s",
            f"Episodes: {counts.episodes}, Success rate: {counts.rate_in_words if ends else 'none yet'}",
            f"Range: {share_in_words(share, DELTA_POSE)}" if (share := out_of_range_share(ends)) else "",
            f"Total Steps: {loop.steps if loop else 0}",
            *[f"Episode {end.episode + 1} failed: {end.message}" for end in ends if end.outcome == "failure"][-3:],
            *[f"Video: {end.video}" for end in ends if end.video][-3:],
            f"Record: {loop.recorder.path}" if loop else "",
            f"Error: {job.error}" if job.error else "",
        ]
