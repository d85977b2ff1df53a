"""Serves the page in which a person runs an errand."""

import threading
from collections.abc import Callable

from fastapi import APIRouter
from pydantic import Field

from simyard.config.settings import Settings, check
from simyard.errands.agents.language import MAX_ACTION_CHARS, read_action
from simyard.errands.config import ErrandConfig
from simyard.errands.events import ErrandOutcome
from simyard.errands.session import Session
from simyard.runs import RunSummary
from simyard.viewer.catalog import Catalog
from simyard.web import serving
from simyard.web.guards import Guard
from simyard.web.pages import Body
from simyard.web.viewer_api import REQUESTS_PER_SECOND, viewer_app
from simyard.worlds import Locations

PLAYER = "a person at the keys"


class Sentence(Settings):
    """What the page sends for a key, a click or a typed line. It is read as a model's reply is."""

    text: str = Field(max_length=MAX_ACTION_CHARS)


class PlayedErrand:
    """An errand that is being recorded, and the app through which a person acts in it. Time waits for them."""

    def __init__(self, config: ErrandConfig) -> None:
        self._session = Session(config.model_copy(update={"frames": True, "baseline": None, "model": None}))
        self._recorder = self._session.record(PLAYER)
        self._lock = threading.Lock()
        router = APIRouter()
        router.post("/errands/act")(self._act)
        self.app = viewer_app(Catalog(self._recorder.path), Locations(), router)

    def close(self) -> RunSummary[ErrandOutcome]:
        """Ends the record, if the errand has not ended it."""
        with self._lock:
            if self._session.is_over:
                return self._recorder.summary
            return self._recorder.finish("interrupted", "the player left before the errand was over")

    def _act(self, body: Body) -> dict[str, bool]:
        text = check(Sentence, body, "the action").text
        with self._lock:
            self._session.act(read_action(text, self._session.config.camera), text)
            if self._session.is_over:
                self._recorder.finish()
            return {"is_over": self._session.is_over}


def play(config: ErrandConfig, port: int, tell: Callable[[str], None], *, opens: bool) -> RunSummary[ErrandOutcome]:
    """Serves the page on loopback until Ctrl+C."""
    listener = serving.listen("127.0.0.1", port)
    errand = PlayedErrand(config)
    url = f"{serving.address(listener)}/?run=.&play"
    tell(f"Play at {url} (Ctrl+C stops the server)")
    if opens:
        serving.open_browser(url)
    serving.serve(Guard(errand.app, per_second=REQUESTS_PER_SECOND), listener)
    return errand.close()
