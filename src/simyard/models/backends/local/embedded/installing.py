"""Fetches and converts the embedded model in a process of its own, which reports its progress and can be stopped."""

import io
import subprocess
import sys
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from simyard.errors import SimyardError
from simyard.models.backends.local.embedded.backend import graph_of
from simyard.models.backends.local.hub import CHAT_FILES, ONNX_FILES, local_folder, model_folder
from simyard.models.config import EMBEDDED_CHAT, ModelConfig
from simyard.models.errors import ModelError

DEFAULT_MODEL_BYTES = 5_071_000_000


class Progress(TypedDict):
    """How far a stage has come. A download counts in bytes."""

    stage: Literal["downloading", "converting", "loading"]
    done: float
    total: float


_PROGRESS = TypeAdapter(Progress)


def download_bytes(config: ModelConfig) -> int | None:
    """Gives the size of the download, with no use of the network: 0 if it is done, and None if it is not known."""
    if local_folder(config.model, CHAT_FILES):
        return 0
    return DEFAULT_MODEL_BYTES if config.model == EMBEDDED_CHAT else None


class Installation:
    """A running installation. What it leaves unfinished is never taken for a model."""

    def __init__(self, config: ModelConfig) -> None:
        # -P keeps the working folder's files from being imported in place of a library.
        command = [sys.executable, "-P", "-m", __name__, config.model_dump_json(exclude_defaults=True)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def progress(self) -> Iterator[Progress]:
        """Yields until it has ended. Raises a ModelError if it has failed."""
        assert self._process.stdout
        cause = ""
        with self._process:
            for line in self._process.stdout:
                if line.startswith(b"{"):
                    yield _PROGRESS.validate_json(line)
                else:
                    cause = line.decode(errors="replace").strip()
        if status := self._process.returncode:
            raise ModelError(cause or f"the model's installation was ended with status {status}; is memory short?")

    def stop(self) -> None:
        self._process.terminate()


def _install(config: ModelConfig) -> None:
    from tqdm import tqdm

    class ReportingBar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: object, **__: object) -> None:
            if self.unit == "B" and self.total:
                _report(Progress(stage="downloading", done=self.n, total=self.total))

    if config.embedding_model:
        model_folder(config.embedding_model, ONNX_FILES)
    model_folder(config.model, CHAT_FILES, ReportingBar)
    graph_of(config, lambda share: _report(Progress(stage="converting", done=share, total=1)))


def _report(progress: Progress) -> None:
    _write_line(_PROGRESS.dump_json(progress))


def _write_line(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        _install(ModelConfig.model_validate_json(sys.argv[1]))
    except SimyardError as error:
        _write_line(str(error).encode(errors="replace"))
        sys.exit(2)
