# Stops as soon as the best agent is known: simyard eval examples/eval/settled.yaml
name: The learned policy with three levels of noise
agents:
  slight: {policy: noisy_learned.py:NoisyLearned, policy_options: {noise: 0.2}}
  strong: {policy: noisy_learned.py:NoisyLearned, policy_options: {noise: 0.7}}
  extreme: {policy: noisy_learned.py:NoisyLearned, policy_options: {noise: 1.0}}
tasks:
  - {suite: libero_object, tasks: [0, 1, 2], settings: {fast_camera: true}}
seeds: 50
stop: settled
