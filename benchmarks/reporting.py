"""What the benchmark scripts share: their command line and their output."""

import argparse
import json
import os
import platform
from typing import Any

from scipy.stats import binomtest


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--json", action="store_true", help="print one JSON object")
    return arguments


def rate(successes: int, trials: int) -> dict[str, Any]:
    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return {"successes": successes, "episodes": trials, "interval_95": [round(float(low), 3), round(float(high), 3)]}


def report(result: dict[str, Any], as_json: bool) -> None:
    result = result | {"machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"}
    print(json.dumps(result) if as_json else "\n".join(f"{key}: {value}" for key, value in result.items()))
