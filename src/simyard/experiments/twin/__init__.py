"""The twin's checklists and comparisons of layouts, run by the evaluator."""
