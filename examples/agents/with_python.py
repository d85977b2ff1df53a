"""Runs an evaluation of your own agents from Python."""

from pathlib import Path

from simyard.evals import evaluate

result = evaluate(Path(__file__).with_name("my_agent.yaml"), workers=2)
for score in result["scores"]:
    print(f"{score['agent']} ({score['label']}): {score['successes']} of {score['planned']}, {score['interval_95']}")
