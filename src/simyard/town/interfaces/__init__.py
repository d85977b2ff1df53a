"""What the town gives the evaluator, the viewer and outside agents."""
