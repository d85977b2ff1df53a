"""The `simyard town serve` command."""

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.options.server import AllowedHosts, Host, OpensBrowser, Port
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, tell, warn
from simyard.cli.town import options


@with_flag_groups
def serve(
    flags: options.TownFlags,
    port: Port = 8766,
    host: Host = "127.0.0.1",
    allow_host: AllowedHosts = None,
    browser: OpensBrowser = True,
    as_json: AsJson = False,
) -> None:
    """Play a town in the browser. It is saved in data/town.sqlite3, unless you name a database."""
    with plain_errors(as_json):
        config = flags.config()
        from simyard.town.play.live import LiveTown
        from simyard.town.play.opening import open_town
        from simyard.web import serving
        from simyard.web.guards import Guard
        from simyard.web.town.api import town_app

        token = serving.token_for(host, allow_host or ())
        mind = config.mind
        file = config.database or str(options.DEFAULT_DATABASE)
        with prints_to_stderr():
            town = open_town(config.model_copy(update={"database": file}), warn)
        with town, serving.listen(host, port) as listener:
            live = LiveTown(town, tell)
            app = Guard(town_app(live), token, allow_host or ())
            url = serving.address(listener)
            verb = "resumes" if town.is_resumed else "begins"
            line = f"{town.setting.scenario.name} {verb} at {url}, thinking with {mind.label}. Ctrl+C stops it."
            result = {"url": url, "database": str(town.store.path), "mind": mind.label, "stand_in": mind.stand_in}
            show(result, [line], as_json)
            if browser and not as_json and not token:
                serving.open_browser(url)
            with prints_to_stderr():
                live.start()
                serving.serve(app, listener, live.stopping.set)
                live.stop()
            options.warn_of_fallbacks(town)
    tell(f"Saved in {file}")
