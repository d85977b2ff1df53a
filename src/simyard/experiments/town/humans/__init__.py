"""The check of a study against real people's answers. docs/town/humans.md describes it."""
