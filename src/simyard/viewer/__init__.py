"""Turns any run into what the browser, an exported page and a video show."""
