# Twin, robot and town, with baselines and oracles only: simyard eval examples/eval/quick.yaml --workers 2
agents:
  floor: {baseline: random}
  ceiling: {baseline: oracle}
  rules: {baseline: rules}
seeds: 2
tasks:
  - {suite: twin_reach, tasks: 6, agents: [floor, ceiling]}
  - {suite: twin_talk, tasks: 2, agents: [floor, ceiling]}
  - {suite: libero_object, tasks: 3, agents: [floor, ceiling]}
  - town_errands
  - town_recall
  - town_news
