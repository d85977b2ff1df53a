"""Finds and reads the files of a Generative Agents simulation, in that project's layout or gathered in one folder."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simyard.config.text_files import read_text
from simyard.errors import SimyardError, did_you_mean
from simyard.people.names import namesake
from simyard.town.scenario.files import MAX_JSON_BYTES, read_json
from simyard.town.state.scenario import MAX_SIDE

FRONT_END = Path("environment/frontend_server")
USUAL_SIMULATION = "base_the_ville_n25"


@dataclass(frozen=True)
class SimulationFiles:
    """Where one simulation's parts are."""

    simulation: Path
    meta: Path
    positions: Path
    maze: Path

    @classmethod
    def find(cls, folder: Path) -> "SimulationFiles":
        """Finds the files under the repository, its front end, one simulation in it, or a gathered folder."""
        if (folder / "matrix").is_dir() and (folder / "personas").is_dir():
            return cls(folder, folder / "meta.json", folder / "positions.json", folder)
        storage = (folder / start / "storage" for start in (FRONT_END, "frontend_server", "."))
        stored = (path for place in storage for path in (place / USUAL_SIMULATION, *sorted(place.glob("base_*"))))
        candidates = [folder, *stored]
        simulation = next((path.resolve() for path in candidates if (path / "reverie" / "meta.json").is_file()), None)
        if not simulation:
            raise SimyardError(
                f"{folder} is not a Generative Agents folder: expected matrix/ and personas/, or {FRONT_END}/storage/"
            )
        meta = simulation / "reverie" / "meta.json"
        maze_name = Path(str(document(meta).get("maze_name", "the_ville"))).name
        maze = simulation.parents[1] / "static_dirs" / "assets" / maze_name
        return cls(simulation, meta, simulation / "environment" / "0.json", maze)

    def size(self) -> tuple[int, int]:
        path = self.maze / "matrix" / "maze_meta_info.json"
        info = document(path)
        size = info.get("maze_width"), info.get("maze_height")
        if not all(isinstance(side, int) and 4 <= side <= MAX_SIDE for side in size):
            raise SimyardError(f"{path}: maze_width and maze_height must be from 4 to {MAX_SIDE}")
        return info["maze_width"], info["maze_height"]

    def layer(self, name: str) -> list[str]:
        path = self.maze / "matrix" / "maze" / f"{name}_maze.csv"
        width, height = self.size()
        cells = [cell for row in _rows(path) for cell in row if cell]
        if len(cells) != width * height or not all(cell.isdecimal() for cell in cells):
            raise SimyardError(f"{path}: expected {width * height} numbers between commas; found {len(cells)} values")
        return cells

    def blocks(self, name: str, columns: int) -> dict[str, list[str]]:
        path = self.maze / "matrix" / "special_blocks" / f"{name}_blocks.csv"
        rows = _rows(path)
        if any(len(row) < columns or not row[0].isdecimal() for row in rows):
            raise SimyardError(f"{path}: expected a number and {columns - 1} names, between commas, on each line")
        return {row[0]: row[2:columns] for row in rows}

    def scratch(self, name: str) -> dict[str, Any]:
        personas = self.simulation / "personas"
        wanted = Path(name).name
        folder = personas / wanted
        if not folder.exists():
            folder = personas / (namesake(wanted, (path.name for path in personas.glob("*"))) or wanted)
        nested = folder / "bootstrap_memory" / "scratch.json"
        return document(nested if nested.exists() else folder / "scratch.json")

    def whispers(self, names: list[str]) -> dict[str, list[str]]:
        """Reads the seed memories, if there are any, preferring the file that was meant for this number of personas."""
        files = list(self.maze.glob("agent_history_init*.csv"))
        ending = f"_n{len(names)}"
        files.sort(key=lambda path: (not path.stem.endswith(ending), path.name))
        found: dict[str, list[str]] = {name: [] for name in names}
        if not files:
            return found
        header, *rows = _rows(files[0]) or [[]]
        columns = [cell.lower() for cell in header]
        if not {"name", "whisper"} <= set(columns) or any(len(row) < len(columns) for row in rows):
            raise SimyardError(f"{files[0]}: expected the columns Name and Whisper, with commas between them")
        for row in rows:
            name = " ".join(row[columns.index("name")].split())
            whisper = row[columns.index("whisper")]
            if persona := namesake(name, names):
                found[persona] += [part.strip() for part in whisper.split(";") if part.strip()]
            elif files[0].stem.endswith(ending):
                raise SimyardError(f"{files[0]}: no persona is called {name!r}; {did_you_mean(name, names)}")
        return found


def document(path: Path) -> dict[str, Any]:
    data = read_json(path)
    if not isinstance(data, dict):
        raise SimyardError(f"{path}: expected a JSON object")
    return data


def _rows(path: Path) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(read_text(path, MAX_JSON_BYTES), newline=""))
        return [[cell.strip() for cell in row] for row in rows if any(cell.strip() for cell in row)]
    except csv.Error as error:
        raise SimyardError(f"{path}: not valid CSV: {error}") from None
