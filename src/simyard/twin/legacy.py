"""Version 1 of the rules, kept only so that its records replay. No new run uses it.

Choice mode tried each move on the true geometry, a see goal's shortest path was an estimate, labels differed, and
replies were read by a smaller motion language.
"""

import math

import numpy as np

from simyard.spatial.body import shift_of
from simyard.spatial.nav_graph import Lattice
from simyard.spatial.route import Route
from simyard.twin.agents.embodied import Author, EmbodiedAgent
from simyard.twin.agents.minds.answering import LETTER_FORMS, letter_in
from simyard.twin.agents.minds.base import Intervention, Mind, Observation
from simyard.twin.agents.minds.bumps import OPEN_SHARE
from simyard.twin.agents.minds.looking import LookingMind
from simyard.twin.agents.minds.menu import MenuMind
from simyard.twin.config import AgentConfig
from simyard.twin.language.command import Command
from simyard.twin.language.legacy import legacy_interpret, legacy_plain
from simyard.twin.language.reading import Reading
from simyard.twin.tasks.goals.base import Goal


class LegacyAgent(EmbodiedAgent):
    """An agent as the first rules had it."""

    def progress_m(self, move: Command) -> float:
        shift = shift_of(move, self.pose)
        end, _ = self.body.move(self.pose.feet, shift, self.obstacles)
        return float(np.dot(np.subtract(end, self.pose.feet), shift)) / max(math.hypot(*shift), 1e-9)

    def read(self, reply: str) -> Reading:
        return legacy_interpret(reply, self.interpreter)

    def lattice(self) -> Lattice:
        return Lattice(self.body, self.pose.feet)

    def author(self, intervention: Intervention) -> Author:
        author = super().author(intervention)
        author["stand_in"] = bool(self.config.stand_in)
        if self.config.baseline and not intervention.move:
            author["model"] = f"{self.config.baseline} baseline (stand-in)"
        return author

    def route(self, goal: Goal, lattice: Lattice) -> Route:
        if not goal.config.see:
            return super().route(goal, lattice)
        needed, (target,) = goal.config.min_view_share, goal.targets
        shares = target.view_share_from(self.body, lattice.spots, self.camera, needed, through_glass=False)
        return Route(lattice, [shares >= needed])

    def _new_mind(self, config: AgentConfig) -> Mind:
        if config.action_mode == "text":
            return super()._new_mind(config)
        progress_m = self.progress_m

        class ProbingLooking(LookingMind):
            def _free_distance_m(self, move: Command, seen: Observation) -> float:
                return progress_m(move)

            def _plain(self, reply: str) -> str:
                return legacy_plain(reply)

        class ProbingMenu(MenuMind):
            def _moves(self) -> list[Command]:
                moves = super()._moves()
                return [move for move in moves if progress_m(move) >= OPEN_SHARE * (move.distance + abs(move.vertical))]

            def _letter(self, reply: str, texts: dict[str, str]) -> str | None:
                return letter_in(legacy_plain(reply), texts, LETTER_FORMS)

            def _read(self, reply: str, seen: Observation) -> Reading:
                return legacy_interpret(reply)

        return (ProbingLooking if config.choice_by == "looking" else ProbingMenu)(config, self.camera)
