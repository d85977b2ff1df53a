"""What is built on runs and scenes: plans, checklists, comparisons of layouts and data sets."""
