"""Times the game's frames in headless Chromium, and counts the bytes that it is sent, at 25 and 1,000 residents.

Both look at the first neighbourhood, whose residents are the same, with the roofs off, at 1x speed.
"""

import tempfile
from pathlib import Path
from typing import Any

from browsing import game
from reporting import parser, report

from simyard.town import Town, load_scenario
from simyard.town.scenario.growth import with_population

LOOK = "() => { const c = simyard.camera; c.following.value = null; c.zoom = 1; c.lookAt(15, 11, true) }"
READ = """() => { const { frames, traffic, figures } = simyard;
return [performance.now(), frames.count, frames.workMs, traffic.characters, figures.size] }"""


def measure(residents: int, seconds: float) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        with Town(database := Path(folder, "town.sqlite3"), with_population(load_scenario(), residents)) as town:
            town.run(1800)
        with game(database, 1280, 720) as page:
            page.get_by_role("button", name="Roofs off").click()
            page.evaluate(LOOK)
            page.wait_for_timeout(4000)
            before = page.evaluate(READ)
            page.wait_for_timeout(1000 * seconds)
            after = page.evaluate(READ)
    elapsed_ms, frames, work_ms, characters, _ = (end - start for start, end in zip(before, after, strict=True))
    return {
        "frame_ms": round(elapsed_ms / frames, 1),
        "update_ms": round(work_ms / frames, 2),
        "bytes_per_second": round(1000 * characters / elapsed_ms),  # the stream is ASCII
        "on_screen": after[-1],
    }


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--seconds", type=float, default=15)
    options = arguments.parse_args()
    runs = {str(count): measure(count, options.seconds) for count in (25, 1000)}
    ratios = {
        f"{name}_ratio": round(runs["1000"][f"{name}_ms"] / runs["25"][f"{name}_ms"], 2) for name in ("frame", "update")
    }
    report({"mind": "offline rules (stand-in)", **runs, **ratios}, options.json)
