scenario: hamlet.yaml
residents: null
hours: 2.0
seed: 0
mind:
  provider: offline
  model: ''
  base_url: null
  timeout_s: 120.0
  max_requests: null
  context_size: 4096
  embedding_model: ''
  max_embed_requests: 500
  live_embeddings: null
  plans: true
  retrieval: true
  reflections: true
  chat: null
