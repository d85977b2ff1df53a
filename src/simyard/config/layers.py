"""The one way in which a config is put together: flags win over the environment, and that over the file."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsError

from simyard.config.settings import Settings, SettingsT, check
from simyard.config.yaml_reader import read_yaml
from simyard.errors import SimyardError

# Values by dotted key, such as "simulation.seed". None puts a key back to its default.
Changes = Mapping[str, object]
Adjust = Callable[[dict[str, Any], dict[str, object]], None]


def load_layers(
    kind: type[SettingsT], world: str, path: str | Path | None, flags: Changes, adjust: Adjust | None = None
) -> SettingsT:
    """Reads variables such as SIMYARD_TWIN_VLM__MODEL. `adjust` may first edit the file's data and the changes."""
    data = read_yaml(Path(path)) if path else {}
    variables = _from_environment(kind, prefix := f"SIMYARD_{world.upper()}_")
    changes = {**variables, **flags}
    if adjust:
        adjust(data, changes)
    for key, value in changes.items():
        set_key(data, key, value)
    source = str(path or "options")
    return check(kind, data, f"{source} and the {prefix}* variables" if variables else source)


def given(flags: Changes | None) -> dict[str, object]:
    """Drops the flags that were left out."""
    return {key: value for key, value in (flags or {}).items() if value is not None}


def set_key(data: dict[str, Any], key: str, value: object) -> None:
    """Sets a dotted key. A section of the wrong shape is left alone, for the check to report."""
    name, _, rest = key.partition(".")
    if not rest or data.get(name) is None:
        data[name] = {} if rest else value
    if rest and isinstance(data[name], dict):
        set_key(data[name], rest, value)


def flattened(settings: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Gives nested sections as dotted keys."""
    for name, value in settings.items():
        yield from flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def _from_environment(kind: type[Settings], prefix: str) -> dict[str, object]:
    readable = type(kind.__name__, (kind, BaseSettings), {"__module__": __name__})
    try:
        source = EnvSettingsSource(readable, env_prefix=prefix, env_nested_delimiter="__", env_ignore_empty=True)
        return dict(flattened(source()))
    except SettingsError as error:
        raise SimyardError(f"a {prefix}* variable: {error}; write a list or a section as JSON") from None
