"""The errands: how each is drawn, and how it is judged."""
