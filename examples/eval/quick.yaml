# All three worlds, with stand-ins only: simyard eval examples/eval/quick.yaml --workers 2
agents:
  floor: {baseline: floor}
  ceiling: {baseline: ceiling}
  rules: {baseline: rules}
seeds: 2
tasks:
  - {suite: twin_reach, tasks: 6, agents: [floor, ceiling]}
  - {suite: twin_talk, tasks: 2, agents: [floor, ceiling]}
  - {suite: libero_object, tasks: 3, agents: [floor, ceiling]}
  - town_errands
  - town_recall
  - town_news
