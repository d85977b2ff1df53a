"""The tools with which an outside agent drives the arm."""
