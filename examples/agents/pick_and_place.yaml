# simyard eval examples/agents/pick_and_place.yaml
agents:
  pick_and_place: {python: "pick_and_place.py:agent", tools: true}
  grey_pictures: {python: "pick_and_place.py:agent", tools: true, blind: true}
tasks:
  - suite: libero_goal
    tasks: [1, 2, 4, 6, 8, 9] # those that are one pick and one place
    seeds: [20, 21, 22, 23, 24, 25, 26, 27] # the agent and the tools were tuned on 0 to 4
    settings: {fast_camera: true, image_size: 512, cameras: [front]}
