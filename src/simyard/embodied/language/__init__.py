"""Reads a model's reply, in English, Japanese or Chinese, as an action."""
