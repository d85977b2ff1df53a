# The dictator game: one player divides a sum, and the other has no say. Does it matter who the other is?
#   simyard town experiment examples/town/experiments/dictator.yaml
name: The dictator game
residents: 24
seeds: 6
arms:
  control: []
  recipient in need: []
groups:
  - id: dictator
    values: {pot: 100, other: a stranger}
    by_arm:
      recipient in need: {values: {other: a stranger who has just lost their job}}
    instructions: You take part in a game for real money. Nobody learns who you are.
    roles:
      - id: giver
        brief: You get {pot} dollars to divide between yourself and {other}, who gets nothing else and has no say.
        payoff: group.pot - group.gift
      - id: recipient
        payoff: group.gift
    steps:
      - id: gift
        role: giver
        ask: How many of the {pot} dollars do you give away?
        scale: [0, 100]
        step: 10
        # A stand-in for a model. It is the same in both arms, so offline they do not differ.
        rule: 50 * me.leaning('generosity')
