"""What SimEnv and SteppedSimEnv share: an environment, checked input, a policy and a record."""

from abc import abstractmethod
from collections.abc import AsyncGenerator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, TypedDict

from pydantic import Field
from strands.types.tools import AgentTool, ToolResultContent, ToolSpec, ToolUse

from simyard.compat.strands_robots.environment import create_simulation_environment
from simyard.config.settings import Settings, check
from simyard.errors import SimyardError
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.episode.video import EpisodeVideo
from simyard.robot.policies import load_policy, options_taken
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.policies.checkpoints import files_hash


class ToolReply(TypedDict):
    """A tool's result in Strands' form, less the id of the call."""

    status: Literal["success", "error"]
    content: list[ToolResultContent]


class RobotInput(Settings):
    """The fields that both tools take."""

    instruction: str = Field("", max_length=2000, description="What the robot is told to do, in plain words.")
    task_name: str | None = Field(
        None,
        description="The task whose scene is loaded and whose goal is judged: its name or instruction. "
        "It is needed unless the instruction is a task's own, word for word.",
    )
    policy_provider: str | None = Field(None, description="groot, openpi, skills, mock or lerobot.")
    policy_host: str = Field("localhost", description="Where the policy server is.")
    policy_port: int = Field(8000, ge=1, le=65535, description="The policy server's port.")
    record_video: bool = Field(True, description="Save both cameras as an MP4 under rollouts/.")
    video_path: str | None = Field(None, pattern=r"(?i)\.mp4$", description="Also save the video under this name.")


class RobotTool(AgentTool):
    """A Strands tool that runs robot episodes.

    `policy` is the default policy, by name or as an object. `policy_options` go to a policy that is made by name.
    """

    input_kind: type[RobotInput]
    description: str

    def __init__(
        self,
        tool_name: str,
        env_type: str,
        task_suite: str,
        action_horizon: int | None,
        data_config: Any,
        *,
        policy: RobotPolicy | str = "groot",
        policy_options: Mapping[str, object] = MappingProxyType({}),
        output_dir: str | Path = "runs",
        **environment: Any,
    ) -> None:
        super().__init__()
        self._name = tool_name
        self.env_type = env_type
        self.task_suite = task_suite
        self.action_horizon = action_horizon
        self.data_config = data_config
        self._default_policy = policy
        self._policy_options = dict(policy_options)
        self._output_dir = str(output_dir)
        self.sim_env = create_simulation_environment(env_type, task_suite=task_suite, **environment)

    @property
    def tool_name(self) -> str:
        return self._name

    @property
    def tool_spec(self) -> ToolSpec:
        properties = {name: _plain(field) for name, field in self.input_kind.model_json_schema()["properties"].items()}
        schema = {"type": "object", "properties": properties, "required": ["action"]}
        return {
            "name": self._name,
            "description": f"{self.description} The scenes: {self._environment_label}.",
            "inputSchema": {"json": schema},
        }

    async def stream(
        self, tool_use: ToolUse, invocation_state: dict[str, Any], **kwargs: Any
    ) -> AsyncGenerator[Any, None]:
        given = tool_use.get("input") or {}
        try:
            result = await self._act(check(self.input_kind, given, self._name))
        except SimyardError as error:
            self._note_refusal(given)
            result = reply(f"Error: {error}", is_error=True)
        yield {"toolUseId": tool_use.get("toolUseId", ""), **result}

    @abstractmethod
    async def _act(self, request: Any) -> ToolReply: ...

    def _note_refusal(self, given: object) -> None:
        """Hears of each call that ended in an error, with its input as it came."""

    @property
    def _environment_label(self) -> str:
        return f"{self.env_type} ({self.task_suite}{'; a stand-in' if self.sim_env.is_mock else ''})"

    def _policy_for(self, request: RobotInput) -> RobotPolicy:
        if ":" in (request.policy_provider or ""):  # a model writes the request, and must not choose what code runs
            raise SimyardError("policy_provider is a policy's name; give your own class to the tool as `policy`")
        wanted = request.policy_provider or self._default_policy
        if not isinstance(wanted, str):
            return wanted
        options: dict[str, object] = {"host": request.policy_host, "port": request.policy_port}
        if self.data_config:
            options["data_config"] = self.data_config
        return load_policy(wanted, options_taken(wanted, options) | self._policy_options)

    def _release(self, policy: RobotPolicy | None) -> None:
        if policy and policy is not self._default_policy:
            policy.close()

    def _config_for(
        self, policy: RobotPolicy | None, max_steps: int | None, instruction: str | None = None
    ) -> RobotConfig:
        return self.sim_env.config(
            self._name,
            policy=policy.provider_name if policy else "",
            checkpoint_label=files_hash(self._policy_options),
            max_steps=max_steps,
            instruction=instruction,
            action_horizon=self.action_horizon,
            output_dir=self._output_dir,
        )


def video_for(request: RobotInput, simulator: Simulator) -> EpisodeVideo:
    copy_to = Path(request.video_path).expanduser() if request.video_path else None
    return EpisodeVideo(Path("rollouts"), simulator, copy_to)


def as_told(instruction: str, task: BenchmarkTask) -> str:
    """Gives what the policy is told. A task's name is no sentence, so it becomes that task's instruction."""
    return task.instruction if instruction == task.name else instruction


def reply(*lines: str, is_error: bool = False) -> ToolReply:
    return {"status": "error" if is_error else "success", "content": [{"text": "\n".join(filter(None, lines))}]}


def _plain(field: dict[str, Any]) -> dict[str, Any]:
    """Simplifies a field's schema. `anyOf` with null puts small models off, and some services refuse regex flags."""
    merged = field | next(iter(field.get("anyOf", ())), {})
    left_out = ("anyOf", "title", "pattern")
    return {key: value for key, value in merged.items() if key not in left_out and value is not None}
