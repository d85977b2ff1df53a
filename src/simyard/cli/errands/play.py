"""The `simyard errands play` command."""

from simyard.cli.errands.options import ErrandFlags, show_summary
from simyard.cli.options.groups import with_flag_groups
from simyard.cli.options.server import OpensBrowser, Port
from simyard.cli.output import AsJson, plain_errors, tell


@with_flag_groups
def play(flags: ErrandFlags, port: Port = 0, browser: OpensBrowser = True, as_json: AsJson = False) -> None:
    """Run an errand yourself, in the browser, with the actions that an agent has. It is recorded like any run."""
    with plain_errors(as_json):
        config = flags.config({})
        from simyard.web.errands import play as page

        summary = page.play(config, port, tell, opens=browser)
    show_summary(summary, page.PLAYER, as_json)
