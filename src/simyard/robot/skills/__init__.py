"""The arm's motions. They plan from the scene's true shapes, for the oracle; those in `depth/`, from sensors."""
