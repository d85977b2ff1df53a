"""Changes the colours of a finished picture, by what its depths show."""
