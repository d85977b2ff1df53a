import json
import subprocess
import sys

SIMYARD = [sys.executable, "-m", "simyard"]


def simyard(*arguments, expect=0):
    done = subprocess.run([*SIMYARD, *map(str, arguments)], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == expect and "Traceback" not in done.stderr, done.stderr
    return done


def simyard_json(*arguments, expect=0):
    return json.loads(simyard(*arguments, "--json", expect=expect).stdout)
