"""What players can ask of the town. A command is checked in full before it changes anything."""

import re
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from pydantic import Field, JsonValue, StringConstraints

from simyard.config.settings import Settings, any_case
from simyard.errors import SimyardError, did_you_mean
from simyard.people import importance
from simyard.people.claims import HELD, StatedStance
from simyard.people.names import namesake
from simyard.town.rules.activities import goods
from simyard.town.rules.body import walking
from simyard.town.rules.errands import controls, lifecycle
from simyard.town.rules.errands.request_parser import MAX_CHARS, RequestParser, words_of
from simyard.town.rules.social import announcements, meetings, senses
from simyard.town.rules.social.thinking import replan
from simyard.town.state.clock import HOUR
from simyard.town.state.rows import ENDED, Errand, Fact, Person, Site
from simyard.town.state.scenario import MAX_STEPS, Count, Id
from simyard.town.state.town_state import TownState
from simyard.town.state.values import PlayerRequest

MAX_PLAYERS = 32
MAX_WAITING_REQUESTS = 5

CLOSURE_IS_NEWS_S = 12 * HOUR  # after which people stop passing it on

Result = dict[str, str]
T = TypeVar("T")
_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARS)]
_Social = Literal["join", "walk", "chat", "tell"]
_ErrandControl = Literal["assign", "answer", "accept", "cancel", "pause_errand", "resume_errand", "reply"]
_Intervention = Literal["open", "close", "weather", "announce", "price"]


class CommandRefused(SimyardError):
    """The command cannot be carried out, and has changed nothing."""


class PlayerCommand(Settings):
    """One thing that a player asks for. Its `type` decides which of the other fields it needs."""

    type: Annotated[Literal[_Social, _ErrandControl, _Intervention, "pace", "save"], any_case]
    player: str | None = Field(None, max_length=200)
    resident: str | None = Field(None, max_length=200)
    errand: str | None = Field(None, max_length=200)
    meeting: str | None = Field(None, max_length=200)
    place: str | None = Field(None, max_length=200)
    text: _Words | None = None
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)] | None = None
    x: int | None = None
    y: int | None = None
    accept: bool | None = None
    weather: Annotated[Literal["clear", "rain"], any_case] | None = None
    paused: bool | None = None
    speed: Literal[1, 2, 4] | None = None
    fact: Id | None = None
    stance: StatedStance | None = None
    claim_text: _Words | None = None
    avoid: str | None = Field(None, max_length=200)
    item: str | None = Field(None, max_length=200)
    price: Count | None = None
    steps: list[dict[str, JsonValue]] | None = Field(None, min_length=1, max_length=MAX_STEPS)

    def need(self, field: str, value: T | None) -> T:
        """The value of a field that this type of command must have."""
        if value is None:
            raise CommandRefused(f"{self.type} needs `{field}`")
        return value


