import subprocess
import sys

import pytest

SIGNALLED_WHILE_STARTING = """
import signal, sys, uvicorn
from simyard.cli import app

run = uvicorn.Server.run
uvicorn.Server.run = lambda *arguments: (signal.raise_signal(signal.Signals[sys.argv[1]]), run(*arguments))
app(["view", ".", "--port", "0"])
"""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_server_stops_on_a_signal_that_comes_before_uvicorn_handles_signals(name):
    done = subprocess.run([sys.executable, "-c", SIGNALLED_WHILE_STARTING, name], capture_output=True, timeout=60)
    assert done.returncode == 0 and b"Traceback" not in done.stderr, done.stderr
