"""Holds what the navigator keeps from goal to goal, and turns each view into one move."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from simyard.embodied.language.description import Description
from simyard.embodied.navigation.explorer import Explorer
from simyard.embodied.navigation.go_into import GoInto
from simyard.embodied.navigation.perception import Ask, Perception, PerceptionQuery
from simyard.embodied.navigation.rooms import RoomReader
from simyard.embodied.navigation.search import Search
from simyard.embodied.navigation.sightings import Sighting
from simyard.embodied.navigation.tasks import FindOut, GoTo, NavigationStep
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.view_memory import ViewMemory
from simyard.models import Reply

READS_PER_DECISION = 4  # of one view by one reader; with more waiting, it stands and recalls


class Navigator:
    """Keeps one map and one memory of views. Give it a goal, and then call `step` at each decision."""

    _task: GoTo | GoInto | FindOut

    def __init__(self, explorer: Explorer, perception: Perception) -> None:
        self.explorer = explorer
        self.looking_for = ""
        self._perception = perception
        self._memory = ViewMemory()
        self._search: Search | None = None
        self._under_way: list[NavigationStep] = []  # the rest of a move that takes several decisions

    @property
    def sightings(self) -> list[Sighting]:
        return self._search.sightings if self._search else []

    def search_for(self, wanted: Description, task: Callable[[Search], GoTo | FindOut]) -> None:
        self._search = Search(wanted, self.explorer, self._perception, recalls=len(self.explorer.trail) > 1)
        self._begin(str(wanted), task(self._search))
        self._memory.begin(self._search.readers)

    def go_into(self, kind: str) -> None:
        reader = RoomReader((kind,), self._perception)
        self._search = None
        self._begin(kind, GoInto(reader, self.explorer))
        self._memory.begin([reader])

    def step(self, view: DepthView, ask: Ask, decisions_left: int) -> NavigationStep:
        self.explorer.add_view(view)
        if not self._under_way:  # the views between overlap too much to be worth a model's time
            self.explorer.path = self.explorer.path[:0]
            self._memory.add(view)
            step = self._task.step(view, ask, decisions_left) if self._read(view, ask) else NavigationStep("recalling")
            self._under_way = [
                replace(step, command=move) for move in self.explorer.steering.in_decisions(step.command)
            ]
        step = self._under_way.pop(0)
        self.explorer.last_move = step.command
        return step

    def _begin(self, name: str, task: GoTo | GoInto | FindOut) -> None:
        self.looking_for = name
        self._task = task
        self._under_way = []
        self.explorer.begin_search()

    def _read(self, present: DepthView, ask: Ask) -> bool:
        """Has the readers ask about the views that wait for them. True when none is left."""
        readers = self._memory.readers
        for number in range(READS_PER_DECISION):
            if (reader := max(readers, key=lambda reader: len(reader.unread))).unread:
                view = reader.unread.popleft()
                reader.read(view, ask if view is present and not number else _about(view, ask, f"view{number}_"))
        if self._search:
            self._search.weigh()
        return not any(reader.unread for reader in readers)


def _about(view: DepthView, ask: Ask, prefix: str) -> Ask:
    """Makes questions about another view than the present one, under names of their own."""

    def ask_about(queries: Sequence[PerceptionQuery]) -> list[Reply]:
        return ask(
            [
                replace(query, purpose=prefix + query.purpose, rgb=view.rgb if query.rgb is None else query.rgb)
                for query in queries
            ]
        )

    return ask_about
