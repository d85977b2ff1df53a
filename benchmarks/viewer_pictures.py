"""Takes the manual's pictures of the twin and the robot in the viewer. Both agents are stand-ins."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from browsing import SIMYARD, opened

RECOVERY = Path(__file__).parents[1] / "examples" / "robot" / "recovery.yaml"
# How each run is made, the moment to show, and what says that it is drawn.
SHOTS = {
    "twin": (["--baseline", "shortest_path", "--headless"], "t=3.6", "[data-ready]"),
    "robot": (["-c", RECOVERY], "episode=0&step=112", "[data-shown$='112']"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for world, (options, moment, drawn) in SHOTS.items():
        with tempfile.TemporaryDirectory() as runs:
            made = subprocess.check_output([*SIMYARD, world, "run", *options, "--output-dir", runs, "--json"])
            with opened("view", runs, width=1280, height=760) as page:
                page.goto(f"{page.url}?run={Path(json.loads(made)['run_dir']).name}#{moment}")
                page.wait_for_selector(drawn)
                page.wait_for_timeout(3000)
                page.screenshot(path=folder / f"{world}.jpg", quality=85)
