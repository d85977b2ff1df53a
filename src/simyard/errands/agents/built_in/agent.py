"""Runs an errand from start to end: asks, searches, picks up, and delivers."""

import functools
from collections.abc import Collection, Sequence

import numpy as np

from simyard.embodied.camera import CameraConfig, png
from simyard.embodied.navigation.perception import PerceptionQuery
from simyard.errands.agents.base import Decision
from simyard.errands.agents.built_in.furniture import (
    BOXES_A_NAME,
    NAMES,
    WITH_AN_INSIDE,
    FurnitureFinder,
    Piece,
    look_alikes,
)
from simyard.errands.agents.built_in.patches import Patch
from simyard.errands.agents.built_in.people import People
from simyard.errands.agents.built_in.placing import top_of, what_opened
from simyard.errands.agents.built_in.search import LIKELY, POSSIBLE, Search
from simyard.errands.agents.built_in.things import CHECKS_A_VIEW, SeenThing, ThingFinder, is_same
from simyard.errands.agents.built_in.walker import Steps, Walker
from simyard.errands.agents.observation import Observation
from simyard.errands.events import Action, Statement
from simyard.errands.names import COLOURS, Colour, Kind, PlaceName, Thing
from simyard.errands.tasks.request import Order
from simyard.models import Message, Model, Reply, Request
from simyard.spatial.body_size import BodySize

ASKS_WITHIN_M, GIVES_WITHIN_M = 3.5, 1.4
MAX_ROUNDS = 3  # of the house, before it gives up on a thing or a place
REQUESTS_A_STEP = len(NAMES) * (1 + BOXES_A_NAME) + CHECKS_A_VIEW  # at most, over a whole errand


class GiveUp(Exception):
    """It has nowhere left to look."""


