"""Makes prim paths for the formats that have only names."""

import re
from collections import Counter


def path_part(name: str) -> str:
    """A name with nothing in it that would split a path, or move a terminal's cursor."""
    return re.sub(r"[/\s\x00-\x1f\x7f-\x9f]+", "_", name.strip()) or "_"


class UniquePaths:
    """Two things of one name become Chair and Chair_2, so that they stay two things."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def child(self, parent: str, name: str) -> str:
        path = first = f"{parent}/{path_part(name)}"
        while path in self._uses:
            self._uses[first] += 1
            path = f"{first}_{self._uses[first]}"
        self._uses[path] = 1
        return path
