"""`action_mode: navigate`: hands the navigator its sensors and its task, and nothing else."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simyard.models import Reply
from simyard.spatial.body import body_size
from simyard.spatial.pose import Point
from simyard.twin.agents.minds.base import WHOLE_VIEW, Observation, Proposal, ReplySource
from simyard.twin.agents.navigation.explorer import Explorer
from simyard.twin.agents.navigation.perception import ChatPerception, DetectorPerception, Perception, Query
from simyard.twin.agents.navigation.picture import draw_map
from simyard.twin.agents.navigation.search import Search
from simyard.twin.agents.navigation.tasks import GoTo, Inspect, Step, Task
from simyard.twin.agents.navigation.view import View
from simyard.twin.agents.navigation.vocabulary import INDOOR_THINGS
from simyard.twin.agents.navigation.voxel_map import Build
from simyard.twin.config import AgentConfig
from simyard.twin.events import NavigationState, SightingState
from simyard.twin.language.reading import Reading
from simyard.twin.sensors.camera import CameraConfig, png
from simyard.twin.tasks.goals.base import target_name

DEFAULT_WITHIN_M = 1.0
FRONTIERS_RECORDED = 8
_ORDER = re.compile(
    r"^(?:please )?(?:find|look for|go to|walk to|locate|search for) (?:the |an? )?| and get close.*|\W+$", re.I
)


def thing_to_find(agent: AgentConfig, stop: int = 0) -> str | None:
    """In words. None for a goal that is a bare point, which no camera can recognise."""
    task = agent.task
    if task.question and (task.question.clear_width or task.question.is_clear):
        return f"{task.question.subject.removesuffix('door').strip()} door".strip()
    if task.goal and (task.goal.visit or not task.look_for):
        return target_name(task.goal, min(stop, len(task.goal.targets) - 1))
    return task.look_for or _ORDER.sub("", " ".join((task.prompt or "").split())) or None


class NavigatingMind:
    """Each stop of a goal is a search of its own."""

    def __init__(self, agent: AgentConfig, camera: CameraConfig) -> None:
        self._agent, self._camera = agent, camera
        rivals = INDOOR_THINGS if agent.other_things is None else agent.other_things
        self._perception: Perception = (
            DetectorPerception(rivals) if agent.vlm.backend == "detector" else ChatPerception()
        )
        self._searches: dict[int, tuple[Search, Task]] = {}

    def decide(self, seen: Observation, source: ReplySource) -> Proposal:
        view, replies = View(seen.rgb, seen.depth, seen.pose, self._agent.eye_height, self._camera), list[Reply]()

        def ask(queries: Sequence[Query]) -> list[Reply]:
            requests = []
            for query in queries:
                picture = seen.png if query.rgb is None else png(query.rgb)
                purpose = WHOLE_VIEW if query.purpose == "detect" else query.purpose  # so they share one file
                requests.append(replace(seen.request(query.text, purpose, picture, query.options), schema=query.schema))
            replies.extend(answered := source.ask_all(requests))
            return answered

        if seen.stops_done not in self._searches:
            self._searches = {seen.stops_done: self._begin(seen, view)}
        search, task = self._searches[seen.stops_done]
        search.explorer.add_view(view)
        search.look(view, ask)
        step = task.step(view, ask, seen.decisions_left or math.inf)
        is_last_stop = not self._agent.task.goal or seen.stops_done + 1 >= len(self._agent.task.goal.targets)
        is_done = step.activity == "found" and seen.awaited.done and is_last_stop
        reading = Reading(step.command, "ok", (), done=is_done, answer=step.answer)
        # With no goal to check, its own word is all that can end the run.
        ends = step.activity == "not found" or (step.activity == "found" and not self._agent.task.goal)
        text, state = f"{step.activity.capitalize()}: {reading.as_text()}", _state(search, step, ends)
        picture = draw_map(search, f"{search.name}: {step.activity}")
        return Proposal(text, reading, sum(reply.wall_ms for reply in replies), navigation=state, map=picture)

    def _begin(self, seen: Observation, view: View) -> tuple[Search, Task]:
        agent, task = self._agent, self._agent.task
        explorer = Explorer(
            Build(body_size(agent)[0], agent.eye_height, agent.step_height), agent.max_translation, view
        )
        search = Search(thing_to_find(agent, seen.stops_done) or "", explorer, self._perception)
        if task.question:
            return search, Inspect(search, self._perception, task.question, seen.awaited.choices)
        return search, GoTo(search, task.goal.within_m if task.goal else DEFAULT_WITHIN_M)


def _state(search: Search, step: Step, ends: bool) -> NavigationState:
    explorer = search.explorer
    sightings = [
        SightingState(position=_rounded(each.best.middle), belief=round(each.belief, 2), checked=each.is_checked)
        for each in search.sightings
    ]
    return NavigationState(
        activity=step.activity,
        looking_for=search.name,
        heading_for=_rounded(explorer.path[-1]) if len(explorer.path) else None,
        frontiers=[_rounded(each.position) for each in explorer.frontiers[:FRONTIERS_RECORDED]],
        sightings=sightings,
        ends=ends,
    )


def _rounded(point: np.ndarray) -> Point:
    return round(float(point[0]), 2), round(float(point[1]), 2), round(float(point[2]), 2)
