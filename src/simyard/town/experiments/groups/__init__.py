"""Meetings and games: one mechanism of roles, rounds and steps. docs/town/groups.md describes it."""
