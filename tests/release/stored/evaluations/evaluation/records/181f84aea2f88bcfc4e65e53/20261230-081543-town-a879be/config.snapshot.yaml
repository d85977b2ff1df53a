version: 1
scenario: null
residents: null
hours: 1.0
seed: 0
database: null
output_dir: /tmp/stored/evaluation/records/181f84aea2f88bcfc4e65e53
mind:
  model: null
  max_embed_requests: null
  live_embeddings: true
  plans: false
  retrieval: true
  reflections: false
  reranker: null
  prompts: {}
plugins: []
