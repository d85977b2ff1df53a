"""Runs whole episodes through the SimEnv tool. By default the policy is `skills`, a privileged stand-in."""

import argparse
import asyncio
import random

from strands import Agent

from simyard.tools import SimEnv, gr00t_inference

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--max-episodes", type=int, default=10)
parser.add_argument("--suite", default="libero_10")
parser.add_argument("--task", help="an instruction of the suite; by default, one at random")
parser.add_argument("--checkpoint", help="start a GR00T server with this checkpoint, and use it as the policy")
parser.add_argument("--no-video", action="store_true")
options = parser.parse_args()

sim = SimEnv(tool_name="my_sim", task_suite=options.suite, data_config="libero")
# Direct tool calls ask no model. To let one drive, pass `model=` and call `agent("Run the task ...")`.
agent = Agent(tools=[sim, gr00t_inference], record_direct_tool_call=False)
asyncio.run(sim.sim_env.initialize())
try:
    if options.checkpoint:
        data_config = "examples.Libero.custom_data_config:LiberoDataConfig"
        print(
            agent.tool.gr00t_inference(
                action="start", checkpoint_path=options.checkpoint, port=8000, data_config=data_config
            )
        )
    result = agent.tool.my_sim(
        action="execute",
        instruction=options.task or random.choice(sim.sim_env.available_tasks),
        policy_provider="groot" if options.checkpoint else "skills",
        max_episodes=options.max_episodes,
        record_video=not options.no_video,
    )
    print(result["content"][0]["text"])
finally:
    sim.cleanup()
    if options.checkpoint:
        agent.tool.gr00t_inference(action="stop", port=8000)
raise SystemExit(result["status"] != "success")
