"""One task of LIBERO-Plus or LIBERO-PRO."""

import functools
import pickle
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from simyard.config.text_files import read_text
from simyard.robot.benchmarks.libero.bddl.syntax import BddlError, Group, head_of, read_tree, words_of
from simyard.robot.benchmarks.libero.extensions.checkout import Checkout
from simyard.robot.benchmarks.libero.own_tasks import MAX_BDDL_BYTES
from simyard.robot.benchmarks.libero.tasks import LiberoTask, read_torch_array, words_of_name
from simyard.robot.specs.extensions import Kind
from simyard.robot.specs.suites import suite_and_variant


@dataclass(frozen=True)
class ExtendedTask(LiberoTask):
    """A perturbed form of one of LIBERO's tasks. Its name is its project's."""

    kind: Kind = field(repr=False)
    original: str  # the name of LIBERO's task
    checkout: Checkout = field(repr=False)
    problem_file: Path = field(repr=False)
    states_file: Path = field(repr=False)
    published_words: str | None  # None if they are the BDDL file's
    libero_wording: bool = False

    @functools.cached_property
    def instruction(self) -> str:
        if self.libero_wording and not self.kind.has_own_words:
            return words_of_name(self.original)
        return self.published_words or self._language()

    @property
    def base_suite(self) -> str:
        return suite_and_variant(self.suite)[0]

    @property
    def recorded_words(self) -> str:
        return self.instruction

    @property
    def bddl_file(self) -> Path:
        return self.problem_file

    def init_states(self) -> np.ndarray:
        name = self.states_file.relative_to(self.checkout.root)
        try:
            states = np.atleast_2d(read_torch_array(self.states_file))
        except (OSError, ValueError, EOFError, zipfile.BadZipFile, pickle.UnpicklingError):
            raise self.checkout.refusal(f"{name} cannot be read as initial states", "fetch that file again") from None
        if not states.size:
            raise self.checkout.refusal(f"{name} holds no initial state", "fetch or generate that file again")
        return states

    def _language(self) -> str:
        """Reads the BDDL file's instruction, in lower case as LIBERO reads it."""
        name = self.problem_file.relative_to(self.checkout.root)
        try:
            sections = read_tree(read_text(self.problem_file, MAX_BDDL_BYTES), ())
            for section in sections:
                if isinstance(section, Group) and head_of(section) == ":language":
                    return " ".join(words_of(section)[1:])
        except BddlError as error:
            raise self.checkout.refusal(f"{name}, {error}", "fetch that file again") from None
        raise self.checkout.refusal(f"{name} has no (:language ...)", "fetch that file again")
