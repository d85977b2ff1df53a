"""Generates buildings, times each, and checks the written file with the twin's own loader, body and lattice."""

import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from building_faults import faults_in
from reporting import parser, report

from simyard.scenes.generate.files import write_building
from simyard.scenes.generate.generate import generate_building


def measure(seed: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "building.usdz")
        wall, cpu = time.perf_counter(), time.process_time()
        building = generate_building(seed)
        write_building(building, path)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        return {
            "seed": seed,
            "wall_s": wall,
            "cpu_s": cpu,
            "mb": path.stat().st_size / 1e6,
            "kind": building.kind,
            "rooms": len(building.plan.rooms),
            "storeys": len(building.plan.storeys),
            "things": building.thing_count,
            "exit_m": building.circulation.exit.width,
            "has_loop": "pallet_in_doorway" in building.circulation.pallets,
            "faults": faults_in(path),
        }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--seeds", type=int, default=200, help="how many")
    arguments.add_argument("--first", type=int, default=0, help="the first seed")
    arguments.add_argument("--resume", type=Path, help="a file that keeps each seed's result, so a rerun skips it")
    options = arguments.parse_args()
    kept = options.resume.read_text().split("\n")[:-1] if options.resume and options.resume.exists() else []
    done = {row["seed"]: row for row in map(json.loads, kept)}
    rows = []
    for seed in range(options.first, options.first + options.seeds):
        if seed not in done:
            done[seed] = measure(seed)
            print(f"seed {seed}: {'; '.join(done[seed]['faults']) or 'valid'}", file=sys.stderr)
            if options.resume:
                options.resume.write_text("".join(f"{json.dumps(row)}\n" for row in done.values()))
        rows.append(done[seed])
    result: dict[str, Any] = {
        "buildings": len(rows),
        "valid": sum(not row["faults"] for row in rows),
        "faults": {row["seed"]: row["faults"] for row in rows if row["faults"]},
        "with_a_loop": sum(row["has_loop"] for row in rows),
    }
    for key in ("wall_s", "cpu_s", "mb", "things"):
        values = [row[key] for row in rows]
        spread = {"min": min(values), "median": statistics.median(values), "max": max(values)}
        result[key] = {name: round(value, 2) for name, value in spread.items()}
    for key in ("kind", "rooms", "storeys", "exit_m"):
        result[key] = dict(sorted(Counter(row[key] for row in rows).items()))
    report(result, options.json)


if __name__ == "__main__":
    main()
