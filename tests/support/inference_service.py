"""Takes the arguments of GR00T's inference_service.py, and serves the mock policy, a stand-in."""

import argparse
import asyncio

from simyard.robot import MockPolicy
from simyard.robot.server import PolicyServer

parser = argparse.ArgumentParser()
parser.add_argument("--server", action="store_true", required=True)
for name in ("model-path", "port", "host", "data-config", "embodiment-tag", "denoising-steps"):
    parser.add_argument(f"--{name}", required=True)
options = parser.parse_args()
if "missing" in options.model_path:
    raise SystemExit(f"no checkpoint at {options.model_path}")
asyncio.run(PolicyServer(MockPolicy(), options.host).serve_groot(int(options.port), print))
