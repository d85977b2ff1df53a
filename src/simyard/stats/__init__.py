"""Every interval and test. docs/statistics.md explains the methods."""
