"""Reads and writes scenario files."""

import functools
import itertools
import json
import re
from collections import Counter
from pathlib import Path

from simyard.atomic import in_place_when_whole
from simyard.config.as_typed import spelled_float
from simyard.config.settings import check
from simyard.config.text_files import read_text
from simyard.config.yaml_reader import read_yaml
from simyard.errors import SimyardError
from simyard.town.scenario.checks import faults
from simyard.town.scenario.smallworld import converted, is_smallworld
from simyard.town.state.scenario import Scenario

MAX_JSON_BYTES = 20_000_000
MAX_FAULTS = 10
_NOT_RAW_IN_YAML = re.compile(r"[\x7f-\x9f\u2028\u2029\ufffe\uffff]")  # JSON leaves these unescaped


@functools.cache
def default_scenario() -> Scenario:
    return check(Scenario, read_yaml(Path(__file__).with_name("larkmead.yaml")), "the default town")


def load_scenario(path: str | Path | None = None) -> Scenario:
    """Loads a YAML or JSON file in our format or in Smallworld Agents'. With no path, it gives the default town."""
    if path is None:
        return default_scenario()
    file = Path(path).expanduser()
    return scenario_from(read_json(file) if file.suffix.lower() == ".json" else read_yaml(file), str(file))


def scenario_from(data: object, source: str) -> Scenario:
    """Checks parsed YAML or JSON. Errors begin with `source`."""
    if not isinstance(data, dict):
        raise SimyardError(f"{source}: a scenario is an object with terrain, places and people")
    if isinstance(data.get("version"), int) and data["version"] > 1:
        raise SimyardError(f"{source}: version {data['version']} is newer than this Simyard reads (1); upgrade it")
    if is_smallworld(data):
        data = converted(data, default_scenario(), source)
    scenario = check(Scenario, data, source)
    if found := list(itertools.islice(faults(scenario), MAX_FAULTS)):
        raise SimyardError("\n".join(f"{source}: {fault}" for fault in found))
    return scenario


def read_json(path: Path) -> object:
    text = read_text(path, MAX_JSON_BYTES)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=spelled_float)
    except RecursionError:
        raise SimyardError(f"{path}: nested too deeply") from None
    except ValueError as error:
        raise SimyardError(f"{path}: not valid JSON: {error}") from None


def save_scenario(scenario: Scenario, path: Path) -> None:
    """Writes a scenario to a new file, as JSON that is also valid YAML, with each entry on a line of its own."""

    def section(value: object) -> str:
        lines = [f"    {json.dumps(entry, ensure_ascii=False)}" for entry in value] if isinstance(value, list) else None
        return json.dumps(value, ensure_ascii=False) if lines is None else "[\n" + ",\n".join(lines) + "\n  ]"

    text = ",\n".join(f'  "{key}": {section(value)}' for key, value in scenario.as_data().items())
    text = _NOT_RAW_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    with in_place_when_whole(path, overwrite=False) as partial:
        partial.write_text(f"{{\n{text}\n}}\n", "utf-8")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]} appears twice")
    return data
