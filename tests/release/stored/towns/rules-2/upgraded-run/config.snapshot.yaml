version: 1
scenario: null
residents: null
hours: 3.0
seed: 0
database: town1.sqlite3
output_dir: r2/upgraded-run
mind:
  model: null
  max_embed_requests: null
  live_embeddings: true
  plans: true
  retrieval: true
  reflections: true
  reranker: null
  prompts: {}
plugins: []
