"""The messages that GR00T, openpi and vla-eval servers exchange. Nothing here unpickles."""
