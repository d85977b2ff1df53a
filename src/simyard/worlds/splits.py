"""Divides every suite into test episodes, and training episodes without end."""

from typing import Literal, NamedTuple, get_args

from simyard.errors import SimyardError, UnknownName, did_you_mean
from simyard.worlds.episode_seeds import SEEDS
from simyard.worlds.registry import find_suite, get_world
from simyard.worlds.trials import Suite

Split = Literal["train", "test"]
# From here up, a generated task's number and a fixed task's seed are for training. All below are for tests.
FIRST_TRAINING = 1_000_000_000


class Draw(NamedTuple):
    """One episode of a suite, as a trial names it."""

    number: int  # the task's
    seed: int


def is_training(number_or_seed: int) -> bool:
    return number_or_seed >= FIRST_TRAINING


def checked_split(split: object) -> Split:
    for known in get_args(Split):
        if split == known:
            return known  # type: ignore[no-any-return]
    raise SimyardError(f"a suite's split is 'train' or 'test', not {split!r:.40}")


def suite_of(world: str, name: str) -> Suite:
    """Finds one of a world's suites."""
    suites = get_world(world).suites
    if name not in suites:
        raise UnknownName(f"the {world} has no suite {name!r:.80}; {did_you_mean(str(name)[:80], suites)}")
    return suites[name]


def draw(suite: str | Suite, split: Split, index: int) -> Draw:
    """Gives a split's episode `index`. The test episodes are the evaluator's, and after the last they begin again."""
    if isinstance(suite, str):
        _, suite = find_suite(suite)
    if index < 0:
        raise SimyardError(f"a split's episodes are numbered from 0, so there is no episode {index}")
    turn, number = divmod(index, suite.tasks)
    if checked_split(split) == "test":
        return Draw(number, turn % suite.seeds)
    if suite.is_endless:
        return Draw(FIRST_TRAINING + index, index % SEEDS)
    return Draw(number, FIRST_TRAINING + turn)
