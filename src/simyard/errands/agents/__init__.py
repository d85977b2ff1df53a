"""What an agent is given, how its words are read, and the agents themselves."""
