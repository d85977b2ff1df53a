"""simyard robot check"""

from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, tell
from simyard.cli.robot.report import announce
from simyard.cli.robot.run_options import RunOptions
from simyard.errors import require_extra
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.robot.check.probes import Probe
    from simyard.robot.check.result import CheckResult


@with_flag_groups
def check(
    options: RunOptions,
    max_episodes: Annotated[int, typer.Option(min=1, metavar="N", help="The most episodes that it may run.")] = 60,
    as_json: AsJson = False,
) -> None:
    """Find a wrong convention between a policy and the benchmark, and name the setting that cures it."""
    with plain_errors(as_json), prints_to_stderr():
        require_extra("robot")
        from simyard.robot.check import runner
        from simyard.robot.config import load_config

        config = load_config(options.config, options.overrides())
        announce(config)
        result = runner.check(config, max_episodes=max_episodes, on_probe=_narrate)
    show({"ok": True} | result.model_dump(mode="json"), _lines(result), as_json)


def _narrate(probe: "Probe") -> None:
    from simyard.robot.specs.conventions import as_flags

    ending = "success" if probe.succeeded else f"progress {probe.progress:.2f}"
    ending += f" after {counted(probe.steps, 'step')}" + (f": {probe.message}" if probe.message else "")
    tell(f"episode {probe.episode}, start {probe.start}, {as_flags(probe.changes) or 'as given'}: {ending}")


def _lines(result: "CheckResult") -> list[str]:
    lines = [result.message]
    for finding in result.findings:
        lines.append(f"{finding.convention}: {finding.setting}")
        lines.append(f"  With it: {finding.with_setting.in_words}")
        lines.append(f"  Without: {finding.without_setting.in_words}")
        lines.append(f"  It won {counted(finding.wins, 'pair')} and lost {finding.losses} (p = {finding.p_value:.2g})")
        if finding.sign:
            lines.append(f"  A sign of it: {finding.sign}")
    lines.append(f"{result.policy}, as given: {result.as_given.in_words}")
    lines.append(f"Record: {result.run_dir} ({counted(result.episodes, 'episode')}, {counted(result.steps, 'step')})")
    return lines
