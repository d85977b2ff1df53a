"""One module for each way of reaching a model. Each is imported only when it is chosen."""

import pkgutil
from dataclasses import dataclass
from typing import TYPE_CHECKING

from simyard.models.messages import Backend

if TYPE_CHECKING:
    from simyard.models.config import ModelConfig


@dataclass(frozen=True)
class BackendInfo:
    location: str  # module:Class in this package; the class takes the ModelConfig
    uses_server: bool = False
    libraries: tuple[str, ...] = ()  # whose versions can change its replies
    has_weights: bool = True
    names_weights_in_replies: bool = False
    streams: bool = False  # it hands on sentences as it writes them, and keeps its own queue of requests
    calls_tools: bool = False


BACKENDS = {
    "embedded": BackendInfo("local.embedded.backend:Embedded", streams=True),
    "transformers": BackendInfo("local.in_process:InProcess", libraries=("torch", "transformers")),
    "detector": BackendInfo("local.detector:Detector", libraries=("torch", "transformers")),
    "ollama": BackendInfo("servers.ollama:Ollama", uses_server=True, libraries=("ollama",), calls_tools=True),
    "openai_compatible": BackendInfo(
        "servers.openai:ChatCompletions",
        uses_server=True,
        libraries=("openai",),
        names_weights_in_replies=True,
        calls_tools=True,
    ),
    "openai": BackendInfo(
        "servers.openai:Responses",
        uses_server=True,
        libraries=("openai",),
        names_weights_in_replies=True,
        calls_tools=True,
    ),
    "scripted": BackendInfo("scripted:Scripted", has_weights=False, calls_tools=True),
    "python": BackendInfo("function:Function", has_weights=False),
}
MODEL_LIBRARIES = tuple(dict.fromkeys(name for backend in BACKENDS.values() for name in backend.libraries))


def open_backend(config: "ModelConfig") -> Backend:
    backend: Backend = pkgutil.resolve_name(f"{__name__}.{BACKENDS[config.backend].location}")(config)
    return backend
