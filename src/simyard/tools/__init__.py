"""Tools that let a Strands agent run the robot world."""

from simyard.errors import require_extra

require_extra("tools", "strands", "docker", "psutil", "zmq", "av")

from simyard.robot.policies import create_policy  # noqa: E402
from simyard.robot.policies.base import Policy  # noqa: E402
from simyard.robot.policies.groot import Gr00tPolicy  # noqa: E402
from simyard.robot.policies.mock import MockPolicy  # noqa: E402
from simyard.tools.gr00t_service import gr00t_inference  # noqa: E402
from simyard.tools.sim_env import SimEnv  # noqa: E402
from simyard.tools.stepped_sim_env import SteppedSimEnv  # noqa: E402

__all__ = ["Gr00tPolicy", "MockPolicy", "Policy", "SimEnv", "SteppedSimEnv", "create_policy", "gr00t_inference"]
