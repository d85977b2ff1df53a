"""Times whole audits of drawn office buildings of 10 and 100 rooms, and checks their figures against the drawing's."""

import tempfile
import time
from pathlib import Path
from typing import Any

from drawn_ifc import offices, true_walk_m
from reporting import in_own_process, parser, peak_mb, report

DOOR_WIDTHS_M = (0.9, 1.2)


def audit(rooms: int, turn_deg: float) -> dict[str, Any]:
    from simyard.twin.apps.audit.report import run_audit
    from simyard.twin.config import TwinConfig

    with tempfile.TemporaryDirectory() as folder:
        small, whole = (
            TwinConfig.model_validate(
                {"scene": {"usd_path": offices(size, turn_deg).write(Path(folder, f"{size}.ifc"))}}
            )
            for size in (2, rooms)
        )
        run_audit(small, Path(folder, "first"))  # imports and compiling would flatter the ratio
        started = time.process_time()
        results = run_audit(whole, Path(folder, "audit")).results
        seconds = time.process_time() - started
    walks = [
        (room.exit_distance_m or 0, true_walk_m(int(room.label[1:3]) - 1))
        for room in results.rooms
        if room.name == "Office"
    ]
    widths = [(door.clear_width_m or 0, DOOR_WIDTHS_M[door.is_exit]) for door in results.doors]
    return {
        "rooms": len(results.rooms),
        "cpu_s": round(seconds, 2),
        "peak_mb": peak_mb(),
        "worst_distance_error": round(max(abs(found / true - 1) for found, true in walks), 4),
        "worst_width_error_m": round(max(abs(found - true) for found, true in widths), 4),
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--rooms", type=int, nargs=2, default=(10, 100))
    arguments.add_argument("--turn", type=float, default=20, help="degrees by which the building is turned")
    options = arguments.parse_args()
    small, large = (in_own_process(audit, rooms, options.turn) for rooms in options.rooms)
    report({"small": small, "large": large, "ratio": round(large["cpu_s"] / small["cpu_s"], 1)}, options.json)


if __name__ == "__main__":
    main()
