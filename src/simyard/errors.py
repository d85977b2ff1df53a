"""The errors that users are meant to read."""

import difflib
import importlib.util
from collections.abc import Iterable

from simyard.causes import AgentCause, Cause

# The modules by which each of pyproject.toml's extras is known.
EXTRAS = {
    "twin": (
        "pxr",
        "numba",
        "scipy",
        "trimesh",
        "mapbox_earcut",
        "shapely",
        "DracoPy",
        "collada",
        "meshoptimizer",
        "matplotlib",
        "jinja2",
    ),
    "ifc": ("ifcopenshell", "bcf"),
    "robot": ("libero", "mujoco", "numba", "meshoptimizer", "cv2", "zmq", "onnxruntime", "tokenizers", "h5py"),
    "libero-plus": ("skimage", "wand"),
    "metaworld": ("metaworld",),
    "town": ("dotenv", "simpleeval", "snowballstemmer"),
    "tools": ("strands", "docker", "psutil", "zmq"),
    "eval": ("docstring_parser", "jinja2", "matplotlib", "psutil", "pyarrow", "scipy"),
    "ray": ("ray",),
    "gym": ("gymnasium", "pettingzoo"),
    "mcp": ("mcp",),
    "transformers": ("torch", "transformers", "llguidance"),
    "embedded": ("onnxruntime", "onnx", "tokenizers", "huggingface_hub", "safetensors", "llguidance", "jinja2"),
    "embeddings": ("onnxruntime", "tokenizers", "huggingface_hub"),
}


class SimyardError(Exception):
    """A fault whose message names the cause, so no traceback is needed."""


class AgentFault(SimyardError):
    """The agent did something wrong, so its episode is a failure and counts in its rate. No other error does."""

    cause: Cause = AgentCause.FAILED  # many failures share it; the message has the details


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Gives the end of a message about an unknown name: the closest name, or else those that exist."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    if close := difflib.get_close_matches(name.casefold(), by_folded, n=1):
        return f"did you mean {by_folded[close[0]]}?"
    return choose_from(by_folded.values())


def choose_from(known: Iterable[str]) -> str:
    """Gives the end of a message about an unknown name: the first of the names that exist."""
    names = sorted(known)
    return f"choose from {', '.join(names[:30]) or 'nothing'}{', ...' if len(names) > 30 else ''}"


def require_extra(extra: str) -> None:
    for module in EXTRAS[extra]:
        if importlib.util.find_spec(module) is None:
            raise SimyardError(
                f'{module} is not installed. Run `pip install "simyard[{extra}]"`, '
                f"or in a checkout, `uv sync --inexact --extra {extra}`."
            )


class UnknownName(SimyardError, ValueError):
    """A name that is not among those on offer."""
