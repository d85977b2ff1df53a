"""What the robot gives the evaluator, the viewer, trainers and outside agents."""
