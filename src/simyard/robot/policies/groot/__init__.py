"""The `groot` policy: a client of GR00T's servers."""
