# Free text with a vision model on an Ollama server. Every key here is also one of SD-AgentFoundry-3D's.
simulation:
  duration: 40
  sim_dt: 0.1
  decision_interval: 1.0
  seed: 0
scene:
  exclude_prims: []
  uv_set: auto
  load_textures: true
agents:
  start_x: 7.4
  start_y: 2.6
  start_yaw: 45
  eye_height: 1.6
  pitch_min: -80
  pitch_max: 80
  max_translation: 1.0
  max_turn: 90
  max_pitch_change: 30
  wall_clearance: 0.25
  memory_size: 5
camera: {width: 512, height: 384, fov: 60, near: 0.05, far: 100}
task:
  prompt: Find the red sofa and get close to it.
vlm:
  backend: ollama
  model: qwen3-vl
  base_url: http://localhost:11434
  temperature: 0.2
  max_tokens: 300
  repeat_penalty: 1.1
  repeat_last_n: 128
  min_p: 0.05
  think: false
interpreter:
  on_unparsed: hold
  default_step: 0.5
  default_turn: 30
  default_pitch: 15
  diagonal_bearing: 45
visualization:
  show_window: true
  inset: bottom_right
  overview_opacity: 0.3
  save_frames: true
  show_agent_marker: true
  follow_agent: false
  output_dir: runs
