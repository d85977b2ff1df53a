"""Names a checkpoint by what its server says on connecting."""

import hashlib
import re
from typing import Any

import numpy as np

from simyard.robot.policies.protocols.extension import KEY

# The fields that name weights, best first. Any other field changes only the hash, since it could hold a key.
# A policy's or a model's name is not among them: every checkpoint of one training run has the same.
_NAMING_FIELDS = ("checkpoint", "checkpoint_path", "checkpoint_dir", "model_path")
_MAX_NAME_LENGTH = 60


def checkpoint_in(greeting: object, key: str | None = None) -> str | None:
    """Names the weights, as in `pi05_libero/29999 (greeting 1a2b3c4d)`, or gives None if the server does not."""
    fields = greeting.get(KEY, greeting) if isinstance(greeting, dict) else None
    names = [fields.get(field) for field in _NAMING_FIELDS] if isinstance(fields, dict) else []
    name = next((name for name in names if name and isinstance(name, str)), None)
    if name is None:
        return None
    name = re.sub(r"(?<=//)[^/]*@|\?.*", "", _without_key(name, key))  # a URL's login and query
    hashed = hashlib.sha256(_without_key(_in_fixed_order(greeting), key).encode()).hexdigest()[:8]
    return f"{''.join(filter(str.isprintable, name))[-_MAX_NAME_LENGTH:]} (greeting {hashed})"


def _without_key(text: str, key: str | None) -> str:
    return text.replace(key, "[key]") if key else text


def _in_fixed_order(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(sorted(f"{name!r}:{_in_fixed_order(part)}" for name, part in value.items())) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_in_fixed_order, value)) + "]"
    return repr(value.tolist() if isinstance(value, np.ndarray) else value)
