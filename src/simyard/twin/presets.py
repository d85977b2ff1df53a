"""Named sets of defaults, which a config's own keys override."""

import copy
import math
from typing import Any

# From habitat-lab's benchmark/nav/objectnav/objectnav_hm3d.yaml, and the defaults that it builds on.
_WIDTH, _HEIGHT, _VIEW_WIDTH_DEG = 640, 480, 79
_VERTICAL_FOV_DEG = math.degrees(2 * math.atan(math.tan(math.radians(_VIEW_WIDTH_DEG / 2)) * _HEIGHT / _WIDTH))

SECTIONS: dict[str, dict[str, dict[str, object]]] = {
    "habitat": {
        "simulation": {"duration": 500},
        "camera": {
            "width": _WIDTH,
            "height": _HEIGHT,
            "fov": round(_VERTICAL_FOV_DEG, 4),
            "min_depth": 0.5,
            "max_depth": 5.0,
        },
        "agents": {
            "movement": "walk",
            "eye_height": 0.88,
            "wall_clearance": 0.18,
            "step_height": 0.2,
            "start_pitch": 0.0,
            "actions": "discrete",
            "forward_step": 0.25,
            "turn_angle": 30.0,
            "tilt_angle": 30.0,
            "slides": False,
        },
    }
}
GOAL_RULES: dict[str, dict[str, object]] = {"habitat": {"needs_done": True, "viewpoints": True}}


def with_preset(data: dict[str, Any]) -> dict[str, Any]:
    """Fills in what a config's data leaves out, from the preset that it names.

    An unknown name, or a section of the wrong shape, is left for the check to report.
    """
    name = str(data.get("preset")).strip().lower()
    if name not in SECTIONS:
        return data
    data = copy.deepcopy(data)
    for section, defaults in SECTIONS[name].items():
        data[section] = _over(defaults, {} if data.get(section) is None else data[section])
    team = data["agents"].get("team") if isinstance(data["agents"], dict) else None
    for holder in (data, *(team if isinstance(team, list) else ())):
        task = holder.get("task") if isinstance(holder, dict) else None
        if isinstance(task, dict) and task.get("goal"):
            task["goal"] = _over(GOAL_RULES[name], task["goal"])
    return data


def _over(defaults: dict[str, object], own: object) -> object:
    if not isinstance(own, dict):
        return own
    return own | {key: value for key, value in defaults.items() if own.get(key) is None}
