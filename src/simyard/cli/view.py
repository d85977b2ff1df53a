"""simyard view"""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.options.server import AllowedHosts, Host, OpensBrowser, Port
from simyard.cli.options.viewer import MovedScene
from simyard.cli.output import AsJson, plain_errors, show
from simyard.cli.robot.options import Assets


def view(
    runs: Annotated[Path, typer.Argument(help="A folder of runs, or one run.")] = Path("runs"),
    port: Port = 8765,
    host: Host = "127.0.0.1",
    allow_host: AllowedHosts = None,
    browser: OpensBrowser = True,
    scene: MovedScene = None,
    assets: Assets = None,
    as_json: AsJson = False,
) -> None:
    """List runs in the browser, and replay them. Runs that are still going are followed."""
    with plain_errors(as_json):
        from simyard.viewer.catalog import Catalog
        from simyard.web import serving
        from simyard.web.guards import Guard
        from simyard.web.twin.plan import run_plan_routes
        from simyard.web.viewer_api import REQUESTS_PER_SECOND, viewer_app
        from simyard.worlds import Locations

        token, catalog = serving.token_for(host, allow_host or ()), Catalog(runs)
        locations = Locations(scene, assets)
        pages = viewer_app(catalog, locations, run_plan_routes(catalog, locations))
        app = Guard(pages, token, allow_host or (), REQUESTS_PER_SECOND)
        with serving.listen(host, port) as listener:
            url = serving.address(listener)
            show({"url": url, "folder": str(catalog.root)}, [f"The runs are at {url}. Ctrl+C stops it."], as_json)
            if browser and not as_json and not token:
                serving.open_browser(url)
            serving.serve(app, listener)
