"""The CPU time of `simyard town run` for a tick of a large town, beside an earlier commit's, with the offline mind.

Each side runs the town for no time and for some hours, and the difference is divided by the ticks.
"""

import os
import tempfile
from collections.abc import Mapping

from releases import cpu_seconds, release
from reporting import parser, report

TICKS_AN_HOUR = 1200


def tick_ms(residents: int, hours: float, environment: Mapping[str, str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        idle, lived = (
            cpu_seconds(["town", "run", "--residents", residents, "--hours", each], folder, environment)
            for each in (0, hours)
        )
    return round(1000 * (lived - idle) / (hours * TICKS_AN_HOUR), 2)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--residents", type=int, default=10_000)
    arguments.add_argument("--hours", type=float, default=1.5, help="residents first choose after an hour")
    arguments.add_argument("--peer", default="7f7267c", help="a commit; by default the last before residents chose")
    options = arguments.parse_args()
    with release(options.peer) as earlier:
        theirs, ours = (tick_ms(options.residents, options.hours, each) for each in (earlier, os.environ))
    result = {"mind": "offline rules (stand-in)", "tick_ms": ours, "peer_tick_ms": theirs}
    report(result | {"peer": options.peer, "ratio": round(ours / theirs, 2)}, options.json)
