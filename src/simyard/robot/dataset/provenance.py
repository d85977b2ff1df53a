"""What made a recording's episodes. A recording goes on only with the very policy that began it."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from pydantic import BaseModel, JsonValue

from simyard.config import user_code
from simyard.config.user_code import reads
from simyard.file_digests import digest_of
from simyard.robot.config import RobotConfig
from simyard.robot.policies import reference_of
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.policies.checkpoints import files_hash, options_hash
from simyard.robot.policies.client import PolicyClient
from simyard.version import __version__


class PolicyInputs(BaseModel):
    """What a user's policy had read, and whether it had called a server, by the end of an episode."""

    files: dict[Path, str] = {}  # each with its digest
    calls_a_server: bool = False

    def changed_files(self) -> list[Path]:
        return [path for path, digest in self.files.items() if digest_of(path) != digest]


def identity_of(config: RobotConfig, policy: RobotPolicy) -> dict[str, JsonValue]:
    """Gathers what is known before the policy acts. The keys are shown to the user when they differ."""
    reference = reference_of(config.policy)
    return {
        "release of Simyard": __version__,
        "version of the policy's code": user_code.fingerprint(reference) if reference else None,
        "set of options and their files": options_hash(config.policy_options),
        "checkpoint": files_hash(config.policy_options) or str(policy.checkpoint_id or ""),
    }


def watching_inputs(config: RobotConfig) -> AbstractContextManager[None]:
    """Notes what the policy's code reads inside this block, for `inputs_so_far`."""
    reference = reference_of(config.policy)
    return reads.watching(reference) if reference else nullcontext()


def inputs_so_far(config: RobotConfig, policy: RobotPolicy) -> PolicyInputs:
    is_client = isinstance(policy, PolicyClient)
    if not reference_of(config.policy):
        return PolicyInputs(calls_a_server=is_client)
    inputs = user_code.inputs_in_use()
    return PolicyInputs(files=inputs.files, calls_a_server=is_client or inputs.calls_a_server)
