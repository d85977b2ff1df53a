"""What decides the actions: a model, a script or the oracle."""
