# The soup is dropped, the policy reports it, and the planner asks again.
# The planner here is a script, a stand-in. For a real one, replace `replies` with `model: qwen3-vl`.
suite: libero_object
task: 0
policy: skills
policy_options:
  attempts: 1 # so that recovering is the planner's job, and not the policy's
faults: [drop]
max_steps: 500
planner:
  model:
    replies:
      - "Instruction: put the alphabet soup in the basket"
