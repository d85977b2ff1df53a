"""`action_mode: navigate`: hands the navigator its sensors and its task, and nothing else."""

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simyard.embodied.camera import png
from simyard.embodied.language.command import Command
from simyard.embodied.language.reading import Reading
from simyard.embodied.navigation.explorer import Explorer
from simyard.embodied.navigation.navigator import READS_PER_DECISION, Navigator
from simyard.embodied.navigation.perception import (
    TILE_LEVELS,
    TILES,
    ChatPerception,
    DetectorPerception,
    Perception,
    PerceptionQuery,
)
from simyard.embodied.navigation.picture import draw_map
from simyard.embodied.navigation.spotter import CHECKS_PER_VIEW
from simyard.embodied.navigation.steering import DiscreteSteering, Steering
from simyard.embodied.navigation.tasks import FindOut, GoTo, NavigationStep
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.vocabulary import INDOOR_THINGS
from simyard.models import ModelConfig, Reply
from simyard.scenes.building.categories import category_named
from simyard.spatial.pose import Point
from simyard.twin.agents.minds.base import WHOLE_VIEW, Mind, MindBrief, Percept, Proposal, ReplySource
from simyard.twin.agents.minds.navigator_goals import BeyondTheNavigator, room_kind, wanted_at
from simyard.twin.config import TaskConfig
from simyard.twin.events import NavigationState, SightingState

DEFAULT_WITHIN_M = 1.0
FRONTIERS_RECORDED = 8


class NavigatingMind(Mind):
    """Runs the navigator: `action_mode: navigate`. It keeps its map from stop to stop, and from task to task."""

    def __init__(self, settings: MindBrief) -> None:
        super().__init__(settings)
        rivals = INDOOR_THINGS if settings.other_things is None else settings.other_things
        self._perception: Perception = DetectorPerception(rivals) if settings.has_detector else ChatPerception()
        self._navigator: Navigator | None = None
        self._stop: int | None = None

    @staticmethod
    def max_requests(model: ModelConfig) -> int:
        return READS_PER_DECISION * (1 + (CHECKS_PER_VIEW if model.backend == "detector" else TILE_LEVELS * len(TILES)))

    def with_task(self, task: TaskConfig) -> Mind:
        self.settings = replace(self.settings, task=task, room_stops=())
        self._stop = None
        return self

    def decide(self, seen: Percept, source: ReplySource) -> Proposal:
        view = DepthView(seen.rgb, seen.depth, seen.pose, self.settings.body.eye_height, self.settings.camera)
        replies = list[Reply]()

        def ask(queries: Sequence[PerceptionQuery]) -> list[Reply]:
            requests = []
            for query in queries:
                picture = seen.png if query.rgb is None else png(query.rgb)
                purpose = WHOLE_VIEW if query.purpose == "detect" else query.purpose  # so they share one file
                requests.append(replace(seen.request(query.text, purpose, picture, query.options), schema=query.schema))
            answered = source.ask_all(requests)
            replies.extend(answered)
            return answered

        navigator = self._navigator = self._navigator or self._new_navigator(view)
        goal = self.settings.task.goal
        stop = min(seen.stops_done, len(goal.targets) - 1) if goal else 0
        if stop != self._stop:
            try:
                self._give_goal(navigator, stop, seen)
            except BeyondTheNavigator as reason:  # of a task that was given during the run
                reading = Reading(Command(), "ok", (f"the navigator cannot take this task, since {reason}",))
                state = NavigationState(activity="refusing", looking_for="")
                return Proposal(f"Refusing: {reading.as_text()}", reading, 0, navigation=state)
        step = navigator.step(view, ask, seen.decisions_left)
        is_last_stop = not goal or seen.stops_done + 1 >= len(goal.targets)
        is_done = step.activity == "found" and seen.awaited.done and is_last_stop
        reading = Reading(step.command, "ok", (), done=is_done, answer=step.answer)
        # With no goal to check, its own word is all that can end the run.
        ends = step.activity == "not found" or (step.activity == "found" and not goal)
        text = f"{step.activity.capitalize()}: {reading.as_text()}"
        state = _state(navigator, step, ends)
        draw = functools.partial(draw_map, navigator, f"{navigator.looking_for}: {step.activity}")
        return Proposal(text, reading, sum(reply.wall_ms for reply in replies), navigation=state, draw_map=draw)

    def _new_navigator(self, first: DepthView) -> Navigator:
        body = self.settings.body
        steering = DiscreteSteering(body.stride_m, body.discrete) if body.discrete else Steering(body.stride_m)
        explorer = Explorer(body.body_size, steering, first, may_go_out=self.settings.may_go_out)
        return Navigator(explorer, self._perception)

    def _give_goal(self, navigator: Navigator, stop: int, seen: Percept) -> None:
        task = self.settings.task
        wanted = wanted_at(task, stop)
        kind = room_kind(wanted.thing)
        is_room = (
            stop in self.settings.room_stops
            if task.goal
            else not (wanted.near or wanted.room or category_named(wanted.thing))
        )
        if question := task.question:
            navigator.search_for(wanted, lambda search: FindOut(search, question, seen.awaited.choices))
        elif kind and is_room:
            navigator.go_into(kind)
        else:
            within_m = task.goal.within_m if task.goal else DEFAULT_WITHIN_M
            navigator.search_for(wanted, lambda search: GoTo(search, within_m))
        self._stop = stop


def _state(navigator: Navigator, step: NavigationStep, ends: bool) -> NavigationState:
    explorer = navigator.explorer
    sightings = [
        SightingState(
            position=_rounded(sighting.best.middle), belief=round(sighting.belief, 2), checked=sighting.is_checked
        )
        for sighting in navigator.sightings
    ]
    return NavigationState(
        activity=step.activity,
        looking_for=navigator.looking_for,
        heading_for=_rounded(explorer.path[-1]) if len(explorer.path) else None,
        frontiers=[_rounded(frontier.position) for frontier in explorer.frontiers[:FRONTIERS_RECORDED]],
        sightings=sightings,
        ends=ends,
    )


def _rounded(point: np.ndarray) -> Point:
    return round(float(point[0]), 2), round(float(point[1]), 2), round(float(point[2]), 2)
