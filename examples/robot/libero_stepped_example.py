"""Runs a task a few steps at a time through SteppedSimEnv, with the `skills` policy, a privileged stand-in.

With --ollama, that model looks at the cameras and chooses each instruction. Otherwise a script, which is a stand-in
for the agent, gives the task's clauses in turn.
"""

import argparse
import asyncio
import random

from strands import Agent

from simyard.tools import SteppedSimEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--max-episodes", type=int, default=1, help="how many attempts are allowed")
parser.add_argument("--suite", default="libero_object")
parser.add_argument("--task", help="an instruction of the suite; by default, one at random")
parser.add_argument("--ollama", metavar="MODEL", help="a vision model that can call tools, such as qwen3-vl")
parser.add_argument("--no-video", action="store_true")
options = parser.parse_args()

sim = SteppedSimEnv(tool_name="my_sim", task_suite=options.suite, steps_per_call=250, policy="skills")
asyncio.run(sim.sim_env.initialize())
task = options.task or random.choice(sim.sim_env.available_tasks)
if options.ollama:
    from strands.models.ollama import OllamaModel

    agent = Agent(model=OllamaModel(None, model_id=options.ollama), tools=[sim])
    agent(
        f"Reset the episode with task_name '{task}', then do that task one short instruction at a time. Look at the "
        f"pictures after each, and give it again if it did not work. You may use {options.max_episodes} episodes."
    )
else:
    print("The instructions come from a script (stand-in).")
    agent = Agent(tools=[sim], record_direct_tool_call=False)
    for _ in range(options.max_episodes):
        state = agent.tool.my_sim(action="reset_episode", task_name=task, record_video=not options.no_video)
        for instruction in task.replace(" and place", "|place").replace(" and put", "|put").split("|"):
            if state["status"] == "success" and "episode_done" not in state["content"][0]["text"]:
                state = agent.tool.my_sim(action="execute_steps", instruction=instruction)
        if state["status"] == "error" or "Episode Reward: 1" in state["content"][0]["text"]:
            break
    if state["status"] == "error":
        raise SystemExit(state["content"][0]["text"])
print(agent.tool.my_sim(action="get_state")["content"][0]["text"])
asyncio.run(sim.cleanup())
