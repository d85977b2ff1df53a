import contextlib
import json
import subprocess
import sys
import time

import httpx

SIMYARD = [sys.executable, "-m", "simyard"]


def simyard(*arguments, expect=0):
    done = subprocess.run([*SIMYARD, *map(str, arguments)], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == expect and "Traceback" not in done.stderr, done.stderr
    return done


def simyard_json(*arguments, expect=0):
    return json.loads(simyard(*arguments, "--json", expect=expect).stdout)


@contextlib.contextmanager
def server_of(*arguments, **client_options):
    command = [*SIMYARD, *map(str, arguments), *([] if "--port" in arguments else ["--port", "0"]), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            with httpx.Client(base_url=f"{url}/api", trust_env=False, timeout=60, **client_options) as client:
                client.process = process
                yield client
        finally:
            process.terminate()


@contextlib.contextmanager
def started(*arguments):
    with subprocess.Popen(
        [*SIMYARD, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def first(find, patience_s=120):
    """What `find` gives once it gives anything."""
    deadline = time.monotonic() + patience_s
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found
