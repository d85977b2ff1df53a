import json
from pathlib import Path

import yaml

from simyard.evals import evaluate

BASELINES = {"floor": {"baseline": "floor"}, "ceiling": {"baseline": "ceiling"}}
SOFA = {
    "world": "twin",
    "name": "sofa",
    "settings": {
        "task": {"goal": {"reach": "sofa"}},
        "simulation": {"duration": 3},
        "camera": {"width": 64, "height": 48},
    },
}


def eval_file(name="eval.yaml", **content):
    defaults = {"agents": BASELINES, "seeds": 1, "tasks": [{"suite": "town_recall", "tasks": 2}]}
    Path(name).write_text(yaml.safe_dump(defaults | content, sort_keys=False, allow_unicode=True), "utf-8")
    return name


def run_eval(folder="out", options=None, **content):
    return evaluate(eval_file(**content), output_dir=folder, **options or {})


def trials_in(folder="out"):
    return json.loads(Path(folder, "results.json").read_text())["trials"]


def own_agent(body, name="mine.py"):
    """A town or twin agent whose function has this body."""
    Path(name).write_text(
        f"import json, os, time\nfrom pathlib import Path\n\ndef answer(request, seed):\n    {body}\n"
    )
    return {"python": f"{name}:answer"}
