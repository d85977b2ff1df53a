# The ISS module Kibo (JAXA, jaxa/int-ball2_simulator, Apache-2.0), converted to USD with Z up.
# The scene is not part of Simyard:
#   simyard twin run -c examples/twin/kibo.yaml --scene path/to/kibo.usdc
scene:
  usd_path: ../../../shared/data/twin/kibo/kibo.usdc
agents:
  movement: fly
  start_x: 0.0
  start_y: -2.0
  start_z: -1.0       # the feet; the floor is near -1.09
  start_yaw: 30       # facing a wall, so the agent has to look for its target
  eye_height: 1.5
task:
  prompt: Find the red disc over the airlock and get close to it.
  look_for: red circle
  goal:
    reach: [0.07, -9.04, 0.92]   # the module's prims are named after materials, so the goal is a point
    within_m: 1.5
simulation:
  duration: 25
