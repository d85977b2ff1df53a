"""One episode from start to end: its setup, its loop, its score and its cause of failure."""
