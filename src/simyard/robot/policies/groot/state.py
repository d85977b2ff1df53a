"""The robot's state, under the keys that a GR00T data config asks for."""

import numpy as np

from simyard.robot.policies.groot.data_configs import LIBERO, STATE_SIZES
from simyard.robot.specs import observations
from simyard.robot.specs.actions import EpisodeError
from simyard.robot.specs.observations import Sensors


def state_for(observation: Sensors, keys: list[str], data_config: str, robot_state_keys: list[str]) -> Sensors:
    if set(keys) <= set(LIBERO["state"]):
        axes = dict(zip(LIBERO["state"], np.split(observations.state_vector(observation), range(1, 7)), strict=True))
        return {key: axes[key] for key in keys}
    names = {key: name for key in keys for name in (key.removeprefix("state."), key) if name in observation}
    if len(names) == len(keys):
        return {key: observations.reading(observation, name) for key, name in names.items()}
    is_libero_arm = set(robot_state_keys) <= set(observations.STATE_KEYS) and "robot0_eef_quat" in observation
    if len(keys) == 1 and is_libero_arm:
        return {keys[0]: observations.state_vector(observation)}

    whole = np.concatenate([np.zeros(0), *(observations.reading(observation, key) for key in robot_state_keys)])
    sizes = STATE_SIZES.get(data_config.lower(), {})
    parts = zip(sizes.items(), np.split(whole, np.cumsum(list(sizes.values()), dtype=int)), strict=False)
    state = {f"state.{name}": part for (name, size), part in parts if len(part) == size}
    if len(keys) == 1 and len(whole):
        state = {keys[0]: whole}
    if not state:
        raise EpisodeError(
            f"cannot tell what {', '.join(keys)} should hold. List one state key, which gets the whole state, "
            f"or keys from {', '.join(LIBERO['state'])}, or the observation's own names"
        )
    return state
