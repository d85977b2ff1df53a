"""GR00T's data configs: the cameras, state, actions and language key of each kind of robot."""

from simyard.errors import UnknownName, did_you_mean

AXES = ("x", "y", "z", "roll", "pitch", "yaw", "gripper")
LANGUAGE = "annotation.human.action.task_description"
_HUMANOID = "left_arm right_arm left_hand right_hand"


def _config(video: str, state: str, action: str, language: str = LANGUAGE) -> dict[str, list[str]]:
    parts = {"video": video, "state": state, "action": action}
    keys = {kind: [f"{kind}.{name}" for name in names.split()] for kind, names in parts.items()}
    return keys | {"language": [language]}


LIBERO = _config("image wrist_image", " ".join(AXES), " ".join(AXES))
DATA_CONFIGS = {
    **dict.fromkeys(("libero", "libero_spatial", "libero_goal", "libero_meanstd"), LIBERO),
    "fourier_gr1_arms_only": _config("ego_view", _HUMANOID, _HUMANOID),
    "unitree_g1": _config("rs_view", _HUMANOID, _HUMANOID, "annotation.human.task_description"),
    "bimanual_panda_gripper": _config(
        "right_wrist_view left_wrist_view front_view",
        "right_arm_eef_pos right_arm_eef_quat right_gripper_qpos left_arm_eef_pos left_arm_eef_quat left_gripper_qpos",
        "right_arm_eef_pos right_arm_eef_rot right_gripper_close left_arm_eef_pos left_arm_eef_rot left_gripper_close",
    ),
}
# How a robot's state keys, laid end to end, are cut up when the observation does not name the parts itself.
STATE_SIZES = {
    "fourier_gr1_arms_only": {"left_arm": 7, "right_arm": 7, "left_hand": 6, "right_hand": 6},
    "unitree_g1": {"left_arm": 7, "right_arm": 7, "left_hand": 7, "right_hand": 7},
    "bimanual_panda_gripper": {
        "right_arm_eef_pos": 3,
        "right_arm_eef_quat": 4,
        "left_arm_eef_pos": 3,
        "left_arm_eef_quat": 4,
        "right_gripper_qpos": 2,
        "left_gripper_qpos": 2,
    },
}


def load_data_config(name: str | dict[str, list[str]]) -> dict[str, list[str]]:
    """Gives a data config's keys. Any name with `libero` in it is LIBERO's: those differ only in normalising."""
    if isinstance(name, dict):
        if missing := [kind for kind in LIBERO if not isinstance(name.get(kind), list | tuple)]:
            raise UnknownName(f"a data config needs a list of keys for {', '.join(missing)}")
        for kind in name.keys() - LIBERO.keys():
            raise UnknownName(f"a data config has no part {kind}; {did_you_mean(str(kind), LIBERO)}")
        return name
    key = str(name).strip().lower()
    if "libero" not in key and key not in DATA_CONFIGS:
        raise UnknownName(f"unknown data config {name!r}; {did_you_mean(key, DATA_CONFIGS)}")
    return DATA_CONFIGS.get(key, LIBERO)
