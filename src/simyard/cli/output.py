"""How commands speak: results on standard output, progress and errors on standard error."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from typing import Annotated

import typer

from simyard.errors import SimyardError

BAD_INPUT = 2
INTERRUPTED = 130

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]


def _printable(text: str, encoding: str | None) -> str:
    """Removes control characters, so that a model's or a file's text cannot command the terminal."""
    safe = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text)
    return safe.encode(encoding or "utf-8", "backslashreplace").decode(encoding or "utf-8")


def tell(text: str) -> None:
    print(_printable(text, sys.stderr.encoding), file=sys.stderr, flush=True)


def warn(text: str) -> None:
    tell(f"warning: {text}")


def show(result: Mapping[str, object], lines: list[str], as_json: bool) -> None:
    print(json.dumps(result) if as_json else _printable("\n".join(lines), sys.stdout.encoding), flush=True)


def prints_to_stderr() -> AbstractContextManager[object]:
    """Sends what a user's own agent prints to standard error, out of the result."""
    return redirect_stdout(sys.stderr)


def _cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "ran out of memory; try a smaller scene or model" if isinstance(error, MemoryError) else str(error)


@contextmanager
def plain_errors(as_json: bool) -> Iterator[None]:
    try:
        yield
    except (SimyardError, MemoryError, OSError) as error:
        tell(f"error: {(message := _cause_of(error))}")
        if as_json:
            show({"ok": False, "error": message}, [], as_json)
        raise typer.Exit(BAD_INPUT) from None
    except KeyboardInterrupt:
        tell("interrupted")
        raise typer.Exit(INTERRUPTED) from None
