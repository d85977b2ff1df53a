"""One town: its state, its database and its mind, kept in step."""

import threading
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Self, TypeVar

from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.models import Call
from simyard.people.names import namesake
from simyard.town.config import Droppable
from simyard.town.minds.dialogue import reply_to
from simyard.town.minds.interview import Interview, checked_question, interview
from simyard.town.minds.mind import Mind
from simyard.town.minds.plugins import Action, Plugins
from simyard.town.minds.questions import MindQuestion, persona_of, question_for
from simyard.town.minds.settings import MindSettings, MindSource
from simyard.town.rules import flow
from simyard.town.rules.commands import CommandRefused, Commands, PlayerCommand, Result
from simyard.town.rules.inputs import apply_input
from simyard.town.scenario.files import default_scenario
from simyard.town.state.clock import TICK_S
from simyard.town.state.errand_values import ErrandData
from simyard.town.state.rows import RULES, PendingQuestion
from simyard.town.state.scenario import Scenario
from simyard.town.state.scenario_index import ScenarioIndex
from simyard.town.state.town_state import TickDelta, TownState
from simyard.town.state.values import TownInput
from simyard.town.storage.setup import TownSetup, saved_setup
from simyard.town.storage.smallworld_database import own_database
from simyard.town.storage.store import TownStore

T = TypeVar("T")


class ActionFailed(SimyardError):
    """A scenario's action or a plug-in could not be worked out, so the town no longer follows its author's rules."""


