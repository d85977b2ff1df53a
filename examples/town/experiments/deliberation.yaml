# A deliberation: panels of six give a first view in secret, talk twice round the table, and vote. Does talk move the vote?
#   simyard town experiment examples/town/experiments/deliberation.yaml
name: A panel on closing the square to cars
residents: 24
seeds: 6
arms:
  no talk: []
  talk: []
groups:
  - id: panel
    names: true
    rounds: 2
    values: {talks: true}
    by_arm:
      no talk: {values: {talks: false}, rounds: 1}
    instructions: You sit on a panel of {size} residents, which decides whether to close the town square to cars.
    roles:
      - {id: chair, brief: You chair the panel. You speak first.}
      - {id: member, count: 5}
    steps:
      # Each rule is a stand-in, for when there is no model. A model does not see it.
      - id: first_view
        when: group.round == 1
        ask: Are you for closing the square to cars, or against it? Nobody else sees this answer.
        choices: [for, against]
        seen_by: nobody
        shown_as: At first you were {answer} it.
        rule: "'for' if me.leaning('cars') > 0.45 else 'against'"
      - id: speech
        when: group.talks
        ask: It is your turn to speak. What do you tell the panel?
        rule: "'Close it.' if group.last('first_view') == 'for' else 'Keep it open.'"
      - id: vote
        when: group.round == group.rounds
        ask: The ballot is secret. Do you vote for closing the square to cars, or against it?
        choices: [for, against]
        seen_by: nobody
        rule: >-
          'for' if me.leaning('cars') + 0.1 * (group.count('speech', 'Close it.') - group.count('speech', 'Keep it open.')) > 0.45
          else 'against'
      - id: decision
        when: group.round == group.rounds
        result: "'passed' if group.count('vote', 'for') > group.size / 2 else 'failed'"
        choices: [passed, failed]
