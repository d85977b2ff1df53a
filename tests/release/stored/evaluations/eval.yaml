agents:
  floor: {baseline: random}
  ceiling: {baseline: oracle}
seeds: 1
tasks:
  - {suite: town_errands, tasks: 2}
  - {suite: libero_goal, tasks: 1, settings: {mock_environment: true, max_steps: 40}}
