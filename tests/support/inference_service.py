"""Stands in for a checkout of Isaac-GR00T: `checkout` writes one whose server script serves the mock policy.

Each script takes the flags of its release and no others. N1.5's ignores `--host`, as the real one does, but
binds 127.0.0.2 where that binds every interface.
"""

from pathlib import Path

SERVER = """
import asyncio

from simyard.robot.serving.groot import GrootServer
from simyard.robot.serving.listener import Listener
from simyard.robot.serving.messages import PolicyRecipe
from simyard.robot.serving.pool import PolicyPool

class {name}:
    def __init__(self, host, port, api_token=None):
        self.host, self.port, self.api_token = host, port, api_token

    def run(self):
        pool = PolicyPool(PolicyRecipe("mock", dict()), max_clients=2)
        asyncio.run(GrootServer(pool, Listener(self.host, self.port, self.api_token)).serve(print))
"""
SCRIPT = """
import argparse, json, pathlib
from {module} import {name}

parser = argparse.ArgumentParser()
parser.add_argument("{switch}", action="store_true", required=True)
for flag in ("model-path", "embodiment-tag", "host", "port", *{flags}):
    parser.add_argument("--" + flag, required=True)
options = parser.parse_args()
if "missing" in options.model_path:
    raise SystemExit("no checkpoint at " + options.model_path)
pathlib.Path("options.json").write_text(json.dumps(vars(options)))
{name}({host}, int(options.port)).run()
"""
N15 = {
    "script": "scripts/inference_service.py",
    "module": "gr00t.eval.service",
    "name": "BaseInferenceServer",
    "switch": "--server",
    "flags": ("data-config", "denoising-steps"),
    "host": "'127.0.0.2'",
}
LATER = {
    "script": "gr00t/eval/run_gr00t_server.py",
    "module": "gr00t.policy.server_client",
    "name": "PolicyServer",
    "switch": "--use-sim-policy-wrapper",
    "flags": (),
    "host": "options.host",
}


def checkout(folder: Path, release: str) -> Path:
    """Returns the server script."""
    parts = N15 if release == "n1.5" else LATER
    files = {f"{parts['module'].replace('.', '/')}.py": SERVER, parts["script"]: SCRIPT}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.format(**parts))
    return folder / parts["script"]
