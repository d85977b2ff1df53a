"""Episodes an hour with one policy server and with four, and with four of which one is killed.

Each server is a `simyard robot serve` of a stand-in policy that takes 300 ms a call. The simulator is the real one,
with the fast camera. A run's time includes loading its environments.
"""

import json
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from typing import Any

import numpy as np
from reporting import parser, report

from simyard import robot
from simyard.runs import open_run

CALL_S = 0.3


class SlowPolicy(robot.RobotPolicy):
    """Sleeps, as a server does that waits for a GPU. It has a state and it looks, so that a mix-up would show."""

    stand_in = True

    def begin_episode(self, seed: int) -> None:
        self._generator = np.random.default_rng(seed)

    def act(self, observation: robot.Observation) -> np.ndarray:
        time.sleep(CALL_S)
        seen = int(observation.sensors["front_camera"][::8, ::8].sum())
        return np.random.default_rng([seen, self._generator.integers(2**32)]).uniform(-0.3, 0.3, (10, 7))


def start_server(stack: ExitStack, protocol: str) -> subprocess.Popen[bytes]:
    flags = ["--policy", f"{__file__}:SlowPolicy", "--protocol", protocol, "--port", "0", "--json"]
    command = [sys.executable, "-m", "simyard", "robot", "serve", *flags]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
    stack.callback(server.kill)
    return server


def timed(settings: dict[str, Any], ports: list[int]) -> tuple[dict[str, Any], list[object]]:
    """Gives a run's figures, and what happened in the episodes that count."""
    started = time.perf_counter()
    summary = robot.run(robot.RobotConfig(**settings, policy_options={"host": "127.0.0.1", "port": ports}))
    took_s = time.perf_counter() - started
    events = list(open_run(summary.run_dir).events())
    cut_short = {event["episode"] for event in events if event.get("outcome") == "stopped"}
    kept = ("type", "init_state", "step", "state", "actions", "outcome", "cause")
    results = [[event.get(key) for key in kept] for event in events if event["episode"] not in cut_short]
    judged = summary.typed_outcome.judged
    counts = {"episodes_lost": settings["episodes"] - judged, "begun_again": len(cut_short)}
    return {"seconds": round(took_s, 1), "episodes_an_hour": round(3600 * judged / took_s), **counts}, results


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--servers", type=int, default=4)
    arguments.add_argument("--protocol", choices=["openpi", "groot"], default="openpi")
    arguments.add_argument("--episodes", type=int, default=8)
    arguments.add_argument("--max-steps", type=int, help="by default, the preset's")
    options = arguments.parse_args()
    with ExitStack() as stack:
        servers = [start_server(stack, options.protocol) for _ in range(options.servers)]
        ports = [json.loads(server.stdout.readline())["port"] for server in servers]
        settings = {"suite": "libero_spatial", "task": "0", "policy": options.protocol, "fast_camera": True}
        settings["output_dir"] = stack.enter_context(tempfile.TemporaryDirectory())
        timed(settings | {"episodes": 1, "max_steps": 1}, ports[:1])  # imports and compiles
        settings |= {"episodes": options.episodes, "max_steps": options.max_steps}
        one, expected = timed(settings, ports[:1])
        several, results = timed(settings, ports)
        threading.Timer(several["seconds"] / 3, servers[0].kill).start()
        killed, results_after_a_kill = timed(settings, ports)
    result = {
        "speedup": round(one["seconds"] / several["seconds"], 2),
        "one_server": one,
        "several_servers": several | {"same_results": results == expected},
        "one_killed": killed | {"same_results": results_after_a_kill == expected},
    }
    report(result | {"servers": options.servers, "episodes": options.episodes, "stand_in": True}, options.json)


if __name__ == "__main__":
    main()
