"""Times the game's frames in headless Chromium at 1280x720, with no GPU.

The town has 25 residents and then 1,000, with the roofs off, at 1x speed.
"""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from browsing import SIMYARD, game
from reporting import parser, report

LOOK = "() => { const c = simyard.camera; c.following.value = null; c.zoom = 1; c.lookAt(15, 11, true) }"
PAN = """() => { const step = (now) => {
simyard.camera.lookAt(15 + 5 * Math.sin(now / 2000), 11, true); requestAnimationFrame(step) }; step(0) }"""
READ = "() => [performance.now(), simyard.frames.count, simyard.traffic.characters]"


def measure(residents: int, seconds: float) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "town.sqlite3")
        town = ["--residents", str(residents), "--hours", "0.5", "--database", database]
        subprocess.run([*SIMYARD, "town", "run", *town], cwd=folder, check=True, capture_output=True)
        with game(database, 1280, 720) as page:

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
    options = arguments.parse_args()
    runs = {str(count): measure(count, options.seconds) for count in (25, 1000)}
    report({"mind": "offline rules (stand-in)", **runs}, options.json)
