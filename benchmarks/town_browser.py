"""Times the game's frames in headless Chromium at 1280x720, with no GPU, beside an earlier commit's game.

Both serve the same town of 25 with the roofs off, at 1x speed. Then today's game serves 1,000 residents.
"""

import os
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from browsing import SIMYARD, game
from releases import release
from reporting import parser, report

LOOK = "() => { const c = simyard.camera; c.following.value = null; c.zoom = 1; c.lookAt(15, 11, true) }"
PAN = """() => { const step = (now) => {
simyard.camera.lookAt(15 + 5 * Math.sin(now / 2000), 11, true); requestAnimationFrame(step) }; step(0) }"""
READ = "() => [performance.now(), simyard.frames.count, simyard.traffic.characters]"


def measure(residents: int, seconds: float, environment: Mapping[str, str]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        town = ["--residents", str(residents), "--hours", "0.5", "--database", database := Path(folder, "town.sqlite3")]
        subprocess.run([*SIMYARD, "town", "run", *town], cwd=folder, env=environment, check=True, capture_output=True)
        with game(database, 1280, 720, environment) as page:

            def timed() -> tuple[float, int]:
                page.wait_for_timeout(3000)
                before = page.evaluate(READ)
                page.wait_for_timeout(1000 * seconds)
                elapsed_ms, frames, characters = (b - a for a, b in zip(before, page.evaluate(READ), strict=True))
                return round(elapsed_ms / frames, 1), round(1000 * characters / elapsed_ms)  # the stream is ASCII

            page.get_by_role("button", name="Roofs off").click()
            page.evaluate(LOOK)
            still_ms, bytes_per_second = timed()
            page.evaluate(PAN)
            panning_ms = timed()[0]
            page.request.post(f"{page.url}api/commands", data={"type": "weather", "weather": "rain"})
            frame_ms = {"still": still_ms, "panning": panning_ms, "panning_in_rain": timed()[0]}
    return {"frame_ms": frame_ms, "bytes_per_second": bytes_per_second}


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--seconds", type=float, default=8)
    arguments.add_argument("--peer", default="4a446a7", help="a commit")
    options = arguments.parse_args()
    with release(options.peer) as earlier:
        peer = measure(25, options.seconds, earlier)
    runs = {str(count): measure(count, options.seconds, os.environ) for count in (25, 1000)}
    speedup = {view: round(ms / runs["25"]["frame_ms"][view], 1) for view, ms in peer["frame_ms"].items()}
    report({"mind": "offline rules (stand-in)", options.peer: peer, **runs, "speedup": speedup}, options.json)
