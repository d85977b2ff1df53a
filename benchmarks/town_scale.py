"""Times whole ticks, saved to SQLite on disk, with the offline mind (a stand-in), by population and over many days."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from reporting import in_own_process, parser, peak_mb, report

from simyard.town import Town, load_scenario
from simyard.town.scenario.generate.growth import with_population
from simyard.town.state.clock import DAY, HOUR, PACE, TICK_S


def _town(folder: str, name: str, residents: int) -> Town:
    return Town(Path(folder, f"{name}.sqlite3"), with_population(load_scenario(), residents))


def _timed_ticks_ms(town: Town, seconds: int) -> list[float]:
    ticks = []
    for _ in range(seconds // TICK_S):
        started = time.perf_counter()
        town.run(TICK_S)
        ticks.append(1000 * (time.perf_counter() - started))
    return ticks


def live(residents: int, hours: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder, _town(folder, "town", residents) as town:
        size = town.store.size_bytes()
        ticks = _timed_ticks_ms(town, hours * HOUR)
        grown_mb = (town.store.size_bytes() - size) / 1e6
    p95 = statistics.quantiles(ticks, n=20)[-1]
    return {"mean": statistics.mean(ticks), "p95": p95, "max": max(ticks), "grown_mb": grown_mb, "peak_mb": peak_mb()}


def age(residents: int, days: int) -> dict[str, Any]:
    """A first day and a last one take turns, ten minutes at a time, so that the machine's moods fall on both."""
    with (
        tempfile.TemporaryDirectory() as folder,
        _town(folder, "new", residents) as new,
        _town(folder, "old", residents) as old,
    ):
        old.run((days - 1) * DAY)
        turns = [[statistics.mean(_timed_ticks_ms(town, 600)) for town in (new, old)] for _ in range(DAY // 600)]
        first, last = map(statistics.mean, zip(*turns, strict=True))
        growth = round(old.store.size_bytes() / 1e6 / days, 2)
    return {
        "residents": residents,
        "days": days,
        "first_ms": round(first, 4),
        "last_ms": round(last, 4),
        "database_mb_per_day": growth,
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--populations", type=int, nargs="+", default=[25, 100, 1000])
    arguments.add_argument("--hours", type=int, default=4, help="for each population, from 08:00")
    arguments.add_argument("--days", type=int, default=10, help="for the smallest population")
    options = arguments.parse_args()
    runs = {count: in_own_process(live, count, options.hours) for count in sorted(options.populations)}
    smallest, largest = min(runs), max(runs)
    aged = in_own_process(age, smallest, options.days)
    each_us = {count: 1000 * run["mean"] / count for count, run in runs.items()}
    base = 100 if 100 in runs else smallest

    def by_population(figure: Any) -> dict[str, float]:
        return {str(count): round(figure(count, run), 3) for count, run in runs.items()}

    result = {
        "mind": "offline rules (stand-in)",
        "hours": options.hours,
        "tick_p95_ms": by_population(lambda _, run: run["p95"]),
        "tick_mean_ms": by_population(lambda _, run: run["mean"]),
        "tick_max_ms": by_population(lambda _, run: run["max"]),
        "us_per_resident_tick": by_population(lambda count, _: each_us[count]),
        f"cost_per_resident_{largest}_over_{base}": round(each_us[largest] / each_us[base], 3),
        "times_1x_speed": by_population(lambda _, run: 1000 * TICK_S / PACE / run["mean"]),
        "peak_mb": by_population(lambda _, run: run["peak_mb"]),
        "database_mb_per_hour": by_population(lambda _, run: run["grown_mb"] / options.hours),
        "ageing": aged,
        "last_day_over_first": round(aged["last_ms"] / aged["first_ms"], 3),
    }
    report(result, options.json)


if __name__ == "__main__":
    main()