class BuiltInAgent:
    """Its plan is one generator of actions, which goes on after each new observation."""

    def __init__(self, model: Model, body: BodySize, camera: CameraConfig, stride_m: float, *, may_ask: bool) -> None:
        self._model = model
        self._new_walker = functools.partial(Walker, body, camera, stride_m)
        self._may_ask = may_ask
        self._things = ThingFinder(self._ask_model)
        self._furniture = FurnitureFinder(self._ask_model)
        self._told: list[Statement] = []
        self._asked: set[tuple[Colour, Kind]] = set()  # by shirt
        self._activity = ""
        self._plan: Steps[None] | None = None
        self._last_picture: tuple[np.ndarray, bytes] | None = None

    def decide(self, seen: Observation) -> Decision:
        if not self._plan:
            self._walker = self._new_walker(seen)
            self._people = People(self._walker)
            self._search = Search(self._walker, self._furniture)
            self._plan = self._run(seen.orders)
        self._walker.take_in(seen)
        self._things.add(self._walker.view, self._walker.patches)
        self._furniture.add(self._walker.view)
        self._people.add()
        self._told += [statement for speech in seen.heard for statement in speech.statements]
        try:
            return Decision(next(self._plan), self._activity)
        except (GiveUp, StopIteration):
            return Decision(Action("give up"), self._activity)

    def _run(self, orders: Sequence[Order]) -> Steps[None]:
        for order in orders:
            colour = order.colour or (yield from self._which_is_theirs(order))
            thing = yield from self._fetch(order.kind, colour)
            if isinstance(order.to, PlaceName):
                yield from self._put_away(thing, order.to)
            else:
                yield from self._hand_over(order)

    def _which_is_theirs(self, order: Order) -> Steps[Colour | None]:
        """Finds the owner, and asks. Forbidden to, it will take any thing of that kind."""
        self._activity = f"Looking for {order.to}, to ask which {order.kind} is meant"
        assert order.shirt
        within_m = ASKS_WITHIN_M
        while self._may_ask:
            for statement in self._told:
                if statement.is_own and statement.thing.kind == order.kind:
                    return statement.thing.colour
            if shirt := (yield from self._people.follow(order.shirt, within_m)):
                yield from self._ask(shirt, order.kind, None)
                within_m = GIVES_WITHIN_M  # for a second try, since someone nearer may have answered
            else:
                yield from self._search.go_on()
        return None

    def _fetch(self, kind: Kind, colour: Colour | None) -> Steps[Thing]:
        colours = [colour] if colour else COLOURS
        self._search.begin()
        while not ((thing := self._walker.seen.carried) and thing.kind == kind and thing.colour in colours):
            told = self._where_told(kind, colours)
            self._activity = f"Looking for the {colour or 'nearest'} {kind}{f', said to be {told}' if told else ''}"
            if found := self._things.likeliest(kind, colours, self._search.rounds):
                yield from self._pick_up(found, Thing(found.patch.colour, kind))
            elif shirt := self._someone_to_ask(kind):
                yield from self._ask(shirt, kind, colour)
            else:
                yield from self._search_on(
                    look_alikes(told.furniture) if told and told.preposition == "in" else (), told
                )
        return thing

    def _search_on(self, first: Collection[str], told: PlaceName | None) -> Steps[None]:
        if self._search.rounds >= MAX_ROUNDS:
            raise GiveUp
        yield from self._search.go_on(first, () if told and not self._search.rounds else WITH_AN_INSIDE)

    def _where_told(self, kind: Kind, colours: Collection[Colour]) -> PlaceName | None:
        fitting = (
            told for told in self._told if told.place and told.thing.kind == kind and told.thing.colour in colours
        )
        latest = max(fitting, key=lambda statement: statement.time_s, default=None)
        return latest.place if latest else None

    def _someone_to_ask(self, kind: Kind) -> Patch | None:
        near = (shirt for shirt in self._people.in_view() if shirt.distance_m <= ASKS_WITHIN_M)
        return next((shirt for shirt in near if self._may_ask and (shirt.colour, kind) not in self._asked), None)

    def _ask(self, shirt: Patch, kind: Kind, colour: Colour | None) -> Steps[None]:
        yield Action("ask", kind=kind, colour=colour)
        if self._walker.seen.was_refused:
            self._people.rule_out(shirt)
        else:
            self._asked.add((shirt.colour, kind))

    def _pick_up(self, found: SeenThing, wanted: Thing) -> Steps[None]:
        """Picks up what it saw. If that is another thing, it puts it back."""
        walker = self._walker
        found.tries += 1
        if not (yield from walker.come_to(found.patch.point, np.array(found.seen_from))):
            return
        if not (patch := next((patch for patch in walker.patches if is_same(patch, found.patch)), None)):
            return
        yield Action("pick", pixel=patch.pixel)
        if (carried := self._walker.seen.carried) and carried != wanted:
            found.learn(carried)
            yield from self._put_back(patch.point * (1, 1, 0) + (0, 0, patch.low_m))
        elif carried:
            self._things.forget(found)

    def _put_back(self, point: np.ndarray) -> Steps[None]:
        yield Action("put", pixel=self._walker.pixel_near(point))
        if self._walker.seen.carried:
            raise GiveUp

    def _hand_over(self, order: Order) -> Steps[None]:
        assert order.shirt
        self._activity = f"Taking the {self._walker.seen.carried} to {order.to}"
        self._search.begin()
        while self._walker.seen.carried:
            if shirt := (yield from self._people.follow(order.shirt, GIVES_WITHIN_M)):
                yield Action("give", pixel=shirt.pixel)
                if self._walker.seen.was_refused:
                    self._people.rule_out(shirt)
            else:
                yield from self._search.go_on()

    def _put_away(self, thing: Thing, place: PlaceName) -> Steps[None]:
        """Tries each piece that looks right. It reads no room's sign, and learns a place's name by using it."""
        self._activity = f"Looking for where the {thing} goes: {place}"
        self._search.begin()
        tried: set[Piece] = set()
        while True:
            at_least = POSSIBLE if self._search.rounds else LIKELY
            if not (piece := self._search.best_piece(look_alikes(place.furniture), at_least, tried)):
                yield from self._search_on((), place)
                continue
            tried.add(piece)
            if (yield from self._try_place(thing, place, piece)):
                return

    def _try_place(self, thing: Thing, place: PlaceName, piece: Piece) -> Steps[bool]:
        walker = self._walker
        if not (yield from walker.come_to(piece.point, piece.seen_from)):
            return False
        before = walker.points
        if place.preposition == "in":
            yield Action("open", pixel=walker.pixel_near(piece.point))
            aim = what_opened(piece.point, np.array(walker.view.eye), before, walker.points)
        else:
            aim = top_of(piece.point, before)
        yield Action("put", pixel=walker.pixel_near(aim))
        if walker.seen.result.endswith(f"{thing} {place}."):
            return True
        if not walker.seen.carried:
            yield from self._take_back(thing, aim)
        return False

    def _take_back(self, thing: Thing, near: np.ndarray) -> Steps[None]:
        patches = [patch for patch in self._walker.patches if patch.colour == thing.colour and patch.may_be_a_thing]
        if patches:
            yield Action("pick", pixel=min(patches, key=lambda patch: np.linalg.norm(patch.point - near)).pixel)
        if (carried := self._walker.seen.carried) and carried != thing:
            yield from self._put_back(near)
        yield from self._fetch(thing.kind, thing.colour)

    def _ask_model(self, queries: Sequence[PerceptionQuery]) -> list[Reply]:
        replies = []
        for query in queries:
            assert query.rgb is not None
            if not self._last_picture or self._last_picture[0] is not query.rgb:
                self._last_picture = query.rgb, png(query.rgb)
            message = Message(query.text, (self._last_picture[1],))
            labels = {"step": self._walker.seen.step}
            replies.append(self._model.ask(Request((message,), query.schema, query.options, query.purpose, labels)))
        return replies
