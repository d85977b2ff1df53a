"""Runs one generated episode with the shortest-path stand-in, then reads its record."""

from simyard import twin
from simyard.runs import open_run

summary = twin.run(twin.load_config(overrides={"task.episode": 3, "agents.baseline": "shortest_path"}))
for event in open_run(summary.run_dir).events():
    print(event["step"], event["raw_text"])
print(f"stand-in: success {summary.outcome['success']}, SPL {summary.outcome['spl']}")