class Town:
    """Opens `database`, or starts a new town in it from `scenario` and `seed`. With no database, nothing is saved.

    A saved town needs its `plugins` again, unless `without` has "plugins".
    """

    def __init__(
        self,
        database: str | Path | None = None,
        scenario: Scenario | None = None,
        *,
        seed: int = 0,
        mind: MindSource | None = None,
        read_only: bool = False,
        plugins: Iterable[str | Action | type[Action]] = (),
        without: Collection[Droppable] = (),
    ) -> None:
        self.store = TownStore(own_database(Path(database)) if database else None, read_only=read_only)
        self.lock = threading.RLock()
        self.on_saved: Callable[[TickDelta, TownInput | None], None] = lambda delta, entry: None
        self.on_call: Callable[[Call], None] = lambda call: None
        self._action_errors: list[str] = []
        try:
            self.is_resumed = not self.store.is_empty
            if self.is_resumed:
                scenario = check(Scenario, self.store.scenario_data(), str(database))
            self.setting = ScenarioIndex(scenario or default_scenario())
            self.plugins = Plugins(plugins, self.setting)
            if not self.is_resumed:
                self.store.begin_town(flow.create_state(self.setting, seed))
            self._load()
            saved = saved_setup(self.store, self.world.meta)
            if not (read_only or "plugins" in without):
                saved.require_plugins(self.plugins, self.world.meta, database)
            self._open_mind(saved, mind.resolve() if mind else MindSettings(), without, read_only)
        except BaseException:
            self.store.close()
            raise

    def command(self, id: str | None = None, **fields: object) -> Result:
        """Carries out a player's command, and saves it.

        Sent again with the same `id`, it gives the first answer and does nothing.
        """
        as_given: TownInput = {"command": check(PlayerCommand, fields, "command").model_dump(exclude_none=True)}
        with self.lock:
            entry = as_given
            if name := entry["command"].get("name"):
                # Here and not in the rules, which must still replay a record in which both forms of a name joined.
                known = namesake(str(name), (person.name for person in self.world.people.values()))
                entry = {"command": entry["command"] | {"name": known or name}}
            if id and (receipt := self.store.receipt(id)):
                if receipt[0] not in (entry, as_given):
                    raise CommandRefused(f"the id {id} was already used for another command")
                return receipt[1]
            return self.apply(entry, id)

    def run(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        """Runs the town as fast as it can.

        Every thought is answered before the next tick, so a slow model changes nothing.

        Raises ActionFailed after the tick in which an action fails.
        """
        end = self.world.now + round(seconds / TICK_S) * TICK_S
        self._action_errors.clear()
        self.settle_thoughts()
        while self.world.now < end and not (until() or self._action_errors):
            self.tick()
            self.settle_thoughts()
        if self._action_errors:
            raise ActionFailed(self._action_errors[0])

    def errand(self, key: str) -> ErrandData:
        """An errand's steps, status and evidence, whether it is under way or has ended."""
        with self.lock:
            live = self.world.errands.get(key)
            if not (data := live.snapshot() if live else self.store.ended_errand(key)):
                raise CommandRefused(f"there is no errand {key[:100]!r}")
            return data

    def interview(self, resident: str, question: str) -> Interview:
        """Asks a resident a question from outside the town, which it does not change."""
        with self.lock:
            person = self.commands.person(resident)
            persona = persona_of(self.world, person)
            now = self.world.now
            question = checked_question(question)
            by_rules = reply_to(self.world, person, None, question)
        return interview(self.mind, person.id, persona, question, now, by_rules)

    def change_mind(self, mind: MindSettings) -> None:
        """Has the residents think with another mind from now on."""
        with self.lock:
            self._open_mind(saved_setup(self.store, self.world.meta), mind)

    def fork(self, database: str | Path, time: int | None = None) -> None:
        """Writes the town as it was at `time`, or as it is now, to a new database."""
        self.store.copy_until(time and time // TICK_S * TICK_S, Path(database).expanduser())

    def state_hash(self) -> str:
        """A hash that is equal for two towns only if their whole histories are."""
        with self.lock:
            return self.world.state_hash()

    def tick(self) -> None:
        self._upgrade_rules()
        self._change(lambda: flow.tick(self.world))

    def apply(self, entry: TownInput, key: str | None = None) -> Result:
        """Applies one input and saves it. Returns its result."""
        if "settings" not in entry:
            self._upgrade_rules()
        return self._change(lambda: apply_input(self.world, self.commands, entry), entry, key)

    def question(self, thought: PendingQuestion) -> MindQuestion:
        """Gathers all that a mind needs in order to answer."""
        return question_for(self.world, thought, self.plugins)

    def settle_thoughts(self) -> None:
        while self.world.thoughts:
            thoughts = sorted(self.world.thoughts.values(), key=lambda thought: not thought.for_player)
            for decision in self.mind.answer_all(list(map(self.question, thoughts))):
                self.apply({"decision": decision})

    def close(self) -> None:
        """Lets go of the database. Everything is already saved."""
        with self.lock:
            self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_mind(
        self, saved: TownSetup, mind: MindSettings, without: Collection[Droppable] = (), read_only: bool = False
    ) -> None:
        settings = saved.resumed(mind)
        setup = saved.after(self.plugins, settings, without)
        self.mind = Mind(settings, self.store, self.world.meta.seed, lambda call: self.on_call(call), read_only)
        if not read_only:
            if setup.model_dump() != saved.model_dump():
                self.store.keep_setup(self.world.now, setup.model_dump(mode="json", exclude_defaults=True))
            self._tell_rules_of(settings)

    def _tell_rules_of(self, mind: MindSettings) -> None:
        wanted = {
            "thoughts_per_hour": mind.thoughts_per_hour,
            "plans_by_model": mind.plans and bool(mind.model),
            "reflects": mind.reflections,
        }
        if bool(self.plugins.actions) != self.world.meta.has_plugins:
            wanted["has_plugins"] = bool(self.plugins.actions)
        news = {"news_by_model": bool(mind.model), "rules_stand_in": mind.rules_stand_in or not mind.model}
        wanted |= {name: value for name, value in news.items() if value != getattr(self.world.meta, name)}
        if any(getattr(self.world.meta, name) != value for name, value in wanted.items()):
            self.apply({"settings": wanted})

    def _upgrade_rules(self) -> None:
        """Upgrades a town that earlier rules saved. Opening one does not, so that it stays as it is."""
        if self.world.meta.rules < RULES:
            self.store.raise_version()
            self.apply({"settings": {"rules": RULES}})

    def _change(self, change: Callable[[], T], entry: TownInput | None = None, key: str | None = None) -> T:
        with self.lock:
            try:
                result = change()
                delta = self.world.take_delta()
                self.store.save(self.world, delta, entry, key, result)
            except CommandRefused:
                raise
            except BaseException:
                self._load()  # memory must never be ahead of the file
                raise
            if not self._action_errors:
                self._action_errors = [event["text"] for event in delta.events if event["kind"] == "action_error"]
            self.mind.count_decisions(delta.decided_by)
            self.on_saved(delta, entry)
            return result

    def _load(self) -> None:
        now, self.store.frame, tables = self.store.state_at()
        self.world = TownState(self.setting, now, tables)
        self.commands = Commands(self.world)
