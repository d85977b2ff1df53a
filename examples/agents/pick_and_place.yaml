# simyard eval examples/agents/pick_and_place.yaml
agents:
  pick_and_place: {python: "pick_and_place.py:agent", tools: true}
  grey_pictures: {python: "pick_and_place.py:agent", tools: true, blind: true}
tasks:
  - suite: libero_goal
    tasks: [1, 2, 4, 6, 8, 9] # those that are one pick and one place
    seeds: [10, 11, 12, 13, 14, 15, 16, 17] # the agent and the tools were tuned on 0 to 4
    settings: {fast_camera: true, image_size: 512, cameras: [front]}