class Commands:
    """Carries out commands on one town."""

    def __init__(self, world: TownState) -> None:
        self._world = world

    @cached_property
    def parser(self) -> RequestParser:
        names = {key: person.name for key, person in self._world.people.items()}
        return RequestParser(self._world.setting.scenario, names)

    def apply(self, command: PlayerCommand) -> Result:
        handler: Callable[[PlayerCommand], Result | None] = getattr(self, f"_{command.type}")
        try:
            return handler(command) or {}
        except (controls.ErrandRefused, announcements.UnclearClaim) as refusal:
            raise CommandRefused(str(refusal)) from None

    def assign_unparsed(self, command: PlayerCommand) -> Result:
        """Leaves the request for the resident's mind to read, even if the local rules could."""
        return self._assign(command, parses=False)

    def person(self, name: str, *, player: bool = False) -> Person:
        """A resident or a player, by id or name."""
        people = self._world.people
        role = "player" if player else "resident"
        found = people.get(name) or self._called(name)
        if not found and (called := self._world.setting.directory.people_called(name)):
            if len(called) > 1:
                raise CommandRefused(self._world.setting.directory.namesakes(name))
            found = people[called[0]]
        if not found:
            hint = did_you_mean(name[:100], (person.name for person in people.values() if person.player == player))
            raise CommandRefused(f"{name[:100]!r} is not the name of one {role}; {hint}")
        if found.player != player:
            raise CommandRefused(f"{found.name} is not a player" if player else f"{found.name} is a player")
        return found

    def _called(self, name: str) -> Person | None:
        people = self._world.people
        if key := self.parser.people.get(words_of(name)):
            return people[key]
        # The parser drops accents, so it cannot tell Zoe from Zoë.
        spelling = namesake(name, (person.name for person in people.values()))
        found = [person for person in people.values() if person.name == spelling]
        return found[0] if len(found) == 1 else None

    def _player(self, command: PlayerCommand) -> Person:
        first = next((key for key, person in self._world.people.items() if person.player), None)
        if not (name := command.player or first):
            raise CommandRefused("this town has no player yet; join it first")
        return self.person(name, player=True)

    def _errand(self, command: PlayerCommand, *allowed: str) -> Errand:
        errand = self._world.errands.get(command.need("errand", command.errand))
        if not errand:
            raise CommandRefused(f"there is no current errand {command.errand!r}")
        if errand.status in ENDED or (allowed and errand.status not in allowed):
            raise CommandRefused(f"that errand is {errand.status.replace('_', ' ')}")
        self._require_giver(command, errand)
        return errand

    def _require_giver(self, command: PlayerCommand, errand: Errand) -> None:
        giver = self._world.people[self._world.errands.get(errand.parent or "", errand).giver]
        if command.player and giver.player and self._player(command) is not giver:
            raise CommandRefused(f"that errand is {giver.name}'s, so only {giver.name} can change it")

    def _place(self, command: PlayerCommand) -> str:
        name = command.need("place", command.place)
        return _id_of(name, self._world.setting.places, self.parser.places.get, "there is no place")

    def _join(self, command: PlayerCommand) -> Result:
        world = self._world
        name = command.need("name", command.name)
        known = next((person for person in world.people.values() if person.name.casefold() == name.casefold()), None)
        if known:
            if not known.player:
                raise CommandRefused(f"a resident is already called {name}")
            return {"player": known.id}
        tile = walking.free_tile_near(world, world.setting.anchor(world.setting.scenario.places[0].id))
        if tile is None or sum(person.player for person in world.people.values()) >= MAX_PLAYERS:
            raise CommandRefused(f"the town is full: it takes {MAX_PLAYERS} players")
        if not re.search(r"\w", name) or not name.isprintable():
            raise CommandRefused("a name needs a letter or a digit, and no control characters")
        player = world.add(Person(world.new_id("player"), name, True, tile, needs_at=world.now))
        vars(self).pop("parser", None)  # it does not know the new name
        world.log("joined", player.id, f"{name} came to town.")
        return {"player": player.id}

    def _walk(self, command: PlayerCommand) -> None:
        world = self._world
        player = self._player(command)
        grid = world.grid
        if command.place:
            place = world.setting.places[self._place(command)]
            goal = walking.free_spot(world, player, place) or world.setting.anchor(place.id)
        else:
            x, y = command.need("x", command.x), command.need("y", command.y)
            if not (0 <= x < grid.width and 0 <= y < grid.height and grid.tile(x, y) in world.setting.reachable):
                raise CommandRefused(f"there is no way to ({x}, {y})")
            goal = grid.tile(x, y)
        for request in player.requests:
            self._log_unsaid(player, request)
            if errand := world.errands.get(request.get("errand", "")):
                lifecycle.end(world, errand, "cancelled", f"{player.name} walked off before asking.")
        player.requests = []
        player.path = grid.path(player.tile, goal) or []
        player.stride = 0
        world.wake_after(player, 0)

    def _log_unsaid(self, player: Person, request: PlayerRequest) -> None:
        text = request["text"]
        self._world.log("unsaid", player.id, text, player=player.id, person=request["resident"], how=request["kind"])

    def _chat(self, command: PlayerCommand) -> None:
        player, request = self._request(command)
        steps = self.parser.parse(request["text"], request["resident"], player.id) or []
        self._queue(player, request | {"steps": [step.as_data() for step in steps]})

    def _tell(self, command: PlayerCommand) -> Result:
        player, request = self._request(command)
        telling = self._telling(command)
        fact, stance = announcements.statement_in(self._world, telling)
        request["fact"] = fact.id or self._world.new_id("fact")
        if fact.id or telling.claim_text or telling.avoid:  # else the claim starts when it is told
            announcements.enter(self._world, fact, request["fact"], telling.avoid)
            request["stance"] = stance
        self._queue(player, request)
        return {"fact": request["fact"]}

    def _announce(self, command: PlayerCommand) -> Result:
        world = self._world
        telling = self._telling(command)
        hearers = [self.person(command.resident)] if command.resident else list(world.people.values())
        return {"fact": announcements.announce(world, telling, hearers, is_public=not command.resident).id}

    def _telling(self, command: PlayerCommand) -> announcements.Telling:
        world = self._world
        key = command.fact
        if key and re.fullmatch(r"fact-\d+", key) and not announcements.claim_with_id(world, key):
            raise CommandRefused(f"there is no {key}, and such ids are the town's to give")
        avoid = command.avoid and _id_of(
            command.avoid, world.setting.places, self.parser.places.get, "there is no place"
        )
        stance = HELD[command.stance] if command.stance else None
        return announcements.Telling(command.need("text", command.text), key, stance, command.claim_text, avoid)

    def _price(self, command: PlayerCommand) -> None:
        shops = self._world.setting.shops
        name = command.need("item", command.item)
        price = command.need("price", command.price)
        items = {key for shop in shops.values() for key in shop.stock}
        item = _id_of(name, items, self.parser.items.get, "no shop sells")
        places = [self._place(command)] if command.place else list(shops)
        if not (sellers := [place for place in places if place in shops and item in shops[place].stock]):
            raise CommandRefused(f"{command.place or 'the town'} has no shop that sells {name}")
        for place in sellers:
            goods.set_price(self._world, place, item, price)

    def _assign(self, command: PlayerCommand, *, parses: bool = True) -> Result:
        world = self._world
        # Steps need no text, since they are put into words.
        player, request = self._request(command.model_copy(update={"text": ""}) if command.steps else command)
        resident = world.people[request["resident"]]
        if command.steps:
            errand = controls.assign_built(world, resident, player, command.steps, command.text, self.parser)
        else:
            errand = controls.assign(world, resident, player, request["text"], self.parser if parses else None)
        if errand.status not in ENDED:
            self._queue(player, request | {"errand": errand.id, "text": errand.text})
        return {"errand": errand.id, "status": errand.status}

    def _answer(self, command: PlayerCommand) -> Result:
        errand = self._errand(command, "asking")
        controls.answer(self._world, errand, command.need("text", command.text))
        return {"errand": errand.id, "status": errand.status}

    def _accept(self, command: PlayerCommand) -> None:
        controls.start(self._world, self._errand(command, "proposed"))

    def _cancel(self, command: PlayerCommand) -> None:
        lifecycle.end(self._world, self._errand(command), "cancelled")

    def _pause_errand(self, command: PlayerCommand) -> None:
        controls.pause(self._world, self._errand(command, "running", "blocked"))

    def _resume_errand(self, command: PlayerCommand) -> None:
        controls.start(self._world, self._errand(command, "paused"))

    def _reply(self, command: PlayerCommand) -> None:
        world = self._world
        player = self._player(command)
        accepts = command.need("accept", command.accept)
        meeting = world.meetings.get(command.need("meeting", command.meeting))
        unanswered = {*meeting.invited} - {*meeting.accepted, *meeting.declined} if meeting else set()
        if not meeting or meeting.status != "scheduled" or player.id not in unanswered:
            raise CommandRefused(f"{player.name} has no such invitation to answer")
        words = "Yes." if accepts else "No, thank you."
        meetings.answer(world, meeting, world.people[meeting.host], player, accepts, words, "player")

    def _close(self, command: PlayerCommand) -> None:
        world = self._world
        place = world.setting.places[self._place(command)]
        site = world.sites.get(place.id) or world.add(Site(place.id))
        if not site.closed:
            text = f"{place.name} is closed."
            stale_at = world.now + CLOSURE_IS_NEWS_S
            fact = world.add(Fact(world.new_id("fact"), text, importance.PERSONAL, stale_at))
            site.closed = fact.id
            world.log("closed", None, fact.text, place=place.id)
            for person in world.people.values():
                if not person.asleep and world.grid.sees(person.tile, world.setting.anchor(place.id)):
                    senses.witness(world, person, fact)
                    replan(world, person, fact.text)

    def _open(self, command: PlayerCommand) -> None:
        world = self._world
        site = world.sites.get(self._place(command))
        if site and site.closed:
            world.facts[site.closed].stale_at = world.now
            site.closed = None
            world.log("opened", None, f"{world.setting.places[site.id].name} is open again.", place=site.id)

    def _weather(self, command: PlayerCommand) -> None:
        weather = command.need("weather", command.weather)
        if weather != self._world.meta.weather:
            self._world.meta.weather = weather
            self._world.log("weather", None, "It has begun to rain." if weather == "rain" else "The rain has stopped.")

    def _pace(self, command: PlayerCommand) -> None:
        meta = self._world.meta
        meta.paused = meta.paused if command.paused is None else command.paused
        meta.speed = command.speed or meta.speed

    def _save(self, command: PlayerCommand) -> None:
        """Does nothing, since every command is saved before it is answered."""

    def _request(self, command: PlayerCommand) -> tuple[Person, PlayerRequest]:
        player = self._player(command)
        resident = self.person(command.need("resident", command.resident))
        text = command.need("text", command.text)
        if len(player.requests) >= MAX_WAITING_REQUESTS:
            raise CommandRefused(f"{player.name} is already on the way to say {MAX_WAITING_REQUESTS} things")
        return player, {"kind": command.type, "resident": resident.id, "text": text}

    def _queue(self, player: Person, request: PlayerRequest) -> None:
        player.requests = [*player.requests, request]
        self._world.wake_after(player, 0)


def _id_of(name: str, ids: Collection[str], look_up: Callable[[str], str | None], refusal: str) -> str:
    """Returns the id that an id or a name stands for."""
    if not (key := name if name in ids else look_up(words_of(name))):
        raise CommandRefused(f"{refusal} {name!r}; {did_you_mean(name, ids)}")
    return key
