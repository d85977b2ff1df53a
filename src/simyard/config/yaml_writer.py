"""The one writer of YAML. What it writes reads back the same."""

import io
import re
import sys

from ruamel.yaml import YAML
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import SafeRepresenter

from simyard.config.as_typed import SWITCH_WORDS

# Anything else goes in double quotes, in which every character has an exact escape.
_PLAIN = re.compile(r"(?:[^\W\d]|/)[\w./: -]*")


class _Representer(SafeRepresenter):
    def represent_text(self, text: str) -> ScalarNode:
        is_plain = _PLAIN.fullmatch(text) and text.lower() not in SWITCH_WORDS
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_plain else '"')

    def ignore_aliases(self, data: object) -> bool:
        return True


_Representer.add_representer(str, _Representer.represent_text)


def as_yaml(data: object, *, compact: bool = False) -> str:
    """Writes plain JSON data as YAML, with its keys in order. With `compact`, a list of plain values is on one line."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = _Representer
    yaml.default_flow_style = None if compact else False
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.width = sys.maxsize
    text = io.StringIO()
    yaml.dump(data, text)
    return text.getvalue()
