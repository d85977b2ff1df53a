# Does the framing of a plan move support for it? A survey study: no town life, and two conditions dealt at random.
#   simyard town experiment examples/town/experiments/framing.yaml
# With --provider embedded a model answers, and the rule below is not used.
name: Two framings of a flood wall
people: panel.csv # made up for this example
hidden: [support_in_2020]
seeds: 2
by: [party]
assign:
  frame:
    gain: A flood wall would keep 200 of the town's 600 homes dry.
    loss: Even with a flood wall, 400 of the town's 600 homes would flood.
surveys:
  - id: wall
    question: "{frame} Do you support or oppose building it?"
    choices: [support, oppose]
    rule: "'support' if me.leaning('wall') < (0.85 if me.frame == 'gain' else 0.25) else 'oppose'"
