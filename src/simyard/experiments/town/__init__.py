"""Plans a town experiment as trials of the evaluator, and writes its tables and report."""
