"""Keeps a town running in real time. Models are asked on other threads, so the town goes on while one thinks."""

import functools
import json
import threading
import time
from collections import deque
from collections.abc import Callable

from typing_extensions import TypedDict

from simyard.errors import SimyardError
from simyard.town import views
from simyard.town.events import MindStatus
from simyard.town.minds.questions import MindQuestion
from simyard.town.minds.settings import MindSettings
from simyard.town.play.embedded_mind import EmbeddedMind, EmbeddedMindStatus
from simyard.town.rules.commands import CommandRefused
from simyard.town.session import Town
from simyard.town.state.clock import PACE, TICK_S
from simyard.town.state.rows import PendingQuestion
from simyard.town.state.town_state import TickDelta

UPDATES_KEPT = 300  # for a client that reconnects
IDLE_S = 0.02  # between looks for a question to ask
RETRY_S = 2.0  # after a save has failed


class QueuedThought(TypedDict):
    resident: str
    kind: str
    state: str
    waited_s: float


class ReplyDraft(TypedDict):
    """The sentences of a reply to a player that have been written and checked so far."""

    resident: str
    player: str
    text: str


class LiveMindStatus(MindStatus):
    """The mind's status, with the questions that wait for it."""

    queue: list[QueuedThought]
    save_error: str | None
    embedded: EmbeddedMindStatus | None  # None in a town that began with a model


