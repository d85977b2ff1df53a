"""The town's game and its HTTP API. docs/town/api.md describes it."""

import asyncio
import secrets
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query
from fastapi.responses import JSONResponse, StreamingResponse
from starlette.concurrency import run_in_threadpool

from simyard.config.settings import Settings, check
from simyard.errors import SimyardError
from simyard.town import views
from simyard.town.play.live import LiveTown
from simyard.town.play.playback import RecordedTown
from simyard.town.rules.commands import CommandRefused
from simyard.town.rules.errands.wording import step_forms
from simyard.town.scenario.files import scenario_from
from simyard.town.scenario.generate.growth import with_population
from simyard.town.storage.store import OutsideTheRecord, StoreError
from simyard.web.pages import Body, app_of

POLL_S = 0.04
KEEP_ALIVE_POLLS = 250  # ten seconds, within which a proxy keeps a quiet stream open
MAX_ID_CHARS = 100
MAX_EDITOR_RESIDENTS = 1000
INTERVIEWS_AT_ONCE = 4  # each holds a thread while the model thinks, and commands need threads too

Limit = Annotated[int, Query(ge=1, le=1000)]
Number = Annotated[int, Query(ge=0, le=2**62)]
Time = Annotated[int | None, Query(ge=0, le=2**62)]


class _Interview(Settings):
    resident: str
    question: str


class _Fork(Settings):
    time: int | None = None


def town_app(live: LiveTown) -> FastAPI:
    """The game's page, and the routes under /api."""
    return app_of("town", [routes(live) for routes in (_play, _inside, _history)], _status_of)


def _status_of(error: SimyardError) -> int:
    if isinstance(error, StoreError) and not isinstance(error, OutsideTheRecord):
        return 503
    return 409 if isinstance(error, CommandRefused) else 400


def _play(live: LiveTown) -> APIRouter:
    router = APIRouter()
    town = live.town

    @router.get("/scenario")
    def scenario() -> Any:
        return JSONResponse(town.setting.scenario.as_data())

    @router.post("/scenario/check")
    def check_scenario(
        body: Body, residents: Annotated[int | None, Query(ge=1, le=MAX_EDITOR_RESIDENTS)] = None
    ) -> Any:
        checked = scenario_from(body, "scenario")
        return JSONResponse((with_population(checked, residents) if residents else checked).as_data())

    @router.get("/state")
    def state() -> Any:
        return JSONResponse(live.snapshot())

    @router.get("/stream")
    async def stream() -> StreamingResponse:
        async def updates() -> AsyncIterator[str]:
            number = None
            quiet = 0
            while not live.stopping.is_set():
                number, texts = await run_in_threadpool(live.updates_after, number)
                quiet = 0 if texts else quiet + 1
                if quiet % KEEP_ALIVE_POLLS == 0:
                    yield "".join(f"data: {text}\n\n" for text in texts) or ":\n\n"
                await asyncio.sleep(POLL_S)

        return StreamingResponse(updates(), media_type="text/event-stream", headers={"cache-control": "no-store"})

    @router.post("/commands")
    def command(body: Body) -> Any:
        key = body.pop("id", None) or secrets.token_hex(12)
        if not isinstance(key, str) or len(key) > MAX_ID_CHARS or "self" in body:
            raise SimyardError(f"a command has a `type`, and may have an `id` of up to {MAX_ID_CHARS} characters")
        return {"id": key, **town.command(key, **body)}

    @router.get("/steps")
    def steps() -> Any:
        return {"steps": step_forms(town.setting.scenario)}

    @router.get("/errands/{key}")
    def errand(key: str) -> Any:
        return {"id": key, **views.shown({"errands": {key: town.errand(key)}})["errands"][key]}

    return router


def _inside(live: LiveTown) -> APIRouter:
    router = APIRouter()
    town = live.town
    interviews = threading.Semaphore(INTERVIEWS_AT_ONCE)

    @contextmanager
    def as_at(time: int | None) -> Iterator[views.ReadableTown]:
        if time is not None:
            yield RecordedTown(town.store, town.setting, time)
            return
        with town.lock:
            yield town

    @router.get("/residents/{name}")
    def resident(name: str, time: Time = None) -> Any:
        with as_at(time) as shown:
            return views.resident(shown, name)

    @router.get("/residents/{name}/memories")
    def memories(name: str, before: Number = 2**62, limit: Limit = 50, time: Time = None) -> Any:
        with as_at(time) as shown:
            return {"memories": views.memories(shown, name, min(before, shown.world.meta.memories + 1), limit)}

    @router.get("/conversations/{resident}")
    def conversation(resident: str, player: str, before: Number = 2**62, limit: Limit = 50) -> Any:
        with town.lock:
            return views.conversation(town, player, resident, before, limit)

    @router.post("/interview")
    def interview(body: Body) -> Any:
        asked = check(_Interview, body, "interview")
        if not interviews.acquire(blocking=False):
            raise CommandRefused(f"{INTERVIEWS_AT_ONCE} interviews are under way; try again shortly")
        try:
            return town.interview(asked.resident, asked.question)
        finally:
            interviews.release()

    @router.get("/news")
    def news(time: Time = None) -> Any:
        with as_at(time) as shown:
            return {"news": views.news(shown.world)}

    @router.get("/news/{key}")
    def spread(key: str, time: Time = None) -> Any:
        with as_at(time) as shown:
            return views.spread(shown.world, key)

    @router.get("/network")
    def network(time: Time = None) -> Any:
        with as_at(time) as shown:
            return views.network(shown.world)

    @router.get("/mind")
    def mind() -> Any:
        return live.status()

    @router.post("/mind/embedded")
    def start_embedded_mind() -> Any:
        return live.start_embedded()

    return router


def _history(live: LiveTown) -> APIRouter:
    router = APIRouter()
    town = live.town

    @router.get("/events")
    def events(after: Number = 0, limit: Limit = 100, player: str | None = None) -> Any:
        return {"events": town.store.events(after=after, limit=limit, player=player)}

    @router.get("/playback")
    def playback(time: Time = None) -> Any:
        first, last = town.store.span()
        at, _, tables = town.store.state_at(time)
        return JSONResponse({"first": first, "last": last, "time": at, "state": views.shown(tables)})

    @router.post("/fork")
    def fork(body: Body) -> Any:
        assert town.store.path
        path = town.store.path.with_stem(f"{town.store.path.stem}-fork-{secrets.token_hex(3)}")
        town.fork(path, check(_Fork, body, "fork").time)
        return {"database": str(path)}

    return router
