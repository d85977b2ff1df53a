"""What is true in an errand, and how an action changes it. Nothing here does I/O, or knows a model."""
