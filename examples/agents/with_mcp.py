"""An MCP client starts `simyard mcp`, and looks around the flat."""

import asyncio
import sys

from mcp import Client, StdioServerParameters


async def main() -> None:
    async with Client(StdioServerParameters(command=sys.executable, args=["-m", "simyard", "mcp"])) as client:
        await client.call_tool("twin_start", {"goal": "sofa"})
        text, image = (await client.call_tool("twin_move", {"move": "turn left 135 degrees"})).content
        print(text.text, image.mime_type)


asyncio.run(main())
