"""What actions, observations, presets, suites and benchmarks are. Nothing here loads a simulator."""
