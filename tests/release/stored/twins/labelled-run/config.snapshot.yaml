version: 1
simulation:
  duration: 24
  sim_dt: 0.1
  decision_interval: 1.0
  seed: 0
  time_model: fixed
scene:
  usd_path: builtin:building:0
  exclude_prims: []
  labels: /tmp/stored/labels.yaml
  up_axis: null
  scale: null
  uv_set: auto
  load_textures: true
  variants: {}
  max_triangles: 10000000
  max_instances: 1000000
agents:
  start: null
  start_x: -1.296
  start_y: -4.347
  start_z: 0.0
  start_yaw: 0.0
  start_pitch: 0.0
  eye_height: 1.6
  pitch_min: -80.0
  pitch_max: 80.0
  max_translation: 1.0
  max_turn: 180.0
  max_pitch_change: 45.0
  wall_clearance: 0.25
  step_height: 0.3
  memory_size: 5
  memory_notes: 10
  memory_frames: 0
  memory_map: false
  movement: walk
  action_mode: text
  choice_by: looking
  perception: auto
  other_things: null
  sensors: []
  blind: false
  baseline: random
  earshot_m: 5.0
  team: []
camera:
  width: 64
  height: 48
  fov: 60.0
  near: 0.05
  far: 1000.0
task:
  prompt: Find the fuse box and get close to it.
  goal:
    reach: fuse box
    see: null
    visit: null
    within_m: 0.3
    min_view_share: 0.005
    markers: false
    needs_done: false
  question: null
  look_for: null
  episode: null
  episode_kind: reach
  stop_on_success: true
  secret: false
vlm:
  backend: transformers
  model: HuggingFaceTB/SmolVLM-256M-Instruct
  embedding_model: ''
  base_url: null
  api_key_env: null
  temperature: null
  max_tokens: 512
  context_size: null
  precision: auto
  repeat_penalty: null
  repeat_last_n: null
  min_p: null
  think: null
  omit: []
  extra_body: {}
  answer_in_thinking: false
  timeout_s: 300.0
  retries: 2
  concurrency: 4
  max_requests: null
  max_total_tokens: null
  check_vision: true
  replies: []
interpreter:
  on_unparsed: hold
  default_step: 0.5
  default_turn: 30.0
  default_pitch: 15.0
  diagonal_bearing: 45.0
  point_unit: pixels
visualization:
  output_dir: random
  save_frames: false
  show_window: false
  inset: bottom_right
  overview_opacity: 0.3
  show_agent_marker: true
  follow_agent: false
