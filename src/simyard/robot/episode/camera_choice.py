"""Where there is no OpenGL, the fast camera draws every picture that no policy is scored on."""

import functools

from simyard.errors import SimyardError
from simyard.robot.config import RobotConfig
from simyard.robot.policies.base import RobotPolicy


def with_usable_camera(config: RobotConfig, policy: RobotPolicy) -> RobotConfig:
    """Picks the fast camera if there is no OpenGL, unless the policy looks: its score may depend on the pixels."""
    draws = config.video or (config.planner and not config.blind)
    looks = policy.uses_images and not config.blind
    if config.fast_camera or config.mock_environment or looks or not draws or has_opengl():
        return config
    return config.model_copy(update={"fast_camera": True})


@functools.cache
def has_opengl() -> bool:
    from simyard.physics.cameras.opengl.renderer import check_gl

    try:
        check_gl()
    except SimyardError:
        return False
    return True
