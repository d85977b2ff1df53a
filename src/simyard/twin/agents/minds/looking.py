"""Choice mode for a very small model, which can say whether a thing is in a picture but cannot compare moves.

Each third of the view stands for the move that leads there. The model picks one by answering yes to it.
"""

import math
import re
from dataclasses import replace

import numpy as np

from simyard.embodied.camera import png
from simyard.embodied.language.command import Command
from simyard.embodied.language.interpreter import plain_reply
from simyard.embodied.language.reading import Reading
from simyard.models import ModelConfig, Reply
from simyard.twin.agents.minds.answering import ask_for_answer
from simyard.twin.agents.minds.arrival import distance_ahead_m
from simyard.twin.agents.minds.base import Mind, MindBrief, Percept, Proposal, ReplySource
from simyard.twin.agents.minds.bumps import OPEN_SHARE, BumpMemory
from simyard.twin.events import MoveChoice
from simyard.twin.tasks.goals.names import target_name

# Shares of the picture's width. They overlap, so that a thing on a boundary is whole in one of them.
PARTS = {"centre": (0.28, 0.72), "left": (0.0, 0.44), "right": (0.56, 1.0)}
DETOURS_DEG = (0, 30, -30, 60, -60, 90, -90)
# The search turns by this share of the view, so that views overlap, until it has nearly come full circle.
SEARCH_TURN_SHARE = 0.8
SEARCH_CIRCLE_DEG = 300
SEARCH_WAYS_DEG = (0, 45, -45, 90, -90, 135, -135)
SEARCH_STRIDES = 3  # about as far as the next room
# It stops at this share of the goal's `within_m`, since depth finds a surface and not the goal's own nearest point.
ARRIVAL_SHARE = 0.7
ANSWERS_WITHIN_M = 3.0  # near enough to make a thing out, and far enough to see what is round it
WHEN_EXPLORING = "doorway or corridor"
_YES_OR_NO = r"(?P<yes>是|有|\W*(?:yes\b|はい))|没有|不是|否|\W*(?:no\b|いいえ)"
_SOUGHT = re.compile(
    r"\b(?:find|locate|look for|search for|go to|walk to|fly to|reach|approach) "
    r"(?:the |an? )?([^.,;\n]{2,60}?)(?= and | then |[.,;\n]|$)",
    re.I,
)


