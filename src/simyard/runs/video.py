"""Streams frames into an H.264 MP4, with no system ffmpeg. Encoding runs beside the caller, on its own thread."""

from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from simyard.runs.format import RecordError

FRAMES_WAITING = 8
ENCODING = {"crf": "20", "preset": "veryfast"}  # x264's options


class VideoWriter:
    def __init__(self, path: Path, width: int, height: int, fps: float, encoding: Mapping[str, str] = ENCODING) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("xb")
        except OSError as error:
            raise RecordError(f"cannot write the video {path}: {error.strerror}") from None
        self._container = av.open(self._file, "w", "mp4")
        self._stream = self._container.add_stream("libx264", Fraction(fps).limit_denominator(1001), dict(encoding))
        self._stream.width, self._stream.height, self._stream.pix_fmt = width, height, "yuv420p"
        self._encoder, self._waiting = ThreadPoolExecutor(1, "video"), deque[Future[None]]()

    def add(self, pixels: np.ndarray) -> None:
        frame = av.VideoFrame.from_ndarray(pixels.copy(), "rgb24")
        self._waiting.append(self._encoder.submit(self._encode, frame))
        if len(self._waiting) > FRAMES_WAITING:
            with self._writing():
                self._waiting.popleft().result()

    def close(self) -> None:
        with self._writing(), self._file, self._encoder:
            while self._waiting:
                self._waiting.popleft().result()
            self._encode(None)
            self._container.close()

    def _encode(self, frame: av.VideoFrame | None) -> None:
        self._container.mux(self._stream.encode(frame))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RecordError(f"cannot write the video {self.path}: {error.strerror}") from None
