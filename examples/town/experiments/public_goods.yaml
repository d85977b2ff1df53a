# A public-goods game: what members put into a fund is multiplied and shared. Do they give more when it pays more?
#   simyard town experiment examples/town/experiments/public_goods.yaml
name: A public-goods game
residents: 24
seeds: 6
arms:
  low return: []
  high return: []
groups:
  - id: fund
    rounds: 5
    values: {endowment: 20, multiplier: 1.6}
    by_arm:
      high return: {values: {multiplier: 3}}
    instructions: >-
      You play {rounds} rounds for real money, in a group of {size} strangers. In each round, each of you gets
      {endowment} dollars and may put some of them into a fund. The fund is multiplied by {multiplier}, and shared
      equally among all of you. You keep what you do not put in.
    roles:
      - id: member
        count: 4
        payoff: group.endowment - group.give + group.multiplier * group.total / group.size
        feedback: You earned {answer} dollars.
    steps:
      - id: give
        ask: How many dollars do you put into the fund?
        scale: [0, 20]
        step: 2
        seen_by: nobody
        shown_as: "{who} put in {answer} dollars."
        # A stand-in for a model: start by one's own lights, and then give a little less than the others did.
        rule: >-
          6 * group.multiplier * me.leaning('trust') + 2 if group.round == 1
          else 0.8 * (group.total - group.give) / (group.size - 1)
      - id: total
        result: group.sum('give')
        shown_as: The group put in {answer} dollars in all.
