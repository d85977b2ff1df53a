"""The agents: their minds, their memory, the navigator and the baselines."""
