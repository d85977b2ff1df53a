# The dictator game, against the first moves of real players. docs/town/humans.md says where dictator.csv is from.
#   simyard town experiment dictator.yaml --provider embedded
name: The dictator game, against people
residents: 40
groups:
  - id: dictator
    instructions: You take part in a game for real money. Nobody learns who you are.
    roles:
      - id: giver
        brief: You get 100 dollars to divide between yourself and a stranger, who has no say.
        payoff: 100 - group.gift
      - {id: recipient, payoff: group.gift}
    steps:
      - id: gift
        role: giver
        ask: How many of the 100 dollars do you give to the stranger?
        scale: [0, 100]
        step: 10
humans:
  - measure: dictator.gift
    file: dictator.csv
    column: move
    only: {Round: 1, Total: 100, Role: first}
    credit: Collected by Mei et al. (yutxie/ChatGPT-Behavioral, MIT licence).
