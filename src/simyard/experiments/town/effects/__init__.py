"""Works out an experiment's effects: its readings, the comparisons among them, and their verdicts."""
