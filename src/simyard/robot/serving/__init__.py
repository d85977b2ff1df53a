"""The parts of `simyard robot serve`. Each client gets a copy of the policy to itself, in a process of its own."""
