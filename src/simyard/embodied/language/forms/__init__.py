"""Reads the forms that a reply can take: markup, tables, JSON and tool calls."""
