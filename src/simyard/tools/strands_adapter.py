"""The worlds as tools for a Strands agent."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import strands

from simyard.errors import SimyardError
from simyard.evals.tool_use.strands_agent import strands_content
from simyard.tools.toolsets import open_tools
from simyard.worlds.tools import ToolResult


@contextmanager
def strands_tools(
    worlds: Sequence[str] | None = None,
    *,
    twin_config: Any = None,
    scenario: Any = None,
    robot_config: Any = None,
    output_dir: str = "runs",
) -> Iterator[list[Any]]:
    """Gives the list for `Agent(tools=...)`, by default of every world. Leaving the block ends their runs."""
    configs = {"twin": twin_config, "town": scenario, "robot": robot_config}
    with open_tools(worlds, configs, output_dir, _as_result) as tools:
        yield [strands.tool(tool) for tool in tools]


def _as_result(call: Callable[[], ToolResult]) -> dict[str, object]:
    try:
        result = call()
    except SimyardError as error:
        return {"status": "error", "content": [{"text": f"Error: {error}"}]}
    return {"status": "success", "content": strands_content(result)}
