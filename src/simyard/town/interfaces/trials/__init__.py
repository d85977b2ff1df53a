"""The town's trials for the evaluator."""
