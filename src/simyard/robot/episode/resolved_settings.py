"""The settings that a run really uses, once its config and its policy have overridden its preset."""

from pydantic import JsonValue

from simyard.robot.benchmarks.libero.extensions.benchmark import borrowed_assets
from simyard.robot.config import RobotConfig
from simyard.robot.policies.base import RobotPolicy, sets_own_horizon
from simyard.robot.policies.checkpoints import files_hash
from simyard.robot.specs.observations import CAMERAS
from simyard.robot.specs.presets import PRESETS
from simyard.worlds.splits import is_training


def action_horizon(config: RobotConfig, policy: RobotPolicy | None) -> int | None:
    """Says how many actions of each chunk are used: the setting, else the policy's own number, else the preset's."""
    if config.action_horizon:
        return config.action_horizon
    if policy and sets_own_horizon(policy):
        return policy.horizon
    return PRESETS[config.preset].action_horizon


def departures(config: RobotConfig, policy: RobotPolicy | None) -> dict[str, JsonValue]:
    """Gives each setting that makes the score unlike one under the preset, with the value that was used."""
    preset = PRESETS[config.preset]
    planner = config.planner
    used_and_usual: dict[str, tuple[JsonValue, object]] = {
        "max_steps": (config.step_limit, config.preset_step_limit),
        "action_horizon": (action_horizon(config, policy) or "all", preset.action_horizon or "all"),
        "seed": (config.seed, preset.seed),
        "fresh_starts": (config.fresh_starts or is_training(config.first_init_state), False),
        "instruction": (config.instruction, None),
        "libero_wording": (config.libero_wording, False),
        "assets": (borrowed_assets(config), None),
        "planner": (planner.model.label if planner else None, None),
        "faults": ([fault.model_dump(exclude_defaults=True) for fault in config.faults], []),
        "perturb": ([f"{perturbation.axis}:{perturbation.level}" for perturbation in config.perturb], []),
        "blind": (config.blind, False),
        "fast_camera": (config.fast_camera, False),
        "cameras": (list(config.cameras), list(CAMERAS)),
        "image_size": (config.picture_size, preset.image_size),
        "depth": (config.depth, False),
        "masks": (config.masks, False),
        "calibration": (config.calibration, False),
        "action_space": (config.action_space, config.benchmark.action_spaces[0].name),
        "conventions": (dict(config.conventions.changed), {}),
        "latency": (config.latency, 0),
        "mock_environment": (config.mock_environment, False),
    }
    return {name: used for name, (used, usual) in used_and_usual.items() if used != usual}


def checkpoint(config: RobotConfig, policy: RobotPolicy) -> str | None:
    """Names the weights: by the user's label, else the hash of their files, else the policy's own word."""
    return config.checkpoint_label or files_hash(config.policy_options) or str(policy.checkpoint_id or "") or None
