"""An MCP client for `simyard eval`, which starts it once for each trial. It is a stand-in that follows a script."""

import asyncio
import os

from fixed_calls import calls_among
from mcp import Client


async def main() -> None:
    async with Client(os.environ["SIMYARD_MCP_URL"]) as client:
        task, *pictures = (await client.call_tool("read_task")).content
        print(task.text, f"({len(pictures)} pictures)")
        offered = await client.list_tools()
        for name, arguments in calls_among([tool.name for tool in offered.tools]):
            await client.call_tool(name, arguments)


asyncio.run(main())
