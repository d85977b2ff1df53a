"""Workers on a Ray cluster. They share no disk with the driver: inputs and records travel through Ray."""

import io
import logging
import os
import shutil
import socket
import tempfile
import threading
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from simyard.errors import SimyardError, require_extra
from simyard.evals.running.local import LocalWorker, Worker, WorkerLost
from simyard.worlds.bundles import Bundle
from simyard.worlds.outcomes import Outcome
from simyard.worlds.trials import Job

require_extra("ray")
# Under `uv run`, Ray would otherwise upload the current folder and build a new environment for each worker.
os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
os.environ.setdefault("RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO", "0")

import ray  # noqa: E402

CONNECT_S = 10


@contextmanager
def cluster_workers(address: str, count: int | None, trials: int) -> Iterator[list[Worker]]:
    """Starts workers on a Ray cluster, by default one for each of its CPUs."""
    is_ours = not ray.is_initialized()
    if is_ours:
        try:
            _require_listener(address)
            ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
        except (OSError, ValueError, RuntimeError, ImportError, ray.exceptions.RayError) as error:
            raise SimyardError(f"cannot join the Ray cluster at {address}: {error}") from None
    try:
        cache = _BundleCache()
        yield [
            _RayWorker(cache) for _ in range(min(trials, count or max(1, int(ray.cluster_resources().get("CPU", 1)))))
        ]
    finally:
        if is_ours:
            ray.shutdown()


def _require_listener(address: str) -> None:
    """Checks that something listens.

    Given an address where nothing listens, Ray tries for many minutes and ignores Ctrl+C.
    """
    parts = urlsplit(address if "//" in address else f"//{address}")
    if parts.port:
        socket.create_connection((parts.hostname, parts.port), CONNECT_S).close()


class _BundleCache:
    """Each bundle is put in Ray's object store once, however many workers fetch it."""

    def __init__(self) -> None:
        self._lock, self._stored = threading.Lock(), dict[str, "ray.ObjectRef[bytes]"]()

    def reference_to(self, bundle: Bundle) -> Any:
        with self._lock:
            if bundle.copy_name not in self._stored:
                self._stored[bundle.copy_name] = ray.put(_zipped(bundle.root, bundle.names))
            return self._stored[bundle.copy_name]


class _Host:
    """The actor. It runs trials just as the driver's machine would, in a folder of its own."""

    def __init__(self) -> None:
        self._worker = LocalWorker(threads=1)
        self._scratch = Path(tempfile.mkdtemp(prefix="simyard-worker-")).resolve()

    def ping(self) -> None:
        """Returns once the actor has been placed."""

    def run(
        self, job: Job, scene: str, timeout_s: float, bundles: dict[str, "ray.ObjectRef[bytes]"]
    ) -> tuple[Outcome | str, bytes]:
        for digest, reference in bundles.items():
            if not (self._scratch / digest).exists():
                _unzip(ray.get(reference), self._scratch / digest)
        folder = self._scratch / "record"
        try:
            outcome = self._worker.run(replace(job, folder=folder, copies=self._scratch), scene, timeout_s)
            return outcome, _zipped(folder, [file.relative_to(folder).as_posix() for file in folder.rglob("*")])
        except WorkerLost as cause:
            return str(cause), b""
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        self._worker.close()
        shutil.rmtree(self._scratch, ignore_errors=True)


class _RayWorker:
    def __init__(self, cache: _BundleCache) -> None:
        self._cache, self._is_busy = cache, False
        self._actor: Any = None
        self._start()

    def is_ready(self) -> bool:
        return bool(ray.wait([self._placed], timeout=0.5)[0])

    def run(self, job: Job, scene: str, timeout_s: float) -> Outcome:
        bundles = {bundle.copy_name: self._cache.reference_to(bundle) for bundle in job.trial.bundles}
        if not (actor := self._actor):
            raise WorkerLost("the evaluation has stopped")
        outcome: Outcome | str
        try:
            self._is_busy = True
            outcome, record = ray.get(actor.run.remote(job, scene, timeout_s, bundles))
        except ray.exceptions.RayError as error:
            if self._actor:
                ray.kill(actor)
                self._start()
            cause = " ".join(str(error).split())[-300:]
            raise WorkerLost(f"the Ray worker failed; each node needs this Simyard and its extras: {cause}") from None
        finally:
            self._is_busy = False
        if isinstance(outcome, str):
            raise WorkerLost(outcome)
        _unzip(record, job.folder)
        return outcome

    def close(self) -> None:
        actor, self._actor = self._actor, None
        if actor:
            if not self._is_busy and ray.wait([self._placed], timeout=0)[0]:
                ray.wait([actor.close.remote()], timeout=2)
            ray.kill(actor)

    def _start(self) -> None:
        actor: Any = ray.remote(_Host).options(num_cpus=1, scheduling_strategy="SPREAD").remote()
        self._actor, self._placed = actor, actor.ping.remote()


def _zipped(root: Path, names: Iterable[str]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", strict_timestamps=False) as archive:
        for name in names:
            archive.write(root / name, name)
    return content.getvalue()


def _unzip(content: bytes, folder: Path) -> None:
    zipfile.ZipFile(io.BytesIO(content)).extractall(folder)
