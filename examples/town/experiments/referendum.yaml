# Does a campaign move a vote? Voting is an action of the experiment's own.
#   simyard town experiment examples/town/experiments/referendum.yaml --workers 2
name: A referendum on a library
residents: 24
hours: 12
seeds: 6
state:
  town: {votes_for: 0, votes_against: 0}
  me: {vote: ""}
actions:
  # A model reads the phrases, and chooses. The offline mind takes the action with the most appeal.
  - id: vote_for
    phrases: [vote for the library]
    doing: Voting
    place: plaza
    conditions: ["me.vote == ''", "14 <= town.hour < 19"]
    appeal: "me.leaning('library') + (0.3 if me.believes('grant') else 0) - 0.3"
    effects: {me.vote: "'for'", town.votes_for: town.votes_for + 1}
    evidence: "{name} cast a vote."
  - id: vote_against
    phrases: [vote against the library]
    doing: Voting
    place: plaza
    conditions: ["me.vote == ''", "14 <= town.hour < 19"]
    appeal: "0.7 - me.leaning('library') - (0.3 if me.believes('grant') else 0)"
    effects: {me.vote: "'against'", town.votes_against: town.votes_against + 1}
    evidence: "{name} cast a vote."
every_arm:
  - {at: "08:00", claim: poll, announce: The town votes on building a library this afternoon.}
arms:
  control: []
  word of mouth:
    - {at: "08:30", tell: [noah, maya], claim: grant, text: A county grant would pay the whole cost.}
  leaflets:
    - {at: "08:30", claim: grant, announce: A county grant would pay the whole cost.}
surveys:
  - id: support
    at: "13:30"
    question: From 1 to 5, how much do you want the library?
    scale: [1, 5]
    rule: "min(5, 1 + 4 * (me.leaning('library') + (0.3 if me.believes('grant') else 0)))"
  - {id: voted, at: "20:00", question: "How did you vote?", choices: [for, against, did not vote], rule: "me.vote or 'did not vote'"}
