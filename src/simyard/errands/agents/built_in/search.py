"""Searches the house: explores what is open, and then opens what the detector took for doors and furniture."""

from collections.abc import Collection

from simyard.embodied.language.command import Command
from simyard.errands.agents.built_in.furniture import FurnitureFinder, Piece
from simyard.errands.agents.built_in.walker import Steps, Walker
from simyard.errands.events import Action

LIKELY, POSSIBLE = 0.5, 0.1  # of a piece's chance
DOORWAY_PITCHES_DEG = (-50.0, -15.0)  # two looks that take an opened door off the map
TURN_DEG = 75.0


class Search:
    """Each call of `go_on` takes a few steps. `rounds` counts how often it has run out of places to look."""

    def __init__(self, walker: Walker, furniture: FurnitureFinder) -> None:
        self.rounds = 0
        self._walker = walker
        self._furniture = furniture
        self._opened: set[Piece] = set()  # or tried

    def begin(self) -> None:
        self.rounds = 0
        self._walker.explorer.begin_search()

    def go_on(self, first: Collection[str] = (), last: Collection[str] = ()) -> Steps[None]:
        """Looks into furniture with a name in `first` before it explores, and into that in `last` after the doors."""
        walker, explorer = self._walker, self._walker.explorer
        if piece := self.best_piece(first, LIKELY, self._opened):
            yield from self.open(piece)
        elif command := explorer.explore(lambda place: 1.0):
            yield walker.move(command)
        elif piece := self._next_to_open(first, last):
            yield from self.open(piece)
        elif command := explorer.sweep():
            yield walker.move(command)
        else:
            self.rounds += 1
            explorer.begin_search()
            if self.rounds == 1:
                self._furniture.look_anew()
            yield walker.move(Command(yaw_delta=TURN_DEG))

    def best_piece(self, names: Collection[str], at_least: float, skipped: Collection[Piece]) -> Piece | None:
        """Finds the nearest piece that has at least this chance of being one of these."""
        pieces = [piece for piece in self._furniture.proposed_as(names) if piece not in skipped]
        pieces.sort(key=lambda piece: self._walker.walk_m(piece.point * (1, 1, 0)))
        return next((piece for piece in pieces if self._furniture.chance(piece, names) >= at_least), None)

    def open(self, piece: Piece) -> Steps[None]:
        """Walks up to a piece, and tries to open it. What is inside then shows in the next view."""
        walker = self._walker
        self._opened.add(piece)
        if not (yield from walker.come_to(piece.point, piece.seen_from)):
            return
        yield Action("open", pixel=walker.pixel_near(piece.point))
        if "door" in walker.seen.result:
            for pitch_deg in DOORWAY_PITCHES_DEG:
                yield walker.tilt_to(pitch_deg)

    def _next_to_open(self, first: Collection[str], last: Collection[str]) -> Piece | None:
        likely = self.best_piece(["door", *last], LIKELY, self._opened)
        return likely or self.best_piece(["door", *first, *(last if self.rounds else ())], POSSIBLE, self._opened)
