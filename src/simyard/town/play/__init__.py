"""Ways to drive a town: opening, running in real time, asking, forking, recording and playing back."""
