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


AGENT = """import json, os, re, time
from pathlib import Path

def run_seed():
    config = max(Path("out").glob("records/*/*/config.snapshot.yaml"), key=os.path.getmtime)
    return int(re.search(r"\\bseed: (\\d+)", config.read_text())[1])

def answer(request, seed):
    {}
"""


def own_agent(body, name="mine.py"):
    """A town or twin agent whose function has this body. With one worker, `run_seed()` gives it its trial's seed."""
    Path(name).write_text(AGENT.format(body))
    return {"python": f"{name}:answer"}
