"""The viewer's routes. Only its own page uses them, so they are not part of the public surface."""

import functools
from pathlib import Path

from fastapi import APIRouter, FastAPI, Response

from simyard.errors import SimyardError
from simyard.runs.format import RESULT
from simyard.viewer.catalog import Catalog
from simyard.viewer.pages import open_view, resource_of
from simyard.viewer.reports import page_of, reports_in
from simyard.web.pages import app_of
from simyard.worlds import Locations
from simyard.worlds.views import NotFound, Resource, RunView

RUNS_KEPT_OPEN = 8
THUMBNAILS_KEPT = 2000
# A page of thumbnails or a dragged slider makes many small requests.
REQUESTS_PER_SECOND = 400
# A report is anyone's file. It has its styles and pictures inside, and may run nothing.
REPORT_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'"


def viewer_app(catalog: Catalog, locations: Locations, *more: APIRouter) -> FastAPI:
    router = APIRouter()

    @functools.lru_cache(RUNS_KEPT_OPEN)
    def view(folder: Path, changed: int) -> RunView:
        return open_view(folder, locations)

    @functools.lru_cache(THUMBNAILS_KEPT)
    def thumbnail(folder: Path, changed: int) -> Resource:
        return resource_of(open_view(folder, locations), "thumbnail")

    @router.get("/runs")
    def runs() -> Response:
        listing = {"folder": str(catalog.root), "runs": catalog.rows(), "reports": reports_in(catalog.root)}
        return response_of(Resource.of(listing))

    @router.get("/report")
    def report(folder: str) -> Response:
        page = page_of(catalog.folder(folder), catalog.root)
        return Response(page, media_type="text/html", headers={"content-security-policy": REPORT_POLICY})

    @router.get("/run")
    def resource(run: str, name: str) -> Response:
        folder = catalog.folder(run)
        changed = folder.stat().st_mtime_ns
        if name == "thumbnail":
            return response_of((thumbnail if (folder / RESULT).exists() else thumbnail.__wrapped__)(folder, changed))
        return response_of(resource_of(view(folder, changed), name))

    return app_of("viewer", [router, *more], status_of)


def status_of(error: SimyardError) -> int:
    return 404 if isinstance(error, NotFound) else 400


def response_of(resource: Resource) -> Response:
    return Response(resource.content, media_type=resource.media_type)
