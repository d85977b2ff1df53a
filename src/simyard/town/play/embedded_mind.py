"""Fetches and starts the embedded model for a town that is running offline."""

import threading
from collections.abc import Callable
from typing import Literal

from typing_extensions import TypedDict

from simyard.errors import SimyardError, require_extra
from simyard.models import Model
from simyard.models.backends.local.embedded.installing import Installation, Progress, download_bytes
from simyard.town.minds.settings import MindSettings


class EmbeddedMindStatus(TypedDict):
    """What a player needs in order to start the embedded model, and to follow its start."""

    state: Literal["unavailable", "offered", "starting", "failed", "running"]
    model: str
    download_bytes: int | None  # 0 if it is on disk, and None if the size is not known
    progress: Progress | None
    error: str | None


class EmbeddedMind:
    """The offer of the embedded model. Nothing is fetched until `start`, and a failure leaves the offer open."""

    def __init__(self, settings: MindSettings, error: str | None = None) -> None:
        """`error` is why an earlier attempt failed."""
        assert settings.model
        self._settings = settings
        self._config = settings.model
        self._lock = threading.Lock()
        self._installation: Installation | None = None
        self._is_stopped = False
        self._status = EmbeddedMindStatus(
            state="failed" if error else "offered",
            model=self._config.model,
            download_bytes=None,
            progress=None,
            error=error,
        )
        try:
            require_extra("embedded")
        except SimyardError as missing:
            self._status.update({"state": "unavailable", "error": str(missing)})

    def status(self) -> EmbeddedMindStatus:
        if self._status["download_bytes"] is None and self._status["state"] != "unavailable":
            # Not looked up sooner, since the hub's library would slow every town's start.
            self._status["download_bytes"] = download_bytes(self._config)
        return self._status.copy()

    def start(self, on_ready: Callable[[MindSettings], None], on_failure: Callable[[str], None]) -> None:
        """Begins on another thread, unless it has begun already."""
        with self._lock:
            if self._status["state"] == "unavailable":
                raise SimyardError(self._status["error"])
            if self._status["state"] in ("starting", "running"):
                return
            self._installation = Installation(self._config)
            self._status.update({"state": "starting", "error": None})
        threading.Thread(target=self._follow, args=(self._installation, on_ready, on_failure), daemon=True).start()

    def stop(self) -> None:
        """Gives up a start that is under way. No callback is made after this."""
        with self._lock:
            self._is_stopped = True
            if self._installation:
                self._installation.stop()

    def _follow(
        self, installation: Installation, on_ready: Callable[[MindSettings], None], on_failure: Callable[[str], None]
    ) -> None:
        try:
            for progress in installation.progress():
                self._status["progress"] = progress
            self._status.update({"download_bytes": 0, "progress": Progress(stage="loading", done=0, total=0)})
            Model(self._config).prepare()
            with self._lock:
                if not self._is_stopped:
                    on_ready(self._settings)
                    self._status.update({"state": "running", "progress": None})
        except SimyardError as error:
            with self._lock:
                self._status.update({"state": "failed", "progress": None, "error": str(error)})
                if not self._is_stopped:
                    on_failure(str(error))
