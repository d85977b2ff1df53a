"""What the benchmark scripts share: their command line and their output."""

import argparse
import json
import multiprocessing
import os
import platform
import resource
import sys
from typing import Any


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--json", action="store_true", help="print one JSON object")
    return arguments


def rate(successes: int, trials: int) -> dict[str, Any]:
    from scipy.stats import binomtest

    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return {"successes": successes, "episodes": trials, "interval_95": [round(float(low), 3), round(float(high), 3)]}


def peak_mb() -> int:
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def in_own_process(function: Any, *arguments: Any) -> Any:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def report(result: dict[str, Any], as_json: bool) -> None:
    result = result | {"machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"}
    print(json.dumps(result) if as_json else "\n".join(f"{key}: {value}" for key, value in result.items()))
