"""Serves the viewer beside `simyard twin run`, for as long as the run lasts or someone watches."""

import _thread
import asyncio
import signal
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from simyard.config.settings import check
from simyard.runs import RunSummary
from simyard.twin.config import TwinConfig
from simyard.twin.episode.operator import POLL_S, LiveStatus, Operator, OperatorCommand
from simyard.twin.events import TwinOutcome
from simyard.twin.runner import OnEvent, OnStart, run_session
from simyard.twin.session import Session
from simyard.viewer.catalog import Catalog
from simyard.web import serving
from simyard.web.guards import Guard
from simyard.web.pages import Body
from simyard.web.twin.plan import run_plan_routes
from simyard.web.viewer_api import REQUESTS_PER_SECOND, viewer_app
from simyard.worlds import Locations

BROWSER_START_S = 10  # the longest that a run waits for the page that it opened


class LiveViewer:
    """Serves a run's live page. Takes its port at once, so that a port in use is refused before the scene loads."""

    def __init__(self, config: TwinConfig, port: int, tell: Callable[[str], None], *, paused: bool) -> None:
        names = [agent.name for agent in config.agent_configs]
        self.operator = Operator(names, config.simulation.decision_interval, paused=paused)
        self._listener = serving.listen("127.0.0.1", port)
        self._tell = tell
        self._is_running = True

    def run(self, session: Session, on_start: OnStart, on_event: OnEvent) -> RunSummary[TwinOutcome]:
        """Runs the session as `run_session` does, with the page's user as the operator."""

        def start(config: TwinConfig, run_dir: Path) -> None:
            on_start(config, run_dir)
            self._serve(run_dir)

        summary = run_session(session, start, on_event, self.operator.intervene)
        self._is_running = False
        return summary

    def linger(self) -> None:
        """Returns once nobody is watching."""
        if self.operator.is_watched and not self.operator.has_quit:
            self._tell("The viewer stays until you close its page, or press Ctrl+C.")
        with suppress(KeyboardInterrupt):
            while self.operator.is_watched and not self.operator.has_quit:
                time.sleep(POLL_S)
        if self.operator.has_quit:
            time.sleep(1)  # for the page to read the last events

    def _serve(self, run_dir: Path) -> None:
        catalog = Catalog(run_dir)
        locations = Locations()
        live = live_routes(self.operator, self._stop_the_run)
        plan = run_plan_routes(catalog, locations)
        app = viewer_app(catalog, locations, live, plan)
        serving.serve_beside(Guard(app, per_second=REQUESTS_PER_SECOND), self._listener)
        self._tell(f"Watch at {(url := serving.address(self._listener) + '/?run=.&live')}")
        deadline = time.monotonic() + (BROWSER_START_S if serving.open_browser(url) else 0)
        while time.monotonic() < deadline and not self.operator.is_watched:
            time.sleep(POLL_S)

    def _stop_the_run(self) -> None:
        was_running = self._is_running
        self._is_running = False
        # Only a real signal ends a wait on a socket, and Windows has none to send.
        if was_running and hasattr(signal, "pthread_kill"):
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
        elif was_running:
            _thread.interrupt_main()


def live_routes(operator: Operator, on_quit: Callable[[], None]) -> APIRouter:
    """Makes the routes by which the page watches and controls the run."""
    router = APIRouter()
    router.get("/live")(operator.status)

    @router.post("/live")
    def control(body: Body) -> LiveStatus:
        operator.control(check(OperatorCommand, body, "control"))
        if operator.has_quit:
            on_quit()
        return operator.status()

    @router.get("/live/watch")
    def watch() -> StreamingResponse:
        """Tells the run that a page is watching.

        Open for as long as a page is. A tab that stalls or is in the background stops asking, and keeps this.
        """

        async def beats() -> AsyncIterator[str]:
            while not operator.has_quit:
                operator.note_watcher()
                yield ":\n\n"
                await asyncio.sleep(1)

        return StreamingResponse(beats(), media_type="text/event-stream")

    @router.get("/live/view")
    def view(agent: str) -> Response:
        return Response(operator.view(agent), media_type="image/png")

    return router
