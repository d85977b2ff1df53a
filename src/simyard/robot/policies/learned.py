"""The `learned` policy: a small network that fetches libero_object's ten objects. docs/robot/learned.md is its card."""

import hashlib
from pathlib import Path

import numpy as np
from PIL import Image

from simyard.errors import SimyardError
from simyard.robot.policies.base import Observation, Report, ReportCode, RobotPolicy
from simyard.robot.policies.learned_language import IT, OBJECTS, object_to_fetch
from simyard.robot.specs import observations

WEIGHTS = Path(__file__).with_name("learned.onnx")
# What openpi's clients send. Passing through it gives the network the same pixels in process and over any protocol.
SENT_SIZE = 224
_KEEP_STILL = np.zeros((1, 7))  # at 0, the gripper stays as it is
_ALL_IT_DOES = f"it only takes one of these to the basket: {', '.join(OBJECTS)}"


def network_picture(pixels: np.ndarray) -> np.ndarray:
    """Shrinks a picture to what the network takes: half of SENT_SIZE a side."""
    return np.asarray(Image.fromarray(pixels).resize((SENT_SIZE, SENT_SIZE), Image.Resampling.BILINEAR).reduce(2))


class LearnedPolicy(RobotPolicy):
    """Sees both cameras and the arm's state, and takes the object that the instruction names to the basket."""

    provider_name = "learned"
    gives_delta_poses = True

    def __init__(self, checkpoint: str | None = None) -> None:
        """Loads the weights that ship, or `checkpoint`: an ONNX file from examples/robot/learned/rebuild.py."""
        import onnxruntime

        weights = Path(checkpoint or WEIGHTS).expanduser()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the network is too small for more to help
        try:
            content = weights.read_bytes()
            self._network = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise SimyardError(f"cannot load {weights} as the learned policy's ONNX file: {error}") from None
        self.checkpoint_id = f"sha256:{hashlib.sha256(content).hexdigest()[:16]}"
        self._wanted: int | None = None

    @property
    def preprocessing(self) -> dict[str, object]:
        return {"image_size": SENT_SIZE // 2, "resize": f"bilinear to {SENT_SIZE}, then halved"}

    def begin_episode(self, seed: int) -> None:
        self._wanted = None
        self.report = None

    def act(self, observation: Observation) -> np.ndarray:
        named = object_to_fetch(observation.instruction)
        if named and named != IT:  # a planner's "place it in the basket" goes on with the object of its step before
            self._wanted = OBJECTS.index(named)
        if not named or self._wanted is None:
            self.report = Report(ReportCode.NOT_UNDERSTOOD, f"not understood: {_ALL_IT_DOES}")
            return _KEEP_STILL.copy()
        self.report = None
        cameras = (observations.FRONT_NAMES, observations.WRIST_NAMES)
        pictures = [network_picture(observations.camera(observation.sensors, names)) for names in cameras]
        # Protocols carry the state in other precisions, and rounding hides that.
        state = observations.state_vector(observation.sensors).astype(np.float32).round(4)
        inputs = {"pictures": np.array([pictures]), "state": state[None], "wanted": np.array([self._wanted], np.int64)}
        return np.asarray(self._network.run(None, inputs)[0][0])
