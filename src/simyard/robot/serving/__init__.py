"""The parts of `simyard robot serve`. The policy runs in other processes: one for each client, or one for all."""
