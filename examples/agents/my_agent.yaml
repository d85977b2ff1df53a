# simyard eval examples/agents/my_agent.yaml
agents:
  floor: {baseline: floor}
  seek_red: {python: "my_agent.py:seek_red"}
  seek_red_blind: {python: "my_agent.py:seek_red", blind: true}
  hover: {policy: "my_agent.py:Hover"}
tasks:
  - world: twin
    name: sofa
    seeds: 4
    agents: [floor, seek_red, seek_red_blind]
    settings:
      task: {goal: {reach: sofa}}
      simulation: {duration: 20}
  - {suite: libero_goal, tasks: [0], seeds: 1, agents: [hover], settings: {max_steps: 40}}
