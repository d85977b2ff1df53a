import asyncio
import base64
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image
from strands import Agent
from support.command_line import SIMYARD, simyard_json
from support.robot import needs_gl
from support.scripted_caller import ScriptedCaller

from simyard.tools import strands_tools

EXAMPLES = Path(__file__).parents[2] / "examples" / "agents"


@needs_gl
@pytest.mark.slow
def test_the_real_mcp_client_plays_all_three_worlds_and_gets_images():
    async def play():
        server = StdioServerParameters(command=SIMYARD[0], args=[*SIMYARD[1:], "mcp"], env=dict(os.environ))
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert tools["twin_move"].input_schema["required"] == ["move"] and len(tools) == 26
            calls = [
                ("twin_move", {"move": "stay"}),
                ("twin_start", {"goal": "sofa"}),
                ("twin_move", {"move": "turn left 90 degrees"}),
                ("robot_start", {"suite": "libero_goal", "task": 7}),
                ("robot_move", {"action": [0, 0, 1]}),
                ("robot_move", {"action": [0, 0, 0.2, 0, 0, 0, -1]}),
                ("robot_instruct", {"instruction": "turn on the stove"}),
                ("town_start", {}),
                ("town_assign", {"resident": "Samir", "text": "Bring a coffee to Elena"}),
                ("town_wait", {"minutes": 60}),
            ]
            return [await client.call_tool(*call) for call in calls]

    results = asyncio.run(play())
    texts = [result.content[0].text for result in results]
    assert [number for number, result in enumerate(results) if result.is_error] == [0, 4], texts
    assert "twin_start first" in texts[0] and "heading 135" in texts[2]
    assert "over: success" in texts[6] and "stand-in" in texts[6] and ": completed" in texts[9]
    sizes = [Image.open(io.BytesIO(base64.b64decode(results[n].content[1].data))).size for n in (2, 6)]
    assert sizes == [(512, 384), (512, 256)]
    assert [simyard_json("verify", run)["ok"] for run in Path("runs").iterdir()] == [True] * 3


def test_a_strands_agents_loop_gets_pictures_and_errors():
    model = ScriptedCaller(
        {"tool": "twin_start", "goal": "unicorn"},
        {"tool": "twin_start", "episode": 1},
        {"tool": "town_start"},
        {"tool": "town_chat", "resident": "Tove", "text": "Any news?"},
    )
    with strands_tools(["twin", "town"]) as tools:
        Agent(model=model, tools=tools, callback_handler=None)("Go.")
    refused, walk, _, chat = model.results
    assert refused["status"] == "error" and "unicorn" in refused["content"][0]["text"]
    assert walk["content"][1]["image"]["source"]["bytes"].startswith(b"\x89PNG")
    assert "otter" in chat["content"][0]["text"]


@needs_gl
@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (
            "python",
            [
                "colour, collisions): 4 of 4",
                "blind, with pose (exact), collisions): 0 of 4",
                "hover (stand-in)): 0 of 1",
            ],
        ),
        ("gymnasium", ["(384, 512, 3)", "(256, 256, 3)"]),
        ("pettingzoo", ["Ann: Follow me", "earned 1.0"]),
        ("strands", ["heading 180", "over: success", ": completed"]),
        ("mcp", ["heading 180", "image/png"]),
    ],
)
@pytest.mark.slow
def test_the_examples_run(example, expected):
    done = subprocess.run([sys.executable, EXAMPLES / f"with_{example}.py"], capture_output=True, text=True)
    assert all(words in done.stdout for words in expected), done.stdout + done.stderr
