"""Judges a LIBERO task by the predicates of its BDDL file."""

from typing import Any


class LiberoGoal:
    """Evaluates the predicates with LIBERO's own code."""

    def __init__(self, env: Any) -> None:
        self._env = env
        self._parsed = env.parsed_problem["goal_state"]
        self.predicates = [" ".join(predicate) for predicate in self._parsed]

    def check(self) -> list[bool]:
        return [bool(self._env._eval_predicate(predicate)) for predicate in self._parsed]
