"""What the errands give the evaluator, the viewer, trainers and outside agents."""
