"""A twin record's size, the list of 1,000 runs beside one of 24, and a long video's memory beside a short one's."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from browsing import SIMYARD, opened
from reporting import parser, report

REFERENCE_BYTES_A_DECISION = 7_000_000


def walk(decisions: int, folder: str) -> Path:
    options = ["--baseline", "random", "--task", "Explore.", "--duration", str(decisions), "--headless"]
    made = subprocess.run([*SIMYARD, "twin", "run", *options, "--output-dir", folder, "--json"], capture_output=True)
    return Path(json.loads(made.stdout)["run_dir"])


def video_peak_mb(run: Path) -> int:
    process = subprocess.Popen([*SIMYARD, "video", run, "--width", "960", "--height", "540"], stdout=subprocess.PIPE)
    return round(os.wait4(process.pid, 0)[2].ru_maxrss / 1024)


def list_ms(run: Path, copies: int) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(copies):
            shutil.copytree(run, Path(folder, f"run{number:04d}"), copy_function=os.link)
        with opened("view", folder) as page:
            page.wait_for_selector(".runs li")
            shown = page.evaluate("performance.now()")
            started = time.perf_counter()
            page.get_by_label("Filter").fill("run0007")
            page.get_by_text(f"1 of {copies}").wait_for()
            return {"first_shown": round(shown), "filter": round(1000 * (time.perf_counter() - started))}


if __name__ == "__main__":
    arguments = parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        short, long = walk(10, scratch), walk(100, scratch)
        size = sum(file.stat().st_size for file in long.rglob("*")) // 100
        result = {
            "bytes_a_decision": size,
            "share_of_the_reference": round(size / REFERENCE_BYTES_A_DECISION, 3),
            "list_ms": {copies: list_ms(short, copies) for copies in (24, 1000)},
            "video_peak_mb": {100: video_peak_mb(short), 1000: video_peak_mb(long)},
        }
    report(result, arguments.json)
