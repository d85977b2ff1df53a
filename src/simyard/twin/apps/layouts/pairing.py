"""Gives every layout the same trips, and notes each start and goal that a layout spoils."""

from collections.abc import Sequence
from dataclasses import dataclass

from simyard.errors import SimyardError
from simyard.spatial.pose import Pose
from simyard.twin.apps.layouts.layout import Layout
from simyard.twin.apps.layouts.results import ProblemKind, TripProblem
from simyard.twin.apps.layouts.trips import Trip, place_in_words
from simyard.twin.sim.starts import Warn

DRAWS_PER_TRIP = 5  # layouts that spoil more than four in five generated trips have too little in common


@dataclass(frozen=True)
class PlacedTrip:
    """A trip with its start in each layout, or with none if it cannot be run in all of them."""

    number: int
    trip: Trip
    starts: list[Pose]


class Pairing:
    """Places trips in all the layouts at once."""

    def __init__(self, layouts: Sequence[Layout], warn: Warn) -> None:
        self._layouts = layouts
        self._warn = warn
        self._problems: dict[tuple[str, ProblemKind, str], list[int]] = {}
        names = [layout.goal_names() for layout in layouts]
        for layout, own in zip(layouts, names, strict=True):
            for name in sorted(set().union(*names) - own):
                if layout.why_not_a_goal(name):
                    self.note(layout, "goal_missing", name)

    @property
    def problems(self) -> list[TripProblem]:
        """The problems found so far. Those that touch a trip come first."""
        found = [
            TripProblem(layout=at, kind=kind, name=name, trips=n) for (at, kind, name), n in self._problems.items()
        ]
        return sorted(found, key=lambda problem: not problem.trips)

    def note(self, layout: Layout, kind: ProblemKind, name: str, trip: int | None = None) -> None:
        """Keeps a problem once, with all the trips that it touches."""
        trips = self._problems.setdefault((layout.name, kind, name), [])
        if trip and trip not in trips:
            trips.append(trip)

    def given(self, trips: Sequence[Trip]) -> list[PlacedTrip]:
        """Places the user's own trips. A name that no layout knows is a slip, and is refused before anything runs."""
        for number, trip in enumerate(trips, 1):
            self._refuse_unknown_names(trip, f"trip {number}")
        return [PlacedTrip(number, trip, self._starts(trip, number)) for number, trip in enumerate(trips, 1)]

    def generated(self, count: int) -> list[PlacedTrip]:
        """Generates trips in the first layout. One is passed over if another layout lacks its goal or blocks its start.

        One whose way is cut off stays, since leaving it out would hide the worst that a layout can do.
        """
        placed: list[PlacedTrip] = []
        for trip in self._layouts[0].generated_trips(count * DRAWS_PER_TRIP):
            self._refuse_unknown_names(trip, "task.goal")
            if starts := self._starts(trip, None):
                placed.append(PlacedTrip(len(placed) + 1, trip, starts))
            elif self._layouts[0].config.task.goal and not self._has_goals(trip, None):
                break  # every trip has this goal
            if len(placed) == count:
                return placed
        self._warn(f"only {len(placed)} of the {count} trips could be made, as the layouts share too little")
        return placed

    def _refuse_unknown_names(self, trip: Trip, where: str) -> None:
        for target in trip.goal.targets:
            if all(layout.why_not_a_goal(target) for layout in self._layouts):
                raise SimyardError(f"{where}: no layout has the goal: {self._layouts[0].why_not_a_goal(target)}")
        if isinstance(room := trip.start, str) and all(layout.why_not_a_room(room) for layout in self._layouts):
            raise SimyardError(f"{where}: no layout has the start: {self._layouts[0].why_not_a_room(room)}")

    def _starts(self, trip: Trip, number: int | None) -> list[Pose]:
        has_goals = self._has_goals(trip, number)
        starts = self._in_room(trip.start) if isinstance(trip.start, str) else self._at(*trip.start)
        for layout, start in zip(self._layouts, starts, strict=True):
            if start is None:
                lacks_room = isinstance(trip.start, str) and layout.why_not_a_room(trip.start)
                self.note(layout, "start_missing" if lacks_room else "start_blocked", trip.start_in_words, number)
        found = [start for start in starts if start]
        if not has_goals or len(found) < len(starts):
            return []
        return [Pose(*start.feet, start.yaw if trip.yaw is None else trip.yaw) for start in found]

    def _has_goals(self, trip: Trip, number: int | None) -> bool:
        lacking = [
            (layout, goal) for layout in self._layouts for goal in trip.goal.targets if layout.why_not_a_goal(goal)
        ]
        for layout, goal in lacking:
            self.note(layout, "goal_missing", place_in_words(goal), number)
        return not lacking

    def _at(self, x: float, y: float, z: float | None = None, yaw: float = 0.0) -> list[Pose | None]:
        return [Pose(*feet, yaw) if (feet := layout.standing_at(x, y, z)) else None for layout in self._layouts]

    def _in_room(self, room: str) -> list[Pose | None]:
        """Picks one start in the room for all layouts, if one is free in all. Or else each layout gets its own."""
        own = [layout.start_in(room) for layout in self._layouts]
        for start in filter(None, own):
            shared = self._at(*start.feet, start.yaw)
            if all(own) and all(shared) and all(layout.is_in_room(room, start.feet) for layout in self._layouts):
                return shared
        if all(own):
            self._warn(f"the layouts share no start in {room}, so each starts at its own spot in that room")
        return own
