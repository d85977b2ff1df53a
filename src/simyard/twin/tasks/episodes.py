"""Makes solvable episodes for any scene. The same scene, seed and number always give the same episode."""

import functools
import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from simyard.embodied.camera import CameraConfig, Renderer
from simyard.embodied.language.description import Description
from simyard.scenes.building.objects import named_objects
from simyard.scenes.model import SceneError
from simyard.spatial.body import point
from simyard.spatial.placement import is_sheltered
from simyard.spatial.pose import Point, Pose
from simyard.spatial.reachable import can_roam_from, reachable_from
from simyard.spatial.route import Route
from simyard.twin.config import GoalConfig
from simyard.twin.sim import markers
from simyard.twin.sim.body import AgentBody
from simyard.twin.tasks.goals import new_goal
from simyard.twin.tasks.goals.base import Goal
from simyard.twin.tasks.view_estimates import part_near
from simyard.twin.tasks.visibility import is_hidden

PATH_LENGTH_M = (2.0, 18.0)  # for each stop: more than a step, and under half of the decisions
STOPS_IN_A_VISIT = 2
ATTEMPTS = 20  # with named objects, and then as many again with markers
CLEAR_OF_THE_START_M = 2.0
# In a scene where everything shows from everywhere, a see episode starts where its target is under this many times
# as large as it need be.
SMALL_SCENE_VIEW_MARGIN = 2.0
FIND_PATH_M = (3.0, 25.0)
FINDS_IN_A_SCENE = 4  # this many numbers in a row get different goals
FIND_STARTS_TRIED = 40  # for each name
# Of the floor. Where more is within reach of a goal, a blind `done` would too often be right.
MAX_FIND_GOAL_SHARE = 0.08
PLAIN_VIEW = 0.01  # of a picture
APPROACH_M = (2.0, 4.0)  # from the start to the ball, as the crow flies
MAX_APPROACH_PATH_M = 6.0


@dataclass(frozen=True)
class GeneratedEpisode:
    """A start, and a goal that can be met from it."""

    start: Pose
    goal: GoalConfig
    shortest_path_m: float


