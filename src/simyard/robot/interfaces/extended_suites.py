"""Offers LIBERO-Plus and LIBERO-PRO to the evaluator: a suite for each kind, and names for several at once."""

from collections.abc import Iterator

from simyard.robot.specs.extensions import BASE_SUITES, DISPLACED, EXTENDED_SUITES, ExtendedSuite
from simyard.worlds.trials import PaperColumn, Suite


def _suite(suite: ExtendedSuite) -> Suite:
    extension = suite.extension
    column = None
    if suite.kind and suite.kind is not DISPLACED:
        column = PaperColumn(
            table=f"libero_{extension.variant}",
            row=suite.base or "",
            heading=suite.kind.heading,
            order=extension.kinds.index(suite.kind),
            columns=len(extension.kinds),
            rows=len(BASE_SUITES),
        )
    return Suite(suite.name, suite.size, seeds=extension.episodes, paper_column=column)


def _parts(suite: ExtendedSuite) -> Iterator[str]:
    """Names a suite for each kind, and for each base suite too where the project reports those apart."""
    for kind in suite.kinds:
        whole = ExtendedSuite(suite.extension, suite.base, kind)
        if whole.name in EXTENDED_SUITES:
            yield whole.name
        else:
            yield from (ExtendedSuite(suite.extension, base, kind).name for base in BASE_SUITES)


SUITES = {name: _suite(suite) for name, suite in EXTENDED_SUITES.items() if suite.kind}
SUITE_SETS = {name: tuple(_parts(suite)) for name, suite in EXTENDED_SUITES.items() if not suite.kind}
