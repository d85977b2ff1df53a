"""Your own agents, for my_agent.yaml. Both are toys, to show the interfaces."""

import io
from typing import Any

import numpy as np
from PIL import Image

from simyard.models import Request
from simyard.robot import Policy


def seek_red(request: Request, seed: int) -> str:
    """Gets what a model would get, and answers as a model would."""
    pixels = np.asarray(Image.open(io.BytesIO(request.messages[-1].images[0])), float)
    columns = np.nonzero(pixels[..., 0] > 2.2 * pixels[..., 1] + 20)[1]
    if len(columns) < 500:
        return "Turn left 45 degrees."
    offset = 70 * (0.5 - columns.mean() / pixels.shape[1])
    return f"Turn {'left' if offset > 0 else 'right'} {abs(offset):.0f} degrees and move forward 1 m."


class Hover(Policy):
    provider_name = "hover"
    uses_images = False
    stand_in = True

    async def get_actions(self, observation_dict: dict[str, Any], instruction: str, **kwargs: Any) -> list[dict]:
        return [{"action": [0, 0, 0.1, 0, 0, 0, -1]}] * 8

    def set_robot_state_keys(self, robot_state_keys: list[str]) -> None:
        """It reads none."""
