version: 1
scenario: null
residents: null
hours: 1.0
seed: 0
database: null
output_dir: /tmp/stored/evaluation/records/5fef5cd17fff39bb3b11422a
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