class LookingMind(Mind):
    """Asks where the thing is: `choice_by: looking`. Fixed rules search, step round bumps, and say when to stop."""

    def __init__(self, settings: MindBrief) -> None:
        super().__init__(settings)
        self._bumps = BumpMemory(settings.body.body_size.radius)
        self._searched_deg = 0.0
        self._search_side = 1
        self._strides_left = 0
        self._best_view = (0.0, b"")  # the highest belief so far, and the picture that gave it
        self._is_ready_to_answer = False

    @staticmethod
    def max_requests(model: ModelConfig) -> int:
        return len(PARTS)

    def decide(self, seen: Percept, source: ReplySource) -> Proposal:
        if seen.awaited.answer and (self._is_ready_to_answer or seen.is_last):
            return ask_for_answer(seen, source, "looking", png=self._best_view[1] or seen.png)
        self._bumps.learn(seen)
        thing = self._sought(seen)
        question = f"Is there {'an' if thing[0] in 'aeiou' else 'a'} {thing} in this picture? Answer yes or no."
        crops = {part: png(_crop(seen.rgb, span)) for part, span in PARTS.items()}
        requests = [seen.request(question, part, crop, options=("Yes", "No")) for part, crop in crops.items()]
        replies = dict(zip(PARTS, source.ask_all(requests), strict=True))
        beliefs = {part: belief for part, reply in replies.items() if (belief := _belief(reply)) is not None}
        moves = {part: self._towards(self._angle_deg(span), seen) for part, span in PARTS.items()}
        moves["search"] = self._search(seen)
        if actions := self.settings.body.discrete:
            moves = {part: actions.first_of(move) for part, move in moves.items()}
        best = max(beliefs, key=beliefs.__getitem__, default=None)
        fallback = "search" if len(beliefs) == len(PARTS) else None
        picked = best if best and beliefs[best] >= 0.5 else fallback
        if picked is None:
            reading = Reading(Command(), "unparsed", ("a reply is neither yes nor no",))
        else:
            why = f"no {thing} seen, so the fixed search pattern" if picked == "search" else f"{thing} seen: {picked}"
            reading = Reading(moves[picked], "ok", (f"{why} -> {moves[picked].as_text()}",))
            if seen.awaited.done:
                reading = self._with_done(reading, picked, seen)
            if seen.awaited.answer and picked != "search" and thing != WHEN_EXPLORING:
                self._weigh_view(beliefs[picked], picked, seen)
            self._remember(picked, moves[picked])
            self._bumps.expect(seen, reading.command)
        answers = "; ".join(f"{part}: {reply.text.strip()}{_chance(reply)}" for part, reply in replies.items())
        choice = MoveChoice(by="looking", offered={part: move.as_text() for part, move in moves.items()}, picked=picked)
        return Proposal(answers, reading, sum(reply.wall_ms for reply in replies.values()), choice)

    def _with_done(self, reading: Reading, picked: str, seen: Percept) -> Reading:
        """Adds `done` to the move that brings the last stop within reach, by depth, or else to the last decision."""
        goal = self.settings.task.goal
        move = reading.command
        if goal and picked == "centre" and seen.stops_done == len(goal.targets) - 1:
            to_go_m = 0 if goal.see else self._ahead_m(seen) - ARRIVAL_SHARE * goal.within_m
            if to_go_m <= (0 if move.bearing else move.distance):
                last = Command(max(to_go_m, 0.0))
                return Reading(last, "ok", (f"it is ahead and near -> {last.as_text()}, then done",), done=True)
        if seen.is_last:
            reading = replace(reading, command=Command()) if self.settings.body.discrete else reading
            return replace(reading, notes=(*reading.notes, "no decision is left -> done"), done=True)
        return reading

    def _weigh_view(self, belief: float, picked: str, seen: Percept) -> None:
        """Keeps the best view of the thing so far.

        The question is put at the next decision, once the thing is ahead and near.
        """
        is_near = picked == "centre" and self._ahead_m(seen) <= ANSWERS_WITHIN_M
        if is_near or belief >= self._best_view[0]:
            self._best_view = (belief, seen.png)
            self._is_ready_to_answer = is_near

    def _ahead_m(self, seen: Percept) -> float:
        return distance_ahead_m(seen, self.settings.body, self.settings.camera)

    def _sought(self, seen: Percept) -> str:
        task = self.settings.task
        if task.secret:
            told = (_SOUGHT.search(words) for _, words in reversed(seen.heard))
            return next((match[1] for match in told if match), WHEN_EXPLORING)
        target = task.goal and target_name(task.goal, min(seen.stops_done, len(task.goal.targets) - 1))
        named_in_prompt = _SOUGHT.search(task.prompt or "")
        candidates = (task.look_for, target, named_in_prompt and named_in_prompt[1])
        return next((thing for thing in candidates if isinstance(thing, str) and thing), WHEN_EXPLORING)

    def _angle_deg(self, span: tuple[float, float]) -> float:
        off_centre_px = (0.5 - sum(span) / 2) * self.settings.camera.width
        return self._turnable(round(math.degrees(math.atan(off_centre_px / self.settings.camera.focal_px))))

    def _turnable(self, angle_deg: float) -> float:
        return math.copysign(min(abs(angle_deg), self.settings.body.max_turn), angle_deg) + 0.0

    def _towards(self, angle_deg: float, seen: Percept) -> Command:
        """Faces that way and walks, stepping round what it has run into before."""
        moves = (Command(self.settings.body.stride_m, float(detour), angle_deg) for detour in DETOURS_DEG)
        open_moves = (
            move for move in moves if self._bumps.free_distance_m(seen.pose, move) >= OPEN_SHARE * move.distance
        )
        return next(open_moves, Command(yaw_delta=angle_deg))

    def _search(self, seen: Percept) -> Command:
        """Turns through a full circle, a view at a time, then walks a few strides to look from somewhere new."""
        reach = self.settings.body.stride_m
        if self._strides_left:
            ways = [Command(SEARCH_STRIDES * reach, yaw_delta=self._turnable(angle)) for angle in SEARCH_WAYS_DEG]
            longest = max(ways, key=lambda way: round(self._bumps.free_distance_m(seen.pose, way), 1))
            return Command(reach, yaw_delta=longest.yaw_delta)
        view_deg = round(self.settings.camera.view_width_deg * SEARCH_TURN_SHARE)
        return Command(yaw_delta=self._turnable(self._search_side * view_deg))

    def _remember(self, picked: str, move: Command) -> None:
        if picked != "search":
            # A thing that slips out of view is most likely on the side where it was last seen.
            self._search_side = {"left": 1, "right": -1}.get(picked, self._search_side)
            self._searched_deg = 0.0
            self._strides_left = 0
        elif self._strides_left:
            self._strides_left -= 1
        else:
            self._searched_deg += abs(move.yaw_delta)
            if self._searched_deg >= SEARCH_CIRCLE_DEG:
                self._searched_deg = 0.0
                body = self.settings.body
                self._strides_left = math.ceil(SEARCH_STRIDES / body.stride_m) if body.discrete else SEARCH_STRIDES


def _belief(reply: Reply) -> float | None:
    """Gives the chance of a yes, or None for a reply that is neither yes nor no."""
    if reply.scores:
        return reply.scores.get("Yes")
    word = re.match(_YES_OR_NO, plain_reply(reply.text).rpartition('Answer: "')[2], re.I)
    return float(bool(word["yes"])) if word else None


def _crop(rgb: np.ndarray, span: tuple[float, float]) -> np.ndarray:
    return rgb[:, round(span[0] * rgb.shape[1]) : round(span[1] * rgb.shape[1])]


def _chance(reply: Reply) -> str:
    return f" ({reply.scores['Yes']:.0%} yes)" if reply.scores else ""
