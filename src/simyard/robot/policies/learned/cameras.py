"""The pictures that the vision network takes, and where the wrist's camera is."""

import numpy as np
from PIL import Image

# What openpi's clients send. Passing through it gives the network the same pixels in process and over any protocol.
SENT_SIZE = 224
PICTURE_SIZE = 128
CELLS = PICTURE_SIZE // 4  # a side of the grid on which the network answers
FRONT_FOV_DEG, WRIST_FOV_DEG = 45, 75
# In the hand's frame: the picture's right, down and forward, then the lens. The protocol's pictures are mirrored.
_WRIST_MOUNT = np.array([[0, -1, 0, 0.05], [-1, 0, 0, 0], [0, 0, 1, -0.097], [0, 0, 0, 1]])


def network_picture(pixels: np.ndarray) -> np.ndarray:
    """Shrinks a picture to what the network takes."""
    sent = Image.fromarray(pixels).resize((SENT_SIZE, SENT_SIZE), Image.Resampling.BILINEAR)
    return np.asarray(sent.resize((PICTURE_SIZE, PICTURE_SIZE), Image.Resampling.BILINEAR))


def wrist_camera(hand: np.ndarray) -> np.ndarray:
    """Gives the camera's axes and position in the world, as 3 x 4 numbers, from the hand's."""
    return np.asarray(hand @ _WRIST_MOUNT)
