"""Makes the README's animations, each from a run that it makes now.

The errands' and the twin's built-in agents and the robot's `learned` policy act from their cameras.
The town has the offline mind.
"""

import argparse
import io
import json
import subprocess
import tempfile
from pathlib import Path

import av
from browsing import SIMYARD, game
from PIL import Image

ROOT = Path(__file__).parents[1]
SIZE, FRAMES, FRAME_MS = (640, 360), 70, 100
ERRAND_FRAME_MS = 300  # each frame is a whole step, and has words to read
RUNS = {
    "errands": ["--suite", "fetch", "--task", "2"],
    "twin": ["-c", ROOT / "examples/twin/find.yaml", "--headless"],
    "robot": ["--suite", "libero_object", "--task", "7", "--policy", "learned", "--perturb", "layout"],
}
LOOK = "() => { const c = simyard.camera; c.following.value = null; c.zoom = 1.1; c.lookAt(13, 11, true) }"
# The page's rules allow no added style sheet.
HIDE_PANELS = "() => document.querySelectorAll('.panel, .foot, .lens, .districts').forEach((each) => each.remove())"


def simyard(*arguments: object, folder: str) -> dict[str, str]:
    return json.loads(subprocess.check_output([*SIMYARD, *map(str, arguments), "--json"], cwd=folder))


def recorded(world: str, folder: str) -> list[Image.Image]:
    run = simyard(world, "run", *RUNS[world], folder=folder)
    video = simyard("video", run["run_dir"], "--width", 960, "--height", 540, folder=folder)
    every = 1 if world == "errands" else -(-int(video["frames"]) // FRAMES)
    with av.open(Path(folder, video["path"])) as file:
        return [frame.to_image() for number, frame in enumerate(file.decode(video=0)) if number % every == 0]


def played(folder: str) -> list[Image.Image]:
    database = Path(folder, "town.sqlite3")
    simyard("town", "run", "--residents", 22, "--hours", 4.45, "--database", database, folder=folder)
    with game(database, 1120, 630) as page:
        page.get_by_role("button", name="Roofs off").click()
        page.get_by_role("button", name="2x speed").click()
        for script in (HIDE_PANELS, LOOK):
            page.evaluate(script)
        page.wait_for_timeout(2000)
        return [Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=95))) for _ in range(FRAMES)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--worlds", nargs="+", default=[*RUNS, "town"], choices=[*RUNS, "town"])
    options = parser.parse_args()
    for world in options.worlds:
        with tempfile.TemporaryDirectory() as scratch:
            pictures = recorded(world, scratch) if world in RUNS else played(scratch)
        first, *rest = (each.resize(SIZE, Image.Resampling.LANCZOS) for each in pictures)
        durations = [ERRAND_FRAME_MS if world == "errands" else FRAME_MS] * len(rest) + [10 * FRAME_MS]
        first.save(options.folder / f"{world}.webp", save_all=True, append_images=rest, duration=durations, quality=65)
