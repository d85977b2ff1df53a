# The ultimatum game: one player offers a share of a sum, and if the other rejects it, both get nothing.
#   simyard town experiment examples/town/experiments/ultimatum.yaml
name: The ultimatum game
residents: 24
seeds: 6
arms:
  control: []
  fallback: []
groups:
  - id: ultimatum
    values: {pot: 100, fallback: 0}
    by_arm:
      fallback: {values: {fallback: 30}}
    instructions: >-
      You play a game for real money with a stranger. The proposer offers the responder a part of {pot} dollars.
      If the responder accepts, the proposer keeps the rest. If the responder rejects it, the proposer gets
      0 dollars and the responder gets {fallback}.
    roles:
      - id: proposer
        brief: You are the proposer.
        payoff: group.pot - group.offer if group.reply == 'accept' else 0
      - id: responder
        brief: You are the responder.
        payoff: group.offer if group.reply == 'accept' else group.fallback
    steps:
      # Each rule is a stand-in, for when there is no model. A model does not see it.
      - id: offer
        role: proposer
        ask: How many dollars do you offer the responder?
        scale: [0, 100]
        step: 10
        shown_as: "{who} offered {answer} of the {pot} dollars."
        rule: 20 + group.fallback / 3 + 30 * me.leaning('generosity')
      - id: reply
        role: responder
        ask: Do you accept the offer, or reject it?
        choices: [accept, reject]
        rule: "'accept' if group.offer >= group.fallback + 40 * me.leaning('pride') else 'reject'"
