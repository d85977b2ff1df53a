"""Groups things into arrangements, and finds each a place in its room."""
