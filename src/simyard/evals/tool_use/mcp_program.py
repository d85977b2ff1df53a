"""Runs an outside program, and serves it a trial's tools over MCP's streamable HTTP."""

import asyncio
import base64
import json
import os
import re
import secrets
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import uvicorn
from mcp import types
from mcp.server.lowlevel import Server

from simyard.evals.tool_use.program_output import OUTPUT_FILE, ProgramOutput
from simyard.evals.tool_use.trial import Answer, ToolTrial
from simyard.models.errors import AgentCrashed, ModelError
from simyard.version import __version__

URL_VARIABLE = "SIMYARD_MCP_URL"
OUTAGE_STATUS = 75  # EX_TEMPFAIL: the program says that its model's server failed
LEAVING_S = 2  # for a program to end by itself, once its trial is over
READ_TASK = types.Tool(
    name="read_task",
    description="Get your task and your first view. It costs no call.",
    input_schema={"type": "object", "properties": {}},
)


def drive(trial: ToolTrial) -> None:
    """Runs the job's command in an empty folder, until it ends or the trial is over."""
    with tempfile.TemporaryDirectory(prefix="simyard-mcp-") as folder, socket.create_server(("127.0.0.1", 0)) as port:
        port.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        asyncio.run(_serve_and_run(trial, port, Path(folder)))


async def _serve_and_run(trial: ToolTrial, port: socket.socket, folder: Path) -> None:
    path = f"/{secrets.token_urlsafe(24)}/mcp"  # so that no other program on the machine can call
    over = asyncio.Event()
    app = _server(trial, over).streamable_http_app(streamable_http_path=path, json_response=True, stateless_http=True)
    http = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="critical", timeout_graceful_shutdown=1))
    serving = asyncio.create_task(http.serve([port]))
    try:
        await _run_program(trial, f"http://127.0.0.1:{port.getsockname()[1]}{path}", folder, over)
    finally:
        http.should_exit = True
        await serving


def _server(trial: ToolTrial, over: asyncio.Event) -> Server[object]:
    specs = [tool.spec for tool in trial.tools.values()]
    tools = [types.Tool(name=spec.name, description=spec.description, input_schema=spec.parameters) for spec in specs]

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[READ_TASK, *tools])

    async def call_tool(context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name == READ_TASK.name:
            return _as_result(Answer(trial.briefing))
        answer = trial.call(params.name, params.arguments or {})
        if trial.is_over:
            over.set()
        return _as_result(answer)

    told = trial.briefing.text
    return Server("simyard", version=__version__, instructions=told, on_list_tools=list_tools, on_call_tool=call_tool)


def _as_result(answer: Answer) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=answer.result.text)]
    for png in answer.result.pngs:
        content.append(types.ImageContent(data=base64.b64encode(png).decode(), mime_type="image/png"))
    return types.CallToolResult(content=content, is_error=answer.is_error)


async def _run_program(trial: ToolTrial, url: str, folder: Path, over: asyncio.Event) -> None:
    config = folder / "mcp.json"
    config.write_text(json.dumps({"mcpServers": {"simyard": {"type": "http", "url": url}}}))
    values = {"url": url, "config": str(config), "task": trial.briefing.text}
    command = [re.sub(r"\{(url|config|task)\}", lambda found: values[found[1]], word) for word in trial.job.command]
    with tempfile.TemporaryFile() as file:
        try:
            program = await asyncio.create_subprocess_exec(
                *command,
                cwd=folder,
                env=os.environ | {URL_VARIABLE: url},
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
        except OSError as error:
            raise ModelError(f"cannot start {command[0]}: {error.strerror}") from None
        output = ProgramOutput(file, trial.recorder)
        copying = asyncio.create_task(output.keep_copying())
        await _wait_for(program, over)
        copying.cancel()
        output.save()
        last_words = output.last_words()
    if program.returncode and not trial.is_over:
        message = f"the program ended with status {program.returncode}"
        if last_words:
            message += f": {last_words} (the record's {OUTPUT_FILE} has more)"
        raise (ModelError if program.returncode == OUTAGE_STATUS else AgentCrashed)(message)


async def _wait_for(program: asyncio.subprocess.Process, over: asyncio.Event) -> None:
    """Waits for the program to end. One that stays after its trial is killed, with those that it started."""
    ending = asyncio.create_task(program.wait())
    await asyncio.wait([ending, asyncio.create_task(over.wait())], return_when=asyncio.FIRST_COMPLETED)
    await asyncio.wait([ending], timeout=LEAVING_S)
    if not ending.done():
        with suppress(psutil.NoSuchProcess):
            main = psutil.Process(program.pid)
            for process in (main, *main.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
    await ending
