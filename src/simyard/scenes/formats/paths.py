"""Makes prim paths for the formats that have only names."""

import re
from collections import Counter


def path_part(name: str) -> str:
    """Replaces whatever in a name would split a path, or move a terminal's cursor."""
    return re.sub(r"[/\s\x00-\x1f\x7f-\x9f]+", "_", name.strip()) or "_"


class UniquePaths:
    """Hands out paths that differ: two things of one name become Chair and Chair_2."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def child(self, parent: str, name: str) -> str:
        path = first = f"{parent}/{path_part(name)}"
        while path in self._uses:
            self._uses[first] += 1
            path = f"{first}_{self._uses[first]}"
        self._uses[path] = 1
        return path
