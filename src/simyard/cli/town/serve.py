"""The `simyard town serve` command."""

from dataclasses import replace
from typing import TYPE_CHECKING

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.options.server import AllowedHosts, Host, OpensBrowser, Port
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, tell, warn
from simyard.cli.town import options

if TYPE_CHECKING:
    from simyard.town import MindSettings
    from simyard.town.play.embedded_mind import EmbeddedMind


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
        file = config.database or str(options.DEFAULT_DATABASE)
        with prints_to_stderr():
            mind, embedded = _first_mind(config.mind, flags)
            town = open_town(config.model_copy(update={"database": file, "mind": mind}), warn)
        with town, serving.listen(host, port) as listener:
            live = LiveTown(town, tell, embedded)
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


def _first_mind(mind: "MindSettings", flags: options.TownFlags) -> "tuple[MindSettings, EmbeddedMind | None]":
    """Gives the mind that the game begins with, and for an offline one, the model that a player may start."""
    from simyard.models import Model
    from simyard.models.errors import FetchFailed
    from simyard.town.play.embedded_mind import EmbeddedMind

    if not mind.model:
        return mind, EmbeddedMind(replace(flags, provider="embedded", base_url=None).config().mind)
    if mind.model.backend == "embedded":
        try:
            Model(mind.model).prepare()
        except FetchFailed as error:
            warn(f"the town begins offline, and its page can try again: {error}")
            return mind.model_copy(update={"model": None}), EmbeddedMind(mind, str(error))
    return mind, None
