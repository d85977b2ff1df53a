"""Finds out what works on this machine. It downloads nothing."""

import functools
import importlib.metadata
import os
import platform
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from simyard.errors import EXTRAS, SimyardError, require_extra
from simyard.version import __version__
from simyard.worlds.registry import get_world, world_names

OLLAMA_TIMEOUT_S = 2


def run_checks() -> list[dict[str, str]]:
    """Runs the checks. Each result has a `name`, a `detail`, and a `status` of ok, missing or broken."""
    optional: dict[str, Callable[[], str]] = {}
    for name in world_names():
        try:
            optional |= get_world(name).self_checks()
        except SimyardError:
            optional[name] = functools.partial(_loads, name)
    optional |= {"town mind": _town_mind, "evaluation": lambda: _extra("eval"), "ray": lambda: _extra("ray")}
    optional |= {"embedded model": _embedded_model, "detector": _detector, "embeddings": _embeddings}
    optional |= {"embedded chat": _embedded_chat, "ollama": _ollama, "openai": _openai}
    required = [_check("simyard", _simyard), _check("folders", _folders)]
    return required + [_check(name, probe, when_absent="missing") for name, probe in optional.items()]


def _loads(world: str) -> str:
    return type(get_world(world)).__name__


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
    return f"{__version__} on Python {platform.python_version()}, {machine}"


def _folders() -> str:
    import platformdirs

    cache = platformdirs.user_cache_path("simyard", ensure_exists=True)
    for folder in (Path.cwd(), cache):
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise SimyardError(f"cannot write to {folder}: {error.strerror}") from None
    return f"{shutil.disk_usage(Path.cwd()).free / 1e9:.0f} GB free for runs here; the cache is {cache}"


def _town_mind() -> str:
    require_extra("town")
    from simyard.compat.smallworld import load_mind_config

    return f"residents would think with {load_mind_config().label}"


def _embedded_model() -> str:
    require_extra("transformers")
    from simyard.models.config import EMBEDDED_MODEL

    device = importlib.import_module("simyard.models.backends.local.torch_chat").device()
    where = "CUDA" if device == "cuda" else "the CPU"
    return f"{_weights(EMBEDDED_MODEL, 0.5)}; runs on {where}; {_versions('torch', 'transformers')}"


def _embedded_chat() -> str:
    require_extra("embedded")
    from simyard.models.config import EMBEDDED_CHAT

    return f"{_weights(EMBEDDED_CHAT, 5.1)}; runs on the CPU; {_versions('onnxruntime')}"


def _detector() -> str:
    require_extra("transformers")
    from simyard.models.config import EMBEDDED_CLASSIFIER, EMBEDDED_DETECTOR

    return f"{_weights(EMBEDDED_DETECTOR, 0.6)}; {_weights(EMBEDDED_CLASSIFIER, 0.8)}"


def _weights(model: str, size_gb: float) -> str:
    from huggingface_hub import try_to_load_from_cache

    is_cached = isinstance(try_to_load_from_cache(model, "model.safetensors"), str)
    return f"{model} is on disk" if is_cached else f"{model} will be fetched by the first run ({size_gb} GB)"


def _embeddings() -> str:
    require_extra("embeddings")
    importlib.import_module("simyard.models.backends.local.onnx_embedder")
    return _versions("onnxruntime")


def _ollama() -> str:
    from simyard.models import ModelConfig
    from simyard.models.backends.servers.ollama import Ollama

    models = Ollama(ModelConfig(backend="ollama", model="any", timeout_s=OLLAMA_TIMEOUT_S)).installed_models()
    return f"the server answers; its models: {', '.join(models) or 'none'}"


def _openai() -> str:
    if not os.environ.get("OPENAI_API_KEY"):
        raise SimyardError("OPENAI_API_KEY is not set; only the openai back end needs it")
    return "OPENAI_API_KEY is set; it is used only with the openai back end"
