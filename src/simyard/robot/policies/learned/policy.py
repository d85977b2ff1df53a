"""The `learned` policy. docs/robot/learned.md is its model card."""

import functools
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from simyard.errors import SimyardError, require_extra
from simyard.robot.policies.base import Observation, Report, ReportCode, RobotPolicy
from simyard.robot.policies.learned.arm import CHUNK, Arm, Hand
from simyard.robot.policies.learned.cameras import PICTURE_SIZE, SENT_SIZE, wrist_camera
from simyard.robot.policies.learned.executor import Executor
from simyard.robot.policies.learned.handling import Acting, Failed, Handling
from simyard.robot.policies.learned.keyposes import MotionNetwork, Motions
from simyard.robot.policies.learned.reader import Reader
from simyard.robot.policies.learned.scene_memory import SceneMemory
from simyard.robot.policies.learned.steps import NotUnderstood
from simyard.robot.policies.learned.turns import from_vector
from simyard.robot.policies.learned.vision import Vision
from simyard.robot.specs import observations
from simyard.robot.specs.observations import FRONT_NAMES, WRIST_NAMES, Sensors

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

WEIGHTS = Path(__file__).with_name("weights")
NETWORKS = ("language", "vision", "motion")
FRONT_EVERY = 25  # steps; the front camera only says roughly where things are
MOST_MOVE_M = 0.02  # in one step
_KEEP_STILL = np.zeros((1, 7))  # at 0, the gripper stays as it is


@dataclass
class _Episode:
    """What the policy knows of the episode that it is in."""

    scene: SceneMemory
    arm: Arm
    executor: Executor
    step: int  # the last observation's
    stride: int = 1  # the least steps between two observations
    since_front: int = 0
    has_moved: bool = False
    instruction: str | None = None
    actions: Acting[None] | None = None


class LearnedPolicy(RobotPolicy):
    """Follows an instruction in LIBERO's scenes, from both cameras and the arm's state."""

    provider_name = "learned"
    gives_delta_poses = True

    def __init__(self, checkpoint: str | None = None) -> None:
        """Loads the weights that ship, or `checkpoint`: a folder from examples/robot/learned/rebuild.py."""
        require_extra("robot")
        folder = Path(checkpoint or WEIGHTS).expanduser()
        try:
            contents = [(folder / f"{name}.onnx").read_bytes() for name in NETWORKS]
            language, vision, motion = map(_session, contents)
            self._reader = Reader(language)
        except Exception as error:  # ONNX Runtime's errors share no base class
            files = ", ".join(f"{name}.onnx" for name in NETWORKS)
            raise SimyardError(f"cannot load {folder} as the learned policy's folder of {files}: {error}") from None
        self.checkpoint_id = f"sha256:{hashlib.sha256(b''.join(contents)).hexdigest()[:16]}"
        self._vision = Vision(vision)
        self._motions: Motions = MotionNetwork(motion)
        self._episode: _Episode | None = None
        self._seed = 0

    @property
    def preprocessing(self) -> dict[str, object]:
        return {"image_size": PICTURE_SIZE, "resize": f"bilinear to {SENT_SIZE}, then to {PICTURE_SIZE}"}

    def begin_episode(self, seed: int) -> None:
        """Forgets the scene, unless this is only the next instruction after a report."""
        if self._episode and self._episode.has_moved and self.report and seed == self._seed:
            self._episode.instruction = None
        else:
            self._episode = None
        self._seed, self.report = seed, None

    def act(self, observation: Observation) -> np.ndarray:
        episode = self._sense(observation)
        try:
            if observation.instruction != episode.instruction:
                episode.instruction, episode.actions, self.report = observation.instruction, None, None
                episode.actions = episode.executor.carry_out(self._reader.read(observation.instruction))
            if episode.actions and not self.report:
                actions, episode.has_moved = next(episode.actions), True
                return actions
        except StopIteration:
            self.report = Report(ReportCode.DONE, "done")
        except NotUnderstood as error:
            self.report = Report(ReportCode.NOT_UNDERSTOOD, f"not understood: {error}")
        except Failed as error:
            self.report = Report(ReportCode.FAILED, f"failed: {error}")
        episode.arm.rest()
        return _KEEP_STILL.copy()

    def _sense(self, observation: Observation) -> _Episode:
        """Takes in the pictures and the arm's state. A client that never says when an episode begins is allowed for."""
        hand, episode = _hand(observation.sensors), self._episode
        front, wrist = (observations.camera(observation.sensors, names) for names in (FRONT_NAMES, WRIST_NAMES))
        if not episode or observation.step < episode.step or episode.arm.has_jumped(hand):
            view = self._vision.look(front)
            scene, arm = SceneMemory(view.table), Arm(hand)
            scene.see(view)
            episode = self._episode = _Episode(
                scene, arm, Executor(Handling(self._motions, scene, arm), scene), observation.step
            )
        else:
            steps = observation.step - episode.step
            # Such a client's steps are numbered by its calls, however many actions it takes between them.
            if steps <= 1 and np.linalg.norm(hand.position - episode.arm.hand.position) > 1.5 * MOST_MOVE_M:
                episode.stride = CHUNK
            steps = steps if steps > 1 else episode.stride
            episode.arm.sense(hand, steps)
            episode.step, episode.since_front = observation.step, episode.since_front + steps
        episode.scene.move_hand(hand)
        if episode.since_front >= FRONT_EVERY:
            episode.scene.see(self._vision.look(front))
            episode.since_front = 0
        episode.scene.see(self._vision.look(wrist, wrist_camera(hand.pose), episode.scene.table))
        return episode


def _hand(sensors: Sensors) -> Hand:
    # Protocols carry the state in other precisions, and rounding hides that.
    state = observations.state_vector(sensors).astype(np.float32).round(4).astype(float)
    return Hand(state[:3], from_vector(state[3:6]), float(state[6] - state[7]))


@functools.lru_cache(len(NETWORKS))
def _session(content: bytes) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the networks are too small for more to help
    return onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
