"""Streams frames into an H.264 MP4, with no system ffmpeg."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from simyard.runs.format import RecordError


class VideoWriter:
    def __init__(self, path: Path, width: int, height: int, fps: float) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("xb")
        except OSError as error:
            raise RecordError(f"cannot write the video {path}: {error.strerror}") from None
        self._container = av.open(self._file, "w", "mp4")
        self._stream = self._container.add_stream(
            "libx264", Fraction(fps).limit_denominator(1001), {"crf": "20", "preset": "veryfast"}
        )
        self._stream.width, self._stream.height, self._stream.pix_fmt = width, height, "yuv420p"

    def add(self, pixels: np.ndarray) -> None:
        self._encode(av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24"))

    def close(self) -> None:
        with self._file:
            self._encode(None)
            self._container.close()

    def _encode(self, frame: av.VideoFrame | None) -> None:
        try:
            self._container.mux(self._stream.encode(frame))
        except OSError as error:
            raise RecordError(f"cannot write the video {self.path}: {error.strerror}") from None
