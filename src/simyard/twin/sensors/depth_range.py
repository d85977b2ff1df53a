"""The range of a depth sensor."""

from dataclasses import replace

import numpy as np

from simyard.embodied.camera import CameraConfig, Frame


def within_range(frame: Frame, camera: CameraConfig) -> Frame:
    """Returns the frame with no depth where a surface is nearer than `min_depth` or farther than `max_depth`."""
    if not (camera.min_depth or camera.max_depth):
        return frame
    is_read = (frame.depth >= camera.min_depth) & (frame.depth <= (camera.max_depth or np.inf))
    return replace(frame, depth=np.where(is_read, frame.depth, np.float32(np.inf)))
