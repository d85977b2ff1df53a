"""Times `simyard --help` against `python -c "import typer"`, in turns."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from reporting import parser, report

ROUNDS = 21
COMMANDS = {
    "simyard": [Path(sys.executable).with_name("simyard"), "--help"],
    "typer": [sys.executable, "-c", "import typer"],
}


def main() -> None:
    options = parser(__doc__).parse_args()
    ms = {name: list[float]() for name in COMMANDS}
    for _ in range(ROUNDS):
        for name, command in COMMANDS.items():
            started = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            ms[name].append(1000 * (time.perf_counter() - started))
    low, middle, high = statistics.quantiles(a / b for a, b in zip(*ms.values(), strict=True))
    medians = {name: round(statistics.median(each), 1) for name, each in ms.items()}
    report({"times_typer": round(middle, 2), "quartiles": [round(low, 2), round(high, 2)], "ms": medians}, options.json)


if __name__ == "__main__":
    main()
