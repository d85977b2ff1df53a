"""The ways of turning what an agent sees into a command."""
