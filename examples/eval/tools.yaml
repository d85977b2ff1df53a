# Three kinds of agent that call tools, in three worlds. The first two follow a script, so they are stand-ins.
# The third needs `ollama pull qwen3-vl`; without it, its trials are errors.
agents:
  strands: {strands: tool_agents/strands_agent.py:make_agent, stand_in: true}
  mcp: {mcp: tool_agents/mcp_program.py, stand_in: true}
  served:
    model: {backend: ollama, model: qwen3-vl, max_tokens: 2048}
    tools: {max_calls: 20}
seeds: 1
tasks:
  - {world: twin, name: sofa, settings: {task: {goal: {see: sofa}}}}
  - {suite: libero_goal, tasks: [7], settings: {fast_camera: true}}
  - {suite: town_errands, tasks: [2]}