class LiveTown:
    """A town with a wall clock, which publishes its changes to any number of clients."""

    def __init__(
        self, town: Town, tell: Callable[[str], None] = lambda text: None, embedded: EmbeddedMind | None = None
    ) -> None:
        """Takes over the town's clock.

        `tell` is called when the model is lost or comes back, and when an action fails. `embedded` is the model that
        a player may start.
        """
        self.town = town
        self._tell = tell
        self._embedded = embedded
        self._drafts: dict[str, ReplyDraft] = {}  # by thought
        self._is_failing = False
        self.error: str | None = None
        self.stopping = threading.Event()
        self._updates: deque[str] = deque(maxlen=UPDATES_KEPT)
        self._number = 0
        self._asked_at: dict[str, float] = {}
        self._under_way: set[str] = set()
        self._failed_actions: set[str] = set()
        town.on_saved = self._publish
        self._clock = threading.Thread(target=self._keep_time, daemon=True)

    def start(self) -> None:
        self._clock.start()
        self._start_thinking()

    def stop(self) -> None:
        self.stopping.set()
        if self._embedded:
            self._embedded.stop()
        self._clock.join()

    def start_embedded(self) -> EmbeddedMindStatus:
        """Begins to fetch and load the embedded model. The town goes on offline until that is ready."""
        if not self._embedded:
            raise CommandRefused(f"the town already thinks with {self.town.mind.label}")
        self._embedded.start(self._change_mind, lambda cause: self._tell(f"warning: the town stays offline: {cause}"))
        return self._embedded.status()

    def snapshot(self) -> dict[str, object]:
        with self.town.lock:
            return {"number": self._number, "time": self.town.world.now, "state": views.shown(self.town.world.tables())}

    def updates_after(self, number: int | None) -> tuple[int, list[str]]:
        """Returns the newest update's number, and those after `number`.

        A client that is new, or too far behind, gets the whole state in place of what it missed.
        """
        with self.town.lock:
            if number is None or self._number - number > len(self._updates):
                return self._number, [json.dumps(self.snapshot())]
            return self._number, [self._updates[back] for back in range(number - self._number, 0)]

    def status(self) -> LiveMindStatus:
        with self.town.lock:
            queue = list(map(self._queued, self.town.world.thoughts.values()))
        embedded = self._embedded.status() if self._embedded else None
        return {**self.town.mind.status(), "queue": queue, "save_error": self.error, "embedded": embedded}

    def _change_mind(self, settings: MindSettings) -> None:
        self.town.change_mind(settings)
        self._start_thinking()
        self._tell(f"The town now thinks with {settings.label}")

    def _start_thinking(self) -> None:
        for _ in range(self.town.mind.concurrency):
            threading.Thread(target=self._think, daemon=True).start()
        model = self.town.mind.config.model
        if model and model.backend == "embedded":
            # This model puts other work aside for a player, so a thread must always be free to ask for one.
            threading.Thread(target=self._think, kwargs={"only_for_players": True}, daemon=True).start()

    def _queued(self, thought: PendingQuestion) -> QueuedThought:
        state = "generating" if thought.id in self._under_way else "queued"
        now = time.monotonic()
        waited_s = round(now - self._asked_at.get(thought.id, now), 1)
        return QueuedThought(resident=thought.resident, kind=thought.kind, state=state, waited_s=waited_s)

    def _publish(self, delta: TickDelta, _: object) -> None:
        for key, fields in delta.changes.get("thoughts", {}).items():
            if fields is None:
                self._asked_at.pop(key, None)
            else:
                self._asked_at[key] = time.monotonic()
        for event in delta.events:
            if event["kind"] == "action_error" and event["action"] not in self._failed_actions:
                self._failed_actions.add(event["action"])
                self._tell(f"error: {event['text']}")
        self._drafts = {key: draft for key, draft in self._drafts.items() if key in self.town.world.thoughts}
        self._add_update({"changes": views.shown(delta.changes), "events": delta.events})

    def _add_update(self, update: dict[str, object]) -> None:
        self._number += 1
        drafts = {"drafts": list(self._drafts.values())} if self._drafts else {}
        self._updates.append(json.dumps({"number": self._number, "time": self.town.world.now} | update | drafts))

    def _add_to_draft(self, key: str, sentence: str) -> None:
        with self.town.lock:
            thought = self.town.world.thoughts.get(key)
            if not (thought and "player" in thought.about):
                return
            text = f"{self._drafts[key]['text']} {sentence}" if key in self._drafts else sentence
            self._drafts[key] = ReplyDraft(resident=thought.resident, player=thought.about["player"], text=text)
            self._add_update({"changes": {}, "events": []})

    def _keep_time(self) -> None:
        due = time.monotonic()
        while not self.stopping.wait(max(0.001, due - time.monotonic())):
            # A machine that falls behind runs slower, and does not rush to catch up.
            due = max(due, time.monotonic() - IDLE_S) + TICK_S / PACE / self.town.world.meta.speed
            try:
                with self.town.lock:
                    if not (self.town.world.meta.paused or self._would_drop_a_reply()):
                        self.town.tick()
                        self._answer_without_model()
                self.error = None
            except SimyardError as error:
                self.error = str(error)
                due = time.monotonic() + RETRY_S

    def _would_drop_a_reply(self) -> bool:
        """True if the next tick would give up on what a model in this process is writing for a player.

        Such a model is only ever slow, so after an hour of its own time the town waits for it.
        """
        world, model = self.town.world, self.town.mind.config.model
        if not (model and model.runs_in_process):
            return False
        being_written = (thought for key, thought in world.thoughts.items() if key in self._under_way)
        return any(thought.for_player and thought.expires <= world.now + TICK_S for thought in being_written)

    def _answer_without_model(self) -> None:
        town = self.town
        for thought in list(town.world.thoughts.values()):
            if thought.id not in self._under_way and not (thought.may_use_model and town.mind.is_available):
                town.apply({"decision": town.mind.answer_offline(town.question(thought))})

    def _think(self, only_for_players: bool = False) -> None:
        while not self.stopping.wait(IDLE_S):
            if question := self._next_question(only_for_players):
                try:
                    decision = self.town.mind.answer(question, functools.partial(self._add_to_draft, question.thought))
                    if not self.stopping.is_set():
                        self.town.apply({"decision": decision})
                except SimyardError as error:
                    self.error = str(error)
                finally:
                    self._under_way.discard(question.thought)
                self._report_outage()

    def _report_outage(self) -> None:
        with self.town.lock:
            cause = self.town.mind.status().get("failing")
            label = self.town.mind.label
            if bool(cause) != self._is_failing:
                self._is_failing = bool(cause)
                warning = f"warning: {label} is unreachable, so rules stand in: {cause}"
                self._tell(warning if cause else f"{label} answers again")

    def _next_question(self, only_for_players: bool) -> MindQuestion | None:
        town = self.town
        with town.lock:
            untouched = (thought for key, thought in town.world.thoughts.items() if key not in self._under_way)
            waiting = [thought for thought in untouched if thought.may_use_model]
            if not waiting or not town.mind.is_available:
                return None
            thought = min(waiting, key=lambda thought: (not thought.for_player, thought.expires))
            if only_for_players and not thought.for_player:
                return None
            self._under_way.add(thought.id)
            return town.question(thought)
