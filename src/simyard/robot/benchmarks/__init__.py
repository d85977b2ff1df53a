"""Where tasks and simulators come from: LIBERO, a mock of it, or Meta-World."""
