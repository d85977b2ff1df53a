"""A Strands agent gets tools for every world. Here they are called directly, so no model is needed.

To let a model call them, make the agent with one, as in `Agent(model=OllamaModel(...), tools=tools)`, and ask it.
"""

from strands import Agent

from simyard.tools import strands_tools

with strands_tools() as tools:
    agent = Agent(tools=tools)
    call = agent.tool
    for result in (
        call.twin_start(goal="sofa"),
        call.twin_move(move="turn left 135 degrees"),
        call.robot_start(suite="libero_goal", task=7),
        call.robot_instruct(instruction="turn on the stove"),
        call.town_start(),
        call.town_assign(resident="Samir", text="Bring a coffee to Elena"),
        call.town_wait(minutes=30),
    ):
        print(result["content"][0]["text"])
