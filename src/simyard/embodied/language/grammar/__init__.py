"""Finds orders in plain sentences of English, Japanese and Chinese."""
