"""What the twin gives the evaluator, the viewer and outside agents."""
