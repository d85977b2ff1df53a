"""What every app shares: the built pages, JSON bodies, and errors as JSON."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from simyard.errors import SimyardError

STATIC = Path(__file__).with_name("static")


async def _json_body(request: Request) -> dict[str, Any]:
    try:
        body = json.loads(await request.body())
        json.dumps(body, ensure_ascii=False).encode()  # JSON can carry half of a surrogate pair, which SQLite cannot
    except (ValueError, RecursionError):
        raise SimyardError("the body is not valid JSON text, or is nested too deeply") from None
    if not isinstance(body, dict):
        raise SimyardError("the body must be a JSON object")
    return body


Body = Annotated[dict[str, Any], Depends(_json_body)]


def app_of(page: str, routers: list[APIRouter], status_of: Callable[[SimyardError], int]) -> FastAPI:
    app = FastAPI(title=f"Simyard {page}", docs_url=None, redoc_url=None)  # those pages load scripts from the network
    for router in routers:
        app.include_router(router, prefix="/api")

    @app.get("/", include_in_schema=False)
    def home() -> FileResponse:
        return FileResponse(STATIC / f"{page}.html")

    app.mount("/", StaticFiles(directory=STATIC))

    @app.exception_handler(SimyardError)
    def refused(_: Request, error: SimyardError) -> JSONResponse:
        return JSONResponse({"error": str(error)}, status_of(error))

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"error": f"{error.errors()[0]['loc'][-1]}: {error.errors()[0]['msg']}"}, 400)

    @app.exception_handler(HTTPException)
    def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": f"{error.detail}; /openapi.json lists the routes"}, error.status_code)

    return app
