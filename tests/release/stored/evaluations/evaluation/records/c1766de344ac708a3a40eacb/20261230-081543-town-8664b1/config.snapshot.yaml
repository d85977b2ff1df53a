version: 1
scenario: null
residents: null
hours: 1.0
seed: 0
database: null
output_dir: /tmp/stored/evaluation/records/c1766de344ac708a3a40eacb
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
