"""Runs a user's own function or class, named as `file.py:name` or `package.module:name`."""

from simyard.config.user_code.crashes import CRASHES, describe_crash, is_outage
from simyard.config.user_code.inputs import begin_trial, fingerprint, inputs_in_use
from simyard.config.user_code.loading import leaving_no_trace, load, own_imports
from simyard.config.user_code.sources import file_in

__all__ = [
    "CRASHES",
    "begin_trial",
    "describe_crash",
    "file_in",
    "fingerprint",
    "inputs_in_use",
    "is_outage",
    "leaving_no_trace",
    "load",
    "own_imports",
]
