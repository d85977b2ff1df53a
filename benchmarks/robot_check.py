"""Plants wrong conventions round `learned`, and counts how many of them `simyard robot check` names.

Each fault is a Python policy that wraps `learned`, and shares no code with the settings that cure it.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from reporting import parser, report
from scipy.spatial.transform import Rotation

from simyard.robot.check.runner import check
from simyard.robot.config import RobotConfig
from simyard.robot.policies import load_policy
from simyard.robot.policies.base import Observation, RobotPolicy
from simyard.robot.policies.learned.policy import LearnedPolicy
from simyard.robot.specs.observations import Sensors

FRONT, WRIST, QUATERNION = "front_camera", "wrist_camera", "robot0_eef_quat"


@dataclass(frozen=True)
class Fault:
    """A change to what `learned` senses, or to what it does."""

    convention: str
    cure: dict[str, str | float]
    sensors: Callable[[Sensors], Sensors] = lambda sensors: {}
    actions: Callable[[np.ndarray], np.ndarray] = lambda actions: actions


def both_pictures(change: Callable[[np.ndarray], np.ndarray]) -> Callable[[Sensors], Sensors]:
    return lambda sensors: {name: change(sensors[name]).copy() for name in (FRONT, WRIST)}


def in_the_controllers_frame(sensors: Sensors) -> Sensors:
    return {QUATERNION: (Rotation.from_quat(sensors[QUATERNION]) * Rotation.from_euler("z", -np.pi / 2)).as_quat()}


FAULTS = {
    "gripper_negated": Fault("gripper", {"gripper": "inverted"}, actions=lambda rows: rows * ([1] * 6 + [-1])),
    "gripper_from_0_to_1": Fault(
        "gripper", {"gripper": "zero_closes"}, actions=lambda rows: np.c_[rows[:, :6], (1 - rows[:, 6]) / 2]
    ),
    "actions_a_tenth": Fault("scale", {"action_scale": 10}, actions=lambda rows: rows * ([0.1] * 6 + [1])),
    "pictures_turned": Fault("image", {"image": "rotate_180"}, both_pictures(lambda pixels: pixels[::-1, ::-1])),
    "cameras_swapped": Fault(
        "cameras", {"cameras": "swapped"}, lambda sensors: {FRONT: sensors[WRIST], WRIST: sensors[FRONT]}
    ),
    "wrist_upside_down": Fault(
        "image", {"wrist_image": "flip_vertical"}, lambda sensors: {WRIST: sensors[WRIST][::-1].copy()}
    ),
    "pictures_mirrored": Fault("image", {"image": "flip_horizontal"}, both_pictures(lambda pixels: pixels[:, ::-1])),
    "turns_negated": Fault(
        "rotation", {"action_rotation": "inverted"}, actions=lambda rows: rows * [1, 1, 1, -1, -1, -1, 1]
    ),
    "controllers_state": Fault("state", {"state": "undo_controller"}, in_the_controllers_frame),
    "quaternion_w_first": Fault(
        "rotation", {"quaternion": "undo_wxyz"}, lambda sensors: {QUATERNION: sensors[QUATERNION][[3, 0, 1, 2]]}
    ),
}
# These may leave `learned` working, if more slowly, so they are counted apart.
MILD_FAULTS = {
    "front_turned": Fault(
        "image", {"front_image": "rotate_180"}, lambda sensors: {FRONT: sensors[FRONT][::-1, ::-1].copy()}
    ),
    "actions_fourfold": Fault("scale", {"action_scale": 0.25}, actions=lambda rows: 4 * rows),
    "actions_halved": Fault("scale", {"action_scale": 2}, actions=lambda rows: rows / 2),
}
CONTROLS = ("learned", "mock")  # policies with no fault


class Planted(LearnedPolicy):
    """`learned`, with a fault."""

    def __init__(self, fault: Fault) -> None:
        super().__init__()
        self._fault = fault

    def act(self, observation: Observation) -> np.ndarray:
        sensors = observation.sensors | self._fault.sensors(observation.sensors)
        return self._fault.actions(super().act(replace(observation, sensors=sensors)))


def run_case(name: str, config: RobotConfig) -> dict[str, Any]:
    fault = (FAULTS | MILD_FAULTS).get(name)
    policy: RobotPolicy = Planted(fault) if fault else load_policy(name, {})
    began = time.process_time()
    result = check(config, policy)
    row = {
        "verdict": result.verdict,
        "findings": [f"{finding.convention}: {finding.setting}" for finding in result.findings],
        "episodes": result.episodes,
        "steps": result.steps,
        "cpu_s": round(time.process_time() - began, 1),
    }
    if fault:
        row["named"] = [finding.convention for finding in result.findings] == [fault.convention]
        row["exact_cure"] = [finding.conventions for finding in result.findings] == [fault.cure]
    print(name, row, file=sys.stderr, flush=True)
    return row


def main() -> None:
    cases = [*FAULTS, *CONTROLS, *MILD_FAULTS]
    arguments = parser(__doc__)
    arguments.add_argument("--suite", default="libero_object")
    arguments.add_argument("--task", help="as for `robot run`; by default, the whole suite")
    arguments.add_argument("--first-init-state", type=int, default=0)
    arguments.add_argument("--exact-camera", action="store_true", help="MuJoCo's pixels, which are far slower")
    arguments.add_argument("--cases", nargs="+", choices=cases, default=cases, metavar="NAME")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        config = RobotConfig(
            suite=options.suite,
            task=options.task,
            first_init_state=options.first_init_state,
            fast_camera=not options.exact_camera,
            output_dir=folder,
        )
        rows = {name: run_case(name, config) for name in options.cases}
    planted = [row for name, row in rows.items() if name in FAULTS]
    summary = {
        "suite": options.suite,
        "task": options.task,
        "planted": len(planted),
        "named": sum(row["named"] for row in planted),
        "exact_cures": sum(row["exact_cure"] for row in planted),
        "findings_without_a_fault": sum(len(row["findings"]) for name, row in rows.items() if name in CONTROLS),
        "most_episodes": max(row["episodes"] for row in rows.values()),
    }
    report(summary | {"cases": rows}, options.json)


if __name__ == "__main__":
    main()
