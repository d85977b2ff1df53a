"""Turns trials' outcomes into scores, comparisons and tables."""
