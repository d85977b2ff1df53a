"""Checks that a run's files are as they were written."""

import json
from collections.abc import Iterator

from simyard.runs import format as fmt
from simyard.runs.reader import Run


def alterations(run: Run) -> Iterator[str]:
    try:
        yield from _alterations(run)
    except fmt.RecordError as error:
        yield str(error)


def _alterations(run: Run) -> Iterator[str]:
    if fmt.link("", json.loads(run.read(fmt.MANIFEST))) != run.manifest.hash:
        yield f"{fmt.MANIFEST} was altered"
    if fmt.sha256(run.read(fmt.CONFIG)) != run.manifest.config_sha256:
        yield f"{fmt.CONFIG} was altered"
    if run.result and fmt.link(run.manifest.hash, json.loads(run.read(fmt.RESULT))) != run.result.hash:
        yield f"{fmt.RESULT} was altered"
    for name, entries in ((fmt.EVENTS, run.events()), (fmt.CALLS, run.calls())):
        previous = run.manifest.hash
        for number, entry in enumerate(entries, 1):
            if fmt.link(previous, entry) != entry.get("hash"):
                yield f"{name}: entry {number} was altered, or the one before it is missing"
            else:
                for key in ("frame", "file"):
                    if entry.get(key) and fmt.sha256(run.read(str(entry[key]))) != entry.get(f"{key}_sha256"):
                        yield f"{entry[key]} was altered"
            previous = str(entry.get("hash"))
        if run.result and run.result.last_hashes.get(name) != previous:
            yield f"{name} does not end where the run ended: entries were removed or added"
