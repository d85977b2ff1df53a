"""The three suites, as the evaluator lists them."""

from simyard.worlds import Suite

SUITES = {f"errand_{kind}": Suite(kind, tasks=40, version=1, is_endless=True) for kind in ("fetch", "tidy", "ask")}
