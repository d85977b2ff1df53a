"""simyard mcp"""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.output import plain_errors
from simyard.cli.robot.options import PolicyOptions, policy_options
from simyard.cli.town.options import ScenarioFile
from simyard.errors import require_extra


def mcp(
    world: Annotated[list[str] | None, typer.Option(help="A world's name. Repeatable. Default: all.")] = None,
    config: Annotated[Path | None, typer.Option("--config", "-c", help="A twin config file.")] = None,
    scene: Annotated[str | None, typer.Option("--scene", "--usd", metavar="PATH", help="The twin's scene.")] = None,
    scenario: ScenarioFile = None,
    robot_config: Annotated[Path | None, typer.Option(metavar="FILE", help="A robot config file.")] = None,
    policy: Annotated[str | None, typer.Option(metavar="NAME", help="The policy behind robot_instruct.")] = None,
    option: PolicyOptions = None,
    output_dir: Annotated[str, typer.Option(metavar="DIR", help="Where runs are recorded.")] = "runs",
) -> None:
    """Serve the worlds as MCP tools, on standard input and output."""
    with plain_errors(as_json=False):
        require_extra("mcp")
        from simyard import town, twin
        from simyard.robot.config import load_config
        from simyard.tools.mcp_server import serve

        flags = {"policy": policy, "policy_options": policy_options(option)}
        configs = {
            "robot": load_config(robot_config, flags) if robot_config or policy or option else None,
            "twin": twin.load_config(config, {"scene.usd_path": scene}) if config or scene else None,
            "town": town.load_scenario(scenario) if scenario else None,
        }
        serve([name.lower() for name in world] if world else None, configs, output_dir)
