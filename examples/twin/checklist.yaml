# simyard twin checklist examples/twin/checklist.yaml --scene builtin:building:3 --baseline shortest_path
version: 1
name: Weekly fire check
questions:
  - How many fire extinguishers are there?
  - {question: "Is there a fire extinguisher?", expected: yes}
  - {question: "Is the exit clear?", expected: yes}
  - How wide is the clear way through the exit?
