# The figures of docs/robot/learned.md: simyard eval examples/robot/learned/evaluation.yaml --workers 2
name: The learned policy on libero_object
agents:
  learned: {policy: learned}
  blind: {policy: learned, blind: true}
tasks:
  - {suite: libero_object, seeds: 10, agents: [learned], perturb: [layout]}
  - {suite: libero_object, name: grey pictures, seeds: 10, agents: [blind], settings: {fast_camera: true}, perturb: [layout]}
  - suite: libero_object
    name: fast camera
    seeds: 10
    agents: [learned]
    settings: {fast_camera: true}
  - suite: libero_object
    name: seven axes
    seeds: 2
    agents: [learned]
    settings: {fast_camera: true}
    perturb: [layout:1, layout:3, layout:5, camera:1, camera:3, camera:5, robot:1, robot:3, robot:5, language:1, language:3, language:5,
      light:1, light:3, light:5, background:1, background:3, background:5, noise:1, noise:3, noise:5]
