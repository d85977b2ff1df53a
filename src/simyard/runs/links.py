"""Addresses in the viewer, which work while `simyard view` runs on its usual port."""

from urllib.parse import quote, urlencode

VIEWER = "http://127.0.0.1:8765"


def replay_url(run: str, **moment: int | None) -> str:
    """Gives a replay's address.

    `run` is relative to the folder that is viewed. The moment is such as `episode=2, step=40`.
    """
    fragment = urlencode({name: value for name, value in moment.items() if value is not None})
    return f"{VIEWER}/?run={quote(run)}{fragment and '#'}{fragment}"
