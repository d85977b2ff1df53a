version: 1
people: people.csv
hours: 2
seeds: 1
state: {town: {votes: 0}, me: {voted: false}}
actions:
  - {id: vote, phrases: [cast a vote], doing: Voting, conditions: ["not me.voted", "me.believes('poll')"], effects: {me.voted: true, town.votes: town.votes + 1}}
arms:
  control: []
  told: [{at: "08:00", claim: poll, announce: There is a poll today.}]
surveys:
  - {id: poll, at: "10:00", question: "Is there a poll today?", choices: [yes, no, unsure]}
