"""Scenarios: what a town is made of before anything has happened in it."""
