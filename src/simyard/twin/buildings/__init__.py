"""The names of what generated buildings hold."""