class EpisodeMaker:
    """Generates the episodes of one scene for one body."""

    def __init__(self, body: AgentBody, anchor: Point, camera: CameraConfig, renderer: Renderer) -> None:
        """Every episode lies in the space that the body can get to from `anchor`."""
        self.space = body.space
        self._body = body
        self._camera = camera
        self._renderer = renderer
        self.graph = graph = reachable_from(body, anchor)
        question = ("shelter", body.size.eye_height)
        (sheltered,) = graph.remembered(question, lambda: [is_sheltered(body, graph.spots)])
        # From an indoor anchor, no episode starts outdoors.
        self._usable = sheltered | ~is_sheltered(body, np.array([anchor]))
        self._regions: dict[tuple[str | Description | Point, bool, float], np.ndarray] = {}

    def episode(self, seed: int, number: int, kind: str = "reach") -> GeneratedEpisode:
        rng = random.Random(f"{seed}/{number}/{kind}")
        for attempt in range(2 * ATTEMPTS):
            by_name = bool(self._objects) and (attempt < ATTEMPTS or kind == "see")
            if kind == "see" and not by_name:
                break
            targets = [self._pick(rng, by_name) for _ in range(STOPS_IN_A_VISIT if kind == "visit" else 1)]
            if len(set(targets)) < len(targets):
                continue
            goal = self._goal(kind, targets, by_name)
            view_margin = SMALL_SCENE_VIEW_MARGIN if kind == "see" and attempt >= ATTEMPTS else 1.0
            regions = [self._region(goal, stop, view_margin) for stop in range(len(targets))]
            route = Route(self.graph, regions)
            lengths = route.graph_lengths_m
            fitting = self._usable & ~regions[0] & (lengths <= PATH_LENGTH_M[1] * len(targets))
            if attempt % ATTEMPTS < ATTEMPTS / 2:  # after that, a small scene's short paths will do
                fitting &= lengths >= PATH_LENGTH_M[0]
            if fitting.any():
                start = self._spot_among(fitting, rng)
                if goal.see:  # its region is only an estimate
                    route = self._checked(goal).route(self.graph, start)
                if (shortest := route.shortest_m(start)) is not None and can_roam_from(self.graph, start):
                    return GeneratedEpisode(_facing_anywhere(start, rng), goal, round(shortest, 3))
        lacks = "named objects that are out of sight from somewhere" if kind == "see" else "room to move"
        raise SceneError(f"cannot make a {kind} episode: the scene has no {lacks}")

    def find_episode(self, number: int, *choices: Sequence[str | Description]) -> GeneratedEpisode:
        """Generates a search episode.

        The goal is from the first list that has a fair one. No thing that fits it is in sight of the start.
        """
        if episode := next(filter(None, (self._find_among(number, own) for own in choices)), None):
            return episode
        lacks = "is out of sight from anywhere within reach of it" if any(choices) else "is in the scene"
        raise SceneError(f"cannot make a find episode: nothing of the kind asked for {lacks}")

    def return_episode(self, number: int, names: list[str]) -> GeneratedEpisode:
        """Generates a search with a second stop, which is in plain view of the start and far from the first."""
        rng = random.Random(f"{number}/return")
        goals = [GoalConfig(reach=name) for name in names]
        for search in self._finds(number, list(names)):
            first = self._region(search.goal, 0)
            for goal in rng.sample(goals, len(goals)):
                (target,), second = self._checked(goal).targets, self._region(goal, 0)
                if Route(self.graph, [second]).graph_lengths_m[first].min() < FIND_PATH_M[0]:
                    continue
                eye = np.add(search.start.feet, (0, 0, self._body.size.eye_height))
                part = part_near(target, eye)
                (share,) = part.view_share_from(self._body, np.array([search.start.feet]), self._camera, PLAIN_VIEW)
                length = (
                    Route(self.graph, [first, second]).shortest_m(search.start.feet) if share >= PLAIN_VIEW else None
                )
                if length is not None:
                    both = GoalConfig(visit=(*search.goal.targets, *goal.targets), needs_done=True)
                    return GeneratedEpisode(search.start, both, round(length, 3))
        raise SceneError("cannot make an episode with a passed goal: no start shows one thing and hides another")

    def approach_episode(self, number: int) -> GeneratedEpisode:
        """Generates a short walk to a ball, which can be seen from the start by turning round."""
        rng = random.Random(f"{number}/approach")
        spots = self.graph.spots
        for _ in range(ATTEMPTS):
            ball = self._pick(rng, by_name=False)
            goal = self._goal("reach", [ball], by_name=False)
            route = Route(self.graph, [self._region(goal, 0)])
            gaps = np.linalg.norm(spots[:, :2] - np.array(ball)[:2], axis=1)
            is_near = (APPROACH_M[0] <= gaps) & (gaps <= APPROACH_M[1])
            fitting = self._usable & is_near & (route.graph_lengths_m <= MAX_APPROACH_PATH_M)
            for _ in range(ATTEMPTS if fitting.any() else 0):
                start = self._spot_among(fitting, rng)
                eye = np.add(start, (0, 0, self._body.size.eye_height))
                if self.space.is_in_sight(eye, np.array([ball])).all() and (length := route.shortest_m(start)):
                    return GeneratedEpisode(_facing_anywhere(start, rng), goal, round(length, 3))
        raise SceneError("cannot make an approach episode: the scene has no room to move")

    def any_start(self, number: int) -> Pose:
        """Picks a start somewhere from which the body can get to the rest of the scene."""
        rng = random.Random(f"{number}/start")
        starts = (self._spot_among(self._usable, rng) for _ in range(ATTEMPTS))
        start = next((spot for spot in starts if can_roam_from(self.graph, spot)), point(self.graph.spots[0]))
        return _facing_anywhere(start, rng)

    def out_of_the_way(self, episode: GeneratedEpisode) -> Point:
        """Finds where a bystander can stand: as far from the goal as can be, so that no short way there passes it."""
        lengths = Route(self.graph, [self._region(episode.goal, 0)]).graph_lengths_m
        is_clear = np.linalg.norm(self.graph.spots - episode.start.feet, axis=1) > CLEAR_OF_THE_START_M
        fitting = self._usable & np.isfinite(lengths) & (is_clear | ~is_clear.any())
        return point(self.graph.spots[np.where(fitting, lengths, -1).argmax()])

    @functools.cached_property
    def _objects(self) -> list[str]:
        return named_objects(self._body.space.scene)

    def _find_among(self, number: int, names: Sequence[str | Description]) -> GeneratedEpisode | None:
        """Generates a search episode, whose goal differs from its neighbours' where there are enough."""
        present = sorted(names, key=str)
        random.Random("/".join(map(str, present))).shuffle(present)
        piles = [present[first::FINDS_IN_A_SCENE] for first in range(FINDS_IN_A_SCENE)]

        def from_own_pile(own: int) -> GeneratedEpisode | None:
            return next(self._finds(own, piles[own % FINDS_IN_A_SCENE]), None)

        if episode := from_own_pile(number):
            return episode
        neighbours = map(from_own_pile, range(number - FINDS_IN_A_SCENE + 1, number + FINDS_IN_A_SCENE))
        taken = {neighbour.goal.reach for neighbour in neighbours if neighbour}
        untaken = [name for name in present if name not in taken]
        return next(itertools.chain(self._finds(number, untaken), self._finds(number, present)), None)

    def _finds(self, number: int, names: list[str | Description]) -> Iterator[GeneratedEpisode]:
        """Yields search episodes. Those with a long path to a rare goal come first."""
        rng = random.Random(f"{number}/find")
        goals = [GoalConfig(reach=name, needs_done=True) for name in rng.sample(names, len(names))]
        for shortest_m, max_share in ((FIND_PATH_M[0], MAX_FIND_GOAL_SHARE), (FIND_PATH_M[0], 1.0), (0.0, 1.0)):
            for goal in goals:
                region = self._region(goal, 0)
                if not 0 < region.mean() <= max_share:
                    continue
                route = Route(self.graph, [region])
                (target,) = self._checked(goal).targets
                lengths = route.graph_lengths_m
                fitting = self._usable & ~region & (shortest_m <= lengths) & (lengths <= FIND_PATH_M[1])
                for _ in range(FIND_STARTS_TRIED if fitting.any() else 0):
                    start = self._spot_among(fitting, rng)
                    if not target.is_room and not is_hidden(target, self._body, start, self._camera, self._renderer):
                        continue
                    length = route.shortest_m(start)
                    if length is not None and length >= shortest_m and can_roam_from(self.graph, start):
                        yield GeneratedEpisode(_facing_anywhere(start, rng), goal, round(length, 3))

    def _spot_among(self, allowed: np.ndarray, rng: random.Random) -> Point:
        spots = np.flatnonzero(allowed)
        return point(self.graph.spots[spots[rng.randrange(len(spots))]])

    def _pick(self, rng: random.Random, by_name: bool) -> str | Point:
        if by_name:
            return rng.choice(self._objects)
        height_m = markers.HEIGHT_SHARE * self._body.size.eye_height
        return point(np.add(self._spot_among(self._usable, rng), (0, 0, height_m)).round(2))

    def _goal(self, kind: str, targets: list[str | Point], by_name: bool) -> GoalConfig:
        goal: dict[str, object] = {kind: targets if kind == "visit" else targets[0]}
        if not by_name:
            # It must be touched. In a corridor, a blind walk would pass within a metre of any ball.
            touching_m = self._body.hull.radius + markers.RADIUS_SHARE * self._body.size.eye_height
            goal |= {"markers": True, "within_m": round(touching_m, 3)}
        return GoalConfig.model_validate(goal)

    def _checked(self, goal: GoalConfig) -> Goal:
        return new_goal(goal, self._body, self._camera, self._renderer)

    def _region(self, goal: GoalConfig, stop: int, view_margin: float = 1.0) -> np.ndarray:
        if goal.markers:  # each episode has balls of its own, so keeping their regions would only fill the memory
            return self._checked(goal).region(stop, self.graph)
        key = (goal.targets[stop], bool(goal.see), view_margin)
        if key not in self._regions:
            self._regions[key] = self._checked(goal).region(stop, self.graph, view_margin)
        return self._regions[key]


def _facing_anywhere(feet: Point, rng: random.Random) -> Pose:
    return Pose(*feet, float(rng.randrange(-165, 181, 15)))
