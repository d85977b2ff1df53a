# The four suites and the seven axes, with a report: simyard eval examples/robot/learned/evaluation.yaml --workers 2
name: The learned policy on LIBERO
agents:
  learned: {policy: learned}
seeds: 10
tasks:
  - suite: libero_spatial
  - suite: libero_object
  - suite: libero_goal
  - suite: libero_10
  - suite: libero_goal
    name: seven axes
    seeds: 2
    settings: {fast_camera: true}
    perturb: [layout, camera, robot, language, light, background, noise]
