"""Declares what each benchmark supports, so that no other code asks which one it has."""

from dataclasses import dataclass, field, replace

from simyard.robot.specs.action_spaces import (
    ABSOLUTE_POSE,
    AXIS_ANGLE_NAMES,
    DELTA_POSE,
    DELTA_POSITION,
    JOINT_POSITIONS,
    ActionSpace,
)
from simyard.robot.specs.actions import STEPS_PER_SECOND
from simyard.robot.specs.extensions import extended_suite
from simyard.robot.specs.presets import METAWORLD, PRESETS
from simyard.robot.specs.suites import metaworld_suite


@dataclass(frozen=True, eq=False)
class BenchmarkSpec:
    """What is known of a benchmark without loading it. The first preset and action space are its defaults."""

    robot_type: str  # as LeRobot names it
    oracle: str  # the privileged policy that solves its tasks
    presets: tuple[str, ...]
    wrong_preset: str  # the error for any other preset
    action_spaces: tuple[ActionSpace, ...]
    state_names: tuple[str, ...]  # of the numbers of a data set's `observation.state`
    steps_per_second: int
    mirrors_pictures: bool  # on their way to a policy
    has_items: bool  # things that can be named, traced and moved
    samples_starts: bool  # beyond its fixed initial states
    refused_keys: dict[str, str] = field(default_factory=dict)  # keys of RobotConfig, each with the reason


_FOR_EXTENSIONS = {"libero_wording": "is for the suites of LIBERO-Plus and LIBERO-PRO"}
LIBERO_SPEC = BenchmarkSpec(
    robot_type="panda",
    oracle="skills",
    presets=tuple(name for name in PRESETS if name != METAWORLD),
    wrong_preset="the preset {} is for the suites metaworld_mt10 and metaworld_mt50",
    action_spaces=(DELTA_POSE, ABSOLUTE_POSE, JOINT_POSITIONS),
    state_names=("x", "y", "z", *AXIS_ANGLE_NAMES, "gripper_finger_1", "gripper_finger_2"),
    steps_per_second=STEPS_PER_SECOND,
    mirrors_pictures=True,
    has_items=True,
    samples_starts=True,
    refused_keys=_FOR_EXTENSIONS,
)
EXTENDED_SPEC = replace(
    LIBERO_SPEC,
    refused_keys=dict.fromkeys(
        ("perturb", "mock_environment"), "is for LIBERO's own suites, not those of LIBERO-Plus or LIBERO-PRO"
    ),
)
MOCK_SPEC = replace(
    LIBERO_SPEC,
    has_items=False,
    refused_keys=dict.fromkeys(
        ("cameras", "depth", "masks", "calibration", "action_space"), "needs a real simulator, not the mock environment"
    )
    | _FOR_EXTENSIONS,
)
METAWORLD_SPEC = BenchmarkSpec(
    robot_type="sawyer",
    oracle="expert",
    presets=(METAWORLD,),
    wrong_preset="the preset {} is for LIBERO's suites; Meta-World has only its own, metaworld",
    action_spaces=(DELTA_POSITION,),
    state_names=("x", "y", "z", "gripper"),
    steps_per_second=80,
    mirrors_pictures=False,
    has_items=False,
    samples_starts=False,
    refused_keys=dict.fromkeys(
        ("faults", "perturb", "fresh_starts", "mock_environment"), "is for LIBERO's suites, not Meta-World's"
    )
    | _FOR_EXTENSIONS,
)


def spec_of(suite: str, *, is_mock: bool = False) -> BenchmarkSpec:
    """Gives the spec of the benchmark that a suite belongs to."""
    if metaworld_suite(suite):
        return METAWORLD_SPEC
    if extended_suite(suite):
        return EXTENDED_SPEC
    return MOCK_SPEC if is_mock else LIBERO_SPEC
