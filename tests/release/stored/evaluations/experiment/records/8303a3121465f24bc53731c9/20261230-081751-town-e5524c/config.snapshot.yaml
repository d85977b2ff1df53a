version: 1
scenario: null
residents: null
hours: 2.0
seed: 0
database: null
output_dir: /tmp/stored/experiment/records/8303a3121465f24bc53731c9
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
