"""Names the suites of every benchmark, and reads the ways in which users spell them."""

import difflib
import os

from simyard.errors import SimyardError, did_you_mean
from simyard.robot.specs.extensions import BASE_SUITES, EXTENDED_SUITES, extended_suite
from simyard.robot.specs.presets import METAWORLD, METAWORLD_SUITES

SUITES = ("libero_spatial", "libero_object", "libero_goal", "libero_10", "libero_90")
# LIBERO's paper and most others call libero_10 by this name.
SUITE_ALIASES = {"libero_long": "libero_10"}
INIT_STATES = 50
MAX_STARTS = 1000  # of a task whose starts are sampled, or given by the user
# Harder forms of LIBERO's suites: `_reworded` has other words, and `_moved` starts with one thing elsewhere.
VARIANTS = ("reworded", "moved")


def suite_and_variant(name: str) -> tuple[str, str]:
    """Splits a name into its suite and its variant, which is empty for a benchmark's own suites."""
    if suite := metaworld_suite(name):
        return suite, ""
    if extended := extended_suite(name):
        if not extended.base:
            parts = ", ".join(f"{base}_{extended.variant}" for base in BASE_SUITES)
            raise SimyardError(f"{extended.name} spans four suites, so it is for `simyard eval`; run one of {parts}")
        return extended.base, extended.variant
    suite, _, variant = name.strip().lower().replace("-", "_").rpartition("_")
    return (suite_named(suite), variant) if variant in VARIANTS else (suite_named(name), "")


def suite_named(name: str) -> str:
    suite = name.strip().lower().replace("-", "_")
    for candidate in (suite, f"libero_{suite}"):
        if candidate in SUITES or candidate in SUITE_ALIASES:
            return SUITE_ALIASES.get(candidate, candidate)
    if extended_suite(suite):
        raise SimyardError(f"{suite} is not one of LIBERO's own suites; `robot run` and `simyard eval` take it")
    if {"plus", "pro"} & set(suite.split("_")):
        raise SimyardError(f"unknown suite {name!r}; {did_you_mean(suite[:200], EXTENDED_SUITES)}")
    nearest = difflib.get_close_matches(suite[:200], SUITES, len(SUITES), cutoff=0)
    raise SimyardError(f"unknown suite {name!r}; the nearest are: {', '.join(nearest)}")


def metaworld_suite(name: str) -> str | None:
    """Gives the suite's own name, if it is one of Meta-World's. `metaworld` alone is all fifty tasks."""
    suite = name.strip().lower().replace("-", "_").replace("meta_world", METAWORLD)
    known = {alias: own for own in METAWORLD_SUITES for alias in (own, own.removeprefix(f"{METAWORLD}_"))}
    return (known | {METAWORLD: METAWORLD_SUITES[-1]}).get(suite)


def names_files(task: str | None) -> bool:
    """True if a config's `task` is a BDDL file or a folder, and not a name or an index."""
    if not task or task.strip().isdecimal():
        return False
    return task.lower().endswith((".bddl", "/")) or os.path.isdir(os.path.expanduser(task))  # noqa: PTH111, PTH112
