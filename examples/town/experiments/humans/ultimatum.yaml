# The ultimatum game by the strategy method, as the real players played it: the responder names the least that they
# would accept, and does not see the offer. docs/town/humans.md says where ultimatum_strategy.csv is from.
#   simyard town experiment ultimatum.yaml --provider embedded
name: The ultimatum game, against people
residents: 32
groups:
  - id: ultimatum
    instructions: >-
      You play a game for real money with a stranger. The proposer offers the responder a part of 100 dollars.
      If the responder accepts, the proposer keeps the rest. If not, both get nothing.
    roles:
      - id: proposer
        brief: You are the proposer.
        payoff: 100 - group.offer if group.offer >= group.least else 0
      - id: responder
        brief: You are the responder.
        payoff: group.offer if group.offer >= group.least else 0
    steps:
      - id: offer
        role: proposer
        ask: How many dollars do you offer the responder?
        scale: [0, 100]
        step: 10
        seen_by: nobody
      - id: least
        role: responder
        ask: What is the lowest offer, in dollars, that you would accept?
        scale: [0, 100]
        step: 10
        seen_by: nobody
humans:
  - measure: ultimatum.offer
    file: ultimatum_strategy.csv
    column: propose
    only: {Round: 1}
    missing: -1
    credit: Collected by Mei et al. (yutxie/ChatGPT-Behavioral, MIT licence).
  - measure: ultimatum.least
    file: ultimatum_strategy.csv
    column: accept
    only: {Round: 1}
    missing: -1
    credit: Collected by Mei et al. (yutxie/ChatGPT-Behavioral, MIT licence).
