"""The `vla-eval` policy: a client of vla-eval's model servers."""
