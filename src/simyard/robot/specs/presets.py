"""How each project evaluates on its benchmark. A published score can be compared only under its own preset."""

from collections.abc import Mapping
from dataclasses import dataclass

from simyard.errors import UnknownName, did_you_mean

METAWORLD = "metaworld"
METAWORLD_SUITES = ("metaworld_mt10", "metaworld_mt50")
# They do not count the settling steps.
_USUAL_LIMITS = {"libero_spatial": 220, "libero_object": 280, "libero_goal": 300, "libero_10": 520, "libero_90": 400}


@dataclass(frozen=True, eq=False)
class Preset:
    """One project's evaluation protocol."""

    name: str
    step_limits: Mapping[str, int]
    action_horizon: int | None  # how many actions of each chunk are used; None uses them all
    seed: int
    image_size: int = 256
    settling_steps: int = 10
    # Episode k is seeded with `seed + k`. Otherwise the seed is set once, and episode k is the k-th reset after it.
    seeds_each_episode: bool = False
    # False leaves things where the reset put them, at random.
    uses_init_states: bool = True


PRESETS = {
    preset.name: preset
    for preset in (
        # Physical-Intelligence/openpi, examples/libero/main.py
        Preset("openpi", _USUAL_LIMITS, action_horizon=5, seed=7),
        # openvla/openvla, experiments/robot/libero/
        Preset("openvla", _USUAL_LIMITS, action_horizon=1, seed=0),
        # huggingface/lerobot, envs/libero.py, envs/configs.py and scripts/lerobot_eval.py
        Preset(
            "lerobot",
            _USUAL_LIMITS | {"libero_spatial": 280},
            action_horizon=None,
            seed=1000,
            image_size=360,
            seeds_each_episode=True,
        ),
        # NVIDIA/Isaac-GR00T at N1.5, examples/Libero/eval/
        Preset("groot-n1.5", _USUAL_LIMITS | {"libero_goal": 600, "libero_10": 1000}, action_horizon=1, seed=0),
        # NVIDIA/Isaac-GR00T at N1.6, examples/LIBERO/README.md and gr00t/eval/sim/LIBERO/libero_env.py.
        # It sets no seed; we do, so that a run can be replayed.
        Preset(
            "groot-n1.6",
            dict.fromkeys(_USUAL_LIMITS, 720),
            action_horizon=8,
            seed=0,
            settling_steps=0,
            uses_init_states=False,
        ),
        # Farama-Foundation/Metaworld has one protocol, in which an episode ends after 500 steps. It names no seed.
        Preset(
            METAWORLD,
            dict.fromkeys(METAWORLD_SUITES, 500),
            action_horizon=None,
            seed=0,
            image_size=480,
            settling_steps=0,
        ),
    )
}
DEFAULT_PRESET = PRESETS["openpi"]


def preset_named(name: str) -> Preset:
    key = name.strip().lower().replace("gr00t", "groot").replace("_", "-")
    if key not in PRESETS:
        raise UnknownName(f"unknown preset {name[:80]!r}; {did_you_mean(key[:80], PRESETS)}")
    return PRESETS[key]
