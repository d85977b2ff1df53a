"""Scores the navigator, and itself blind, in buildings and among furniture that it was not tuned on.

Each condition is an evaluation of its own in the folder, so the command goes on after a stop.
"""

import json
import subprocess
import sys
from pathlib import Path

from reporting import parser, report

from simyard.evals import evaluate

SEEDS = range(1012, 1024)
NAVIGATOR = {"model": "embedded", "action_mode": "navigate"}
AGENTS = {"navigator": NAVIGATOR, "blind": NAVIGATOR | {"blind": True}, "oracle": {"baseline": "oracle"}}
# Each is a suite, its settings, and its tasks in each furnished building and in each of the user's.
CONDITIONS: dict[str, tuple[str, dict[str, object], list[int], list[int]]] = {
    "things": ("twin_find", {}, [0, 1, 2, 3], [8, 9, 10, 11]),
    "habitat": ("twin_find", {"preset": "habitat"}, [4], [12]),
    "noise": ("twin_find", {"agents": {"noise": "typical"}}, [5], [13]),
    "rooms": ("twin_find_room", {}, [0], []),
    "colours": ("twin_find_colour", {}, [0], []),
    "neighbours": ("twin_find_near", {}, [0], []),
    "passed": ("twin_find_passed", {}, [1], []),
}
KEPT = ("successes", "failures", "errors", "interval_95", "interval_these_tasks", "metrics")


def furnished(library: Path, folder: Path) -> list[Path]:
    """Generates the buildings that are not there yet, from the half of the library that is for testing."""
    files = [folder / f"{seed}.usdz" for seed in SEEDS]
    folder.mkdir(parents=True, exist_ok=True)
    for seed, file in zip(SEEDS, files, strict=True):
        if not file.exists():
            flags = ["--seed", str(seed), "--furniture", str(library), "--furniture-half", "test", "-o", str(file)]
            subprocess.run([sys.executable, "-m", "simyard", "twin", "generate", *flags], check=True, stdout=sys.stderr)
    return files


def score(condition: str, agent: str, generated: list[Path], own: list[Path], folder: Path) -> dict[str, object]:
    suite, settings, in_generated, in_own = CONDITIONS[condition]
    tasks = [
        {
            "suite": suite,
            "tasks": numbers,
            "settings": settings | {"scene": {"usd_path": str(file)}, "visualization": {"save_frames": False}},
        }
        for files, numbers in ((generated, in_generated), (own, in_own))
        for file in (files if numbers else [])
    ]
    file, results = folder / f"{condition}-{agent}.yaml", folder / f"{condition}-{agent}"
    file.write_text(json.dumps({"agents": {agent: AGENTS[agent]}, "tasks": tasks}))
    evaluate(file, output_dir=results)
    (row,) = json.loads((results / "results.json").read_text())["scores"]
    return {"label": row["label"]} | {key: row[key] for key in KEPT}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("folder", type=Path, help="keeps the buildings and the trials")
    arguments.add_argument("furniture", type=Path, help="a folder of Sweet Home 3D libraries")
    arguments.add_argument("buildings", type=Path, nargs="*", help="whole buildings that other people made")
    arguments.add_argument("--conditions", nargs="+", choices=CONDITIONS, default=list(CONDITIONS))
    arguments.add_argument("--agents", nargs="+", choices=AGENTS, default=["navigator", "blind"])
    options = arguments.parse_args()
    folder, own = options.folder.resolve(), [file.resolve() for file in options.buildings]
    generated = furnished(options.furniture, folder / "buildings")
    figures = {
        condition: {agent: score(condition, agent, generated, own, folder) for agent in options.agents}
        for condition in options.conditions
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
