"""The worlds as an MCP server, on standard input and output."""

import inspect
from collections.abc import Callable, Iterable, Mapping

from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from simyard.errors import SimyardError
from simyard.tools.toolsets import open_tools
from simyard.version import __version__
from simyard.worlds.tools import ToolResult


def serve(worlds: Iterable[str] | None, configs: Mapping[str, object], output_dir: str) -> None:
    server = MCPServer("simyard", version=__version__, log_level="WARNING")
    with open_tools(worlds, configs, output_dir, _as_content) as tools:
        for tool in tools:
            server.add_tool(tool, description=inspect.getdoc(tool), structured_output=False)
        server.run()


def _as_content(call: Callable[[], ToolResult]) -> list[str | Image]:
    try:
        result = call()
    except SimyardError as error:
        raise ToolError(str(error)) from None
    return [result.text, *(Image(data=png, format="png") for png in result.pngs)]
