"""simyard doctor"""

import importlib.metadata
import os
import platform
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import typer

import simyard
from simyard.cli.output import AsJson, show
from simyard.errors import EXTRAS, SimyardError, require_extra

OLLAMA_TIMEOUT_S = 2


def doctor(as_json: AsJson = False) -> None:
    """Check what works on this machine, and say how to add what is missing. Downloads nothing."""
    optional: dict[str, Callable[[], str]] = {
        "twin": _twin,
        "robot": _robot,
        "robot cameras": _robot_cameras,
        "town": _town,
        "evaluation": lambda: _extra("eval"),
        "ray": lambda: _extra("ray"),
        "embedded model": _embedded_model,
        "embeddings": _embeddings,
        "ollama": _ollama,
        "openai": _openai,
    }
    checks = [
        _check("simyard", _simyard),
        _check("folders", _folders),
        *(_check(name, probe, when_absent="missing") for name, probe in optional.items()),
    ]
    ok = all(check["status"] != "broken" for check in checks)
    show({"ok": ok, "checks": checks}, [f"{c['status']:<8} {c['name']:<15} {c['detail']}" for c in checks], as_json)
    if not ok:
        raise typer.Exit(1)


def _check(name: str, probe: Callable[[], str], when_absent: str = "broken") -> dict[str, str]:
    try:
        return {"name": name, "status": "ok", "detail": probe()}
    except SimyardError as error:
        return {"name": name, "status": when_absent, "detail": str(error)}
    except Exception as error:  # a broken install can raise anything, and reporting it is this command's job
        return {"name": name, "status": "broken", "detail": f"{type(error).__name__}: {error}"}


def _versions(*names: str) -> str:
    return ", ".join(f"{name} {importlib.metadata.version(name)}" for name in names)


def _extra(name: str) -> str:
    require_extra(name)
    return _versions(*EXTRAS[name])


def _simyard() -> str:
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{simyard.__version__} on Python {platform.python_version()}, {machine}"


def _folders() -> str:
    import platformdirs

    cache = platformdirs.user_cache_path("simyard", ensure_exists=True)
    for folder in (Path.cwd(), cache):
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise SimyardError(f"cannot write to {folder}: {error.strerror}") from None
    return f"{shutil.disk_usage(Path.cwd()).free / 1e9:.0f} GB free for runs here; the cache is {cache}"


def _twin() -> str:
    require_extra("twin")
    from simyard.twin.config import TwinConfig
    from simyard.twin.render.software import THREADS, SoftwareRenderer
    from simyard.twin.setup import FLAT_START, open_space

    config = TwinConfig()
    frame = SoftwareRenderer(open_space(config)).render(config.camera, FLAT_START)
    if (frame.prim_ids < 0).all():
        raise RuntimeError("the renderer drew an empty picture of the flat")
    return f"drew the flat on the CPU with {THREADS} threads; {_versions('usd-core', 'numba')}"


def _robot() -> str:
    require_extra("robot")
    from simyard.robot.sim.assets import HUB_DATASET, VARIABLE, assets_folder, assets_on_disk
    from simyard.robot.sim.stock import import_libero

    import_libero()
    folder = assets_folder() if os.environ.get(VARIABLE) else assets_on_disk()
    assets = f"assets in {folder}" if folder else f"the first run fetches {HUB_DATASET} (0.6 GB)"
    return f"{_versions('hf-libero', 'robosuite', 'mujoco')}; {assets}"


def _robot_cameras() -> str:
    require_extra("robot")
    from simyard.robot.sim.cameras import check_gl

    return f"MuJoCo draws through {check_gl()}"


def _town() -> str:
    require_extra("town")
    import sqlite3

    from simyard.town.minds.config import load_mind_config

    return f"SQLite {sqlite3.sqlite_version}; the mind is {load_mind_config().label}"


def _embedded_model() -> str:
    require_extra("transformers")
    from huggingface_hub import try_to_load_from_cache

    from simyard.models.config import EMBEDDED_MODEL

    device = importlib.import_module("simyard.models.backends.torch_chat").device()
    where = "CUDA" if device == "cuda" else "the CPU"
    is_cached = isinstance(try_to_load_from_cache(EMBEDDED_MODEL, "model.safetensors"), str)
    state = "is on disk" if is_cached else "will be fetched by the first run (0.5 GB)"
    return f"{EMBEDDED_MODEL} {state}; runs on {where}; {_versions('torch', 'transformers')}"


def _embeddings() -> str:
    require_extra("embeddings")
    importlib.import_module("simyard.models.backends.onnx_embedder")
    return _versions("onnxruntime")


def _ollama() -> str:
    from simyard.models import ModelConfig
    from simyard.models.backends.ollama import Ollama

    models = Ollama(ModelConfig(backend="ollama", model="any", timeout_s=OLLAMA_TIMEOUT_S)).installed_models()
    return f"the server answers; its models: {', '.join(models) or 'none'}"


def _openai() -> str:
    if not os.environ.get("OPENAI_API_KEY"):
        raise SimyardError("OPENAI_API_KEY is not set; only the openai back end needs it")
    return "OPENAI_API_KEY is set; it is used only with the openai back end"
