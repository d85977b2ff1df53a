"""`action_mode: navigate`: hands the navigator its sensors and its task, and nothing else."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simyard.models import ModelConfig, Reply
from simyard.scenes.building.categories import category_in, category_named
from simyard.scenes.building.vocabulary import ROOMS
from simyard.scenes.building.words import meanings
from simyard.spatial.pose import Point
from simyard.twin.agents.minds.base import WHOLE_VIEW, Mind, MindBrief, Percept, Proposal, ReplySource
from simyard.twin.agents.navigation.explorer import Explorer
from simyard.twin.agents.navigation.perception import (
    TILE_LEVELS,
    TILES,
    ChatPerception,
    DetectorPerception,
    Perception,
    PerceptionQuery,
)
from simyard.twin.agents.navigation.picture import draw_map
from simyard.twin.agents.navigation.search import CHECKS_PER_VIEW, Search
from simyard.twin.agents.navigation.tasks import FindOut, GoTo, NavigationStep
from simyard.twin.agents.navigation.view import DepthView
from simyard.twin.agents.navigation.vocabulary import INDOOR_THINGS
from simyard.twin.config import TaskConfig
from simyard.twin.events import NavigationState, SightingState
from simyard.twin.language.question import QuestionConfig
from simyard.twin.language.reading import Reading
from simyard.twin.sensors.camera import png
from simyard.twin.tasks.goals.names import target_name

DEFAULT_WITHIN_M = 1.0
FRONTIERS_RECORDED = 8
_ORDER = re.compile(
    r"^(?:please )?(?:find|look for|go to|walk to|locate|search for) (?:the |an? )?| and get close.*|\W+$", re.I
)


def beyond_the_navigator(question: QuestionConfig) -> str | None:
    """Says why the navigator cannot answer a question. It finds things, and knows no room or storey by its name."""
    if question.room or question.storey:
        return "it cannot tell which room or storey a thing is in by that place's name"
    if question.exit_distance or question.step_free or question.exit_sign:
        return "it cannot find a room by its name"
    if isinstance(question.clear_width or question.is_clear, tuple):
        return "it measures only the way through one door"
    if question.width and category_in([question.width]) == "stair":
        return "it measures only doors"
    is_a_place = meanings(question.subject)[0] in ("room", "floor", "storey", "level") or (
        category_named(question.subject, ROOMS) and not category_named(question.subject)
    )
    return "it counts things, and not rooms or storeys" if is_a_place else None


def thing_to_find(task: TaskConfig, stop: int) -> str | None:
    """Names the thing to search for. Returns None for a bare point, which no camera can recognise."""
    if task.question and (task.question.width or task.question.clear_width or task.question.is_clear):
        return f"{task.question.subject.removesuffix('door').strip()} door".strip()
    if task.goal and (task.goal.visit or not task.look_for):
        return target_name(task.goal, min(stop, len(task.goal.targets) - 1))
    return task.look_for or _ORDER.sub("", " ".join((task.prompt or "").split())) or None


class NavigatingMind(Mind):
    """Runs the navigator: `action_mode: navigate`. Each stop of a goal is a search of its own."""

    def __init__(self, settings: MindBrief) -> None:
        super().__init__(settings)
        rivals = INDOOR_THINGS if settings.other_things is None else settings.other_things
        self._perception: Perception = DetectorPerception(rivals) if settings.has_detector else ChatPerception()
        self._searches: dict[int, tuple[Search, GoTo | FindOut]] = {}

    @staticmethod
    def max_requests(model: ModelConfig) -> int:
        return 1 + (CHECKS_PER_VIEW if model.backend == "detector" else TILE_LEVELS * len(TILES))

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

        if seen.stops_done not in self._searches:
            self._searches = {seen.stops_done: self._begin(seen, view)}
        search, task = self._searches[seen.stops_done]
        search.explorer.add_view(view)
        search.look(view, ask)
        step = task.step(view, ask, seen.decisions_left)
        goal = self.settings.task.goal
        is_last_stop = not goal or seen.stops_done + 1 >= len(goal.targets)
        is_done = step.activity == "found" and seen.awaited.done and is_last_stop
        reading = Reading(step.command, "ok", (), done=is_done, answer=step.answer)
        # With no goal to check, its own word is all that can end the run.
        ends = step.activity == "not found" or (step.activity == "found" and not goal)
        text = f"{step.activity.capitalize()}: {reading.as_text()}"
        state = _state(search, step, ends)
        picture = draw_map(search, f"{search.name}: {step.activity}")
        return Proposal(text, reading, sum(reply.wall_ms for reply in replies), navigation=state, map=picture)

    def _begin(self, seen: Percept, view: DepthView) -> tuple[Search, GoTo | FindOut]:
        body = self.settings.body
        task = self.settings.task
        explorer = Explorer(body.body_size, body.max_translation, view)
        search = Search(thing_to_find(task, seen.stops_done) or "", explorer, self._perception)
        if task.question:
            return search, FindOut(search, task.question, seen.awaited.choices)
        return search, GoTo(search, task.goal.within_m if task.goal else DEFAULT_WITHIN_M)


def _state(search: Search, step: NavigationStep, ends: bool) -> NavigationState:
    explorer = search.explorer
    sightings = [
        SightingState(
            position=_rounded(sighting.best.middle), belief=round(sighting.belief, 2), checked=sighting.is_checked
        )
        for sighting in search.sightings
    ]
    return NavigationState(
        activity=step.activity,
        looking_for=search.name,
        heading_for=_rounded(explorer.path[-1]) if len(explorer.path) else None,
        frontiers=[_rounded(frontier.position) for frontier in explorer.frontiers[:FRONTIERS_RECORDED]],
        sightings=sightings,
        ends=ends,
    )


def _rounded(point: np.ndarray) -> Point:
    return round(float(point[0]), 2), round(float(point[1]), 2), round(float(point[2]), 2)
