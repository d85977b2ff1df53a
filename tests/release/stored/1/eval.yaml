version: 1
agents:
  floor: {baseline: floor}
  ceiling: {baseline: ceiling}
seeds: 1
tasks:
  - {suite: town_recall, tasks: 1}
