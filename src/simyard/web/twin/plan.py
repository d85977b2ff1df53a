"""The routes of a floor plan's page. Only that page uses them, so they are not part of the public surface."""

import functools
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import RedirectResponse

from simyard.errors import require_extra
from simyard.viewer.catalog import Catalog
from simyard.viewer.records import damage_explained, open_record
from simyard.web.pages import Body, app_of
from simyard.web.viewer_api import response_of, status_of
from simyard.worlds import Locations
from simyard.worlds.views import Resource

if TYPE_CHECKING:
    from simyard.twin.apps.plan.editor import PlanEditor

PLANS_KEPT_OPEN = 2


def plan_app(editor: "PlanEditor") -> FastAPI:
    """Makes the plan editor's app for one scene, with no runs."""
    app = app_of("viewer", [_routes(lambda _: editor)], status_of)

    @app.middleware("http")
    async def open_at_the_plan(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        is_the_run_list = request.url.path == "/" and "plan" not in request.query_params
        return RedirectResponse("./?plan") if is_the_run_list else await answer(request)

    return app


def run_plan_routes(catalog: Catalog, locations: Locations) -> APIRouter:
    """Makes the plan editor's routes for the scene of any twin run in the catalog."""
    opening = threading.Lock()  # a page's first requests come together, and a scene is slow to load

    @functools.lru_cache(PLANS_KEPT_OPEN)
    def opened(folder: Path) -> "PlanEditor":
        require_extra("twin")
        # Imported late, since the viewer also runs without that extra.
        from simyard.twin.apps.plan.of_run import editor_of_run

        with damage_explained(folder):
            return editor_of_run(open_record(folder), locations.scene)

    def editor_of(run: str) -> "PlanEditor":
        with opening:
            return opened(catalog.folder(run))

    return _routes(editor_of)


def _routes(editor_of: "Callable[[str], PlanEditor]") -> APIRouter:
    router = APIRouter()

    @router.get("/plan")
    def resource(name: str, run: str = "") -> Response:
        return response_of(editor_of(run).resource(name))

    @router.post("/plan/pick")
    def pick(body: Body, run: str = "") -> Response:
        return response_of(Resource.of(editor_of(run).pick(body)))

    @router.post("/plan/recipe")
    def recipe(body: Body, run: str = "") -> Response:
        return response_of(Resource.of(editor_of(run).recipe(body)))

    @router.post("/plan/labels")
    def edit(body: Body, run: str = "") -> Response:
        return response_of(Resource.of(editor_of(run).edit(body)))

    @router.post("/plan/categories")
    def correct(body: Body, run: str = "") -> Response:
        return response_of(Resource.of(editor_of(run).correct(body)))

    return router
