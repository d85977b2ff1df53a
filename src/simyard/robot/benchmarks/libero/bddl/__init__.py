"""Parses and checks the BDDL files that describe LIBERO's tasks."""
