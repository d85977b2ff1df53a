"""Errands: how a request is read into steps, checked, carried out and ended."""
