"""Finds a wrong convention between a policy and the benchmark. docs/robot/check.md describes how."""
