version: 1
suite: libero_object
task: '7'
preset: openpi
instruction: null
policy: learned
policy_options: {}
checkpoint_label: null
episodes: 1
first_init_state: 0
fresh_starts: false
seed: 7
max_steps: 20
action_horizon: null
planner: null
faults:
- kind: push
  item: null
  distance_m: 0.09
  step: 5
perturb: []
blind: false
video: false
fast_camera: true
cameras:
- agentview
- robot0_eye_in_hand
image_size: null
depth: false
masks: false
calibration: false
action_space: delta_pose
latency: 0.0
envs: 1
batch_size: null
mock_environment: false
assets: null
output_dir: r
