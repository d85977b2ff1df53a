suite: ask
task: 1
residents: 3
max_steps: null
may_ask: true
camera:
  width: 64
  height: 48
  fov: 60.0
  near: 0.05
  far: 1000.0
  ambient_occlusion: true
  sky: true
  min_depth: 0.0
  max_depth: null
baseline: null
model:
  backend: scripted
  model: ""
  embedding_model: ""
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
  replies:
  - turn left 90 degrees
  - ask about the book
  - give up
blind: false
seed: 0
frames: true
output_dir: runs
