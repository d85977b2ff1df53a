"""Answers questions with a model where it can, and otherwise says that it fell back on rules, and why."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from simyard.errors import AgentFault, SimyardError
from simyard.models import BudgetExceeded, Call, Message, Model, Reply, Request
from simyard.models.errors import PromptTooLong, UnusableReply
from simyard.people.meanings import Meanings
from simyard.people.memory import Memory, MemoryStore
from simyard.people.recall import PAUSE_S, Recall
from simyard.town.events import CallTimes, MindState, MindStatus
from simyard.town.minds import offline
from simyard.town.minds.prompts import CHARACTER, filled
from simyard.town.minds.questions import MindQuestion, Values
from simyard.town.minds.reply_types import Speech, one_of, shape
from simyard.town.minds.settings import MindSettings
from simyard.town.minds.speech import Listener, Unspoken, Voice, unheard
from simyard.town.minds.turn import Turn
from simyard.town.rules.social.senses import BY_RULES
from simyard.town.rules.social.thinking import ALLOWANCE_USED, fallback
from simyard.town.state import clock
from simyard.town.state.values import Answer, Decision

ONLY_FOR_PLAYERS = "only the player's line was put to the model"
RECALLED, REFLECTED_ON = 6, 24  # memories in a prompt, so that it fits a small model's context


class NoUsableAnswer(Exception):
    """The model gave no usable answer. The message says why."""


class Occasion(NamedTuple):
    """Who asks the model, when, and about what. With the town's seed and the kind of prompt, it gives the seed."""

    resident: str
    time: int
    about: str  # tells apart what one resident asks at one time


class Mind:
    """Does the thinking of all of a town's residents, and counts what that costs."""

    def __init__(
        self,
        config: MindSettings,
        store: MemoryStore,
        seed: int,
        on_call: Callable[[Call], None],
        read_only: bool = False,
        *,
        may_fall_back: bool = True,
    ) -> None:
        """Without `may_fall_back`, a model that crashes or cannot be asked raises, and the town does not go on."""
        self._may_fall_back = may_fall_back
        self.config = config
        self.label = config.label
        self._store = store
        self._on_call = on_call
        self._model = Model(config.model, seed=seed, on_call=self._note) if config.model else None
        self.recall = Recall(
            store,
            self._open_embedder(),
            embeds_live=config.live_embeddings,
            keeps_vectors=not read_only,
            may_fall_back=may_fall_back,
            reranker=config.reranker,
        )
        # A server would be sent a request more for each line, and its model can sort out more notes by itself.
        embeds_here = config.live_embeddings and config.embedder and config.embedder.runs_in_process
        self._meanings = Meanings(self._embed) if embeds_here else None
        self.concurrency = config.model.requests_at_once if config.model else 0
        # With no clock to keep, a town would spend all its time waiting on a model that hangs, so pauses grow.
        self.doubles_pauses = False
        self.answers_only_players = False  # for a program that waits for one reply, and for nothing else
        self._paused_until = 0.0
        self._failures = 0
        self._is_spent = False
        self._error = ""
        self.is_interrupted = self._is_waiting = False
        self._outage: str | None = None
        self._phases_ms: dict[str, int] = {}
        self._counts = Counter[str]()
        self._milliseconds = Counter[str]()
        self._counting = threading.Lock()

    @property
    def is_available(self) -> bool:
        return bool(self._model) and not self._is_spent and time.monotonic() >= self._paused_until

    @property
    def stand_in(self) -> bool:
        """True until the model has given one usable answer, since until then all is the rules' doing."""
        return self.config.stand_in or not self._counts["answers"]

    def prepare(self) -> None:
        """Loads the model now, so that a download does not fall within someone's first question."""
        if self._model:
            self._model.prepare()

    def interrupt(self) -> None:
        """Makes `answer_all`, and nothing else, raise KeyboardInterrupt, now or when next called.

        It is for a signal handler.
        """
        self.is_interrupted = True
        if self._is_waiting:
            raise KeyboardInterrupt

    def answer_all(self, questions: list[MindQuestion]) -> list[Decision]:
        try:
            self._is_waiting = True
            if self.is_interrupted:
                raise KeyboardInterrupt
            if self.concurrency < 2 or len(questions) < 2:
                return list(map(self.answer, questions))
            # One by one, so that which texts are embedded together does not depend on the threads.
            recalled = [self._recall_for_model(question) for question in questions]
            with ThreadPool(min(self.concurrency, len(questions))) as pool:
                return pool.starmap(self._answer_from, zip(questions, recalled, strict=True), chunksize=1)
        finally:
            self._is_waiting = False

    def answer(self, question: MindQuestion, on_spoken: Listener = unheard) -> Decision:
        """Answers one question. `on_spoken` hears each sentence of a reply as soon as it has passed its checks."""
        return self._answer_from(question, self._recall_for_model(question), on_spoken)

    def answer_offline(self, question: MindQuestion, cause: str = "") -> Decision:
        if question.settled is not None:
            return _decision(question, BY_RULES, question.settled, [])
        responder = {"chat": offline.chat, "reflection": offline.reflection}.get(question.kind)
        memories = self._memories(question, may_embed=False) if responder else []
        by = self.fallback_label(cause or ("" if question.may_use_model else ALLOWANCE_USED))
        return _decision(question, by, responder(question, memories) if responder else question.by_rules, memories)

    def fallback_label(self, cause: str = "") -> str:
        if not self._model:
            return self.label
        standing = "the request cap is reached" if self._is_spent else "the model failed, so requests are paused"
        return fallback(cause or standing)

    def count_decisions(self, decided_by: Iterable[str]) -> None:
        for by in decided_by:
            self._count("decisions")
            if self._model and by.startswith(BY_RULES):
                self._count("fallbacks")

    def ask(
        self,
        kind: str,
        occasion: Occasion,
        persona: Values,
        memories: list[Memory],
        values: Values,
        fields: Mapping[str, object],
        *,
        takes_prose: bool = False,
        opening: tuple[Message, ...] = (),
        background: bool = False,
    ) -> dict[str, Any]:
        """Asks the model, and returns its JSON, which has the given fields.

        `values` fill the template of that kind of prompt.
        """
        assert self._model
        lines = (f"\n[{memory.id}] ({clock.in_words(memory.time)}) {memory.text}" for memory in sorted(memories))
        listed = "".join(lines)
        templates = self.config.prompts
        parts = {"persona": filled("persona", templates, persona), "task": filled(kind, templates, values)}
        prompt = filled("request", templates, parts | {"memories": f"You remember:{listed}" if memories else ""})
        messages = (*opening, Message(parts["task"])) if opening else (Message(prompt),)
        request = Request(messages, purpose=kind, labels=occasion._asdict(), background=background)
        with self._asking():
            reply = self._model.ask_structured(request, shape(kind.title(), fields), takes_prose=takes_prose)
        return reply.model_dump(exclude_unset=True)

    def consult(self, request: Request) -> Reply:
        """Puts a ready request to the model, and counts it as `ask` does. Raises NoUsableAnswer if that fails."""
        assert self._model
        with self._asking():
            return self._model.ask(request)

    def status(self) -> MindStatus:
        """The state of the model, and what has been asked of it."""
        budget = self._model.budget if self._model else None
        embedder = self.recall.embedder
        embeddings = self._counts["embed"]
        times = list(self._milliseconds.items())
        shared_embeddings = embeddings if embedder is self._model else 0
        return MindStatus(
            label=self.label,
            state=self._state(),
            retry_in_s=round(max(0.0, self._paused_until - time.monotonic()), 1),
            max_requests=self._model.config.max_requests if self._model else None,
            requests=budget.requests - shared_embeddings if budget else 0,
            input_tokens=budget.input_tokens if budget else 0,
            output_tokens=budget.output_tokens if budget else 0,
            embedding_requests=embeddings if embedder and not embedder.config.runs_in_process else 0,
            retrieval=self.recall.mode if self.config.retrieval else "off",
            answers=self._counts["answers"],
            errors=self._counts["errors"],
            decisions=self._counts["decisions"],
            fallbacks=self._counts["fallbacks"],
            failing=self._outage,
            last_error=self._error or self.recall.error or None,
            last_call_ms=self._phases_ms,
            calls={kind: CallTimes(count=self._counts[kind], mean_ms=ms // self._counts[kind]) for kind, ms in times},
        )

    def warnings(self) -> list[str]:
        """What a user should know once the town has run."""
        error = self.status()["last_error"]
        share = f"{self._counts['fallbacks']:,} of {self._counts['decisions']:,}"
        return [f"rules stood in for the model in {share} decisions; the last error: {error}"] if error else []

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """Counts one request, and turns its failure into NoUsableAnswer, with a pause where the model is unwell."""
        try:
            yield
        except AgentFault as fault:
            self._error = str(fault)
            self._count("errors")
            if isinstance(fault, UnusableReply):
                self._outage = None
                raise NoUsableAnswer("the model's answer was invalid") from None
            if not self._may_fall_back:
                raise
            raise NoUsableAnswer("the agent crashed") from None
        except SimyardError as error:
            self._error = str(error)
            if not self._may_fall_back:
                raise
            if isinstance(error, BudgetExceeded):
                self._is_spent = True
                raise NoUsableAnswer("the request cap is reached") from None
            self._count("errors")
            if isinstance(error, PromptTooLong):  # the model is well, so other requests need no pause
                raise NoUsableAnswer("the prompt is too long for the model") from None
            doublings = min(self._failures, 10) if self.doubles_pauses else 0
            self._paused_until = time.monotonic() + PAUSE_S * 2**doublings
            self._failures += 1
            self._outage = str(error)
            raise NoUsableAnswer("the model failed") from None
        self._failures = 0
        self._outage = None
        self._count("answers")

    def _state(self) -> MindState:
        if not self._model:
            return "offline"
        if self._is_spent:
            return "capped"
        return "live" if self.is_available else "backing_off"

    def _open_embedder(self) -> Model | None:
        settings = self.config.embedder
        if settings is self.config.model:
            return self._model  # so that one budget covers both
        return Model(settings, on_call=self._note) if settings else None

    def _is_for_model(self, question: MindQuestion) -> bool:
        is_wanted = question.for_player or not self.answers_only_players
        return question.settled is None and question.may_use_model and self.is_available and is_wanted

    def _recall_for_model(self, question: MindQuestion) -> list[Memory]:
        return self._memories(question, may_embed=True) if self._is_for_model(question) else []

    def _answer_from(self, question: MindQuestion, memories: list[Memory], on_spoken: Listener = unheard) -> Decision:
        if not self._is_for_model(question):
            is_left_out = self.answers_only_players and not question.for_player
            return self.answer_offline(question, ONLY_FOR_PLAYERS if is_left_out else "")
        if question.turn:
            return self._take_turn(question, question.turn, memories, on_spoken)
        fields = question.fields
        if question.kind == "reflection":
            if not memories:
                return self.answer_offline(question)
            cited: Any = one_of(memory.id for memory in memories)
            sources = Annotated[list[cited], Field(min_length=1, max_length=5)]
            fields = {"text": Speech, "sources": sources}
        occasion = Occasion(question.resident, question.now, question.about)
        try:
            answer = self.ask(
                question.prompt or question.kind,
                occasion,
                question.persona,
                memories,
                question.values,
                fields,
                opening=question.opening,
                background=not question.for_player,
            )
        except NoUsableAnswer as cause:
            return self.answer_offline(question, str(cause))
        return _decision(question, self.label, question.read(answer), memories)

    def _take_turn(self, question: MindQuestion, turn: Turn, recalled: list[Memory], on_spoken: Listener) -> Decision:
        assert self._model
        labels = Occasion(question.resident, question.now, question.about)._asdict()
        templates = self.config.prompts
        voice = Voice(
            self._probe,
            Request((), purpose=question.kind, labels=labels, background=not question.for_player),
            templates,
            persona=filled("persona", {"persona": CHARACTER} | templates, question.persona),
            checks_replies=self.config.check_replies,
            is_small=self._model.config.runs_in_process,
            meanings=None if self.recall.error else self._meanings,
        )
        memories = turn.new_in(recalled)
        try:
            return _decision(question, self.label, voice.take(turn, memories, on_spoken), memories)
        except NoUsableAnswer as cause:
            return self.answer_offline(question, str(cause))
        except Unspoken as cause:
            return self.answer_offline(offline.after_a_refusal(question, turn), str(cause))

    def _probe(self, request: Request) -> Reply:
        """Asks as `consult` does, but takes the empty reply that is left when its first sentence is refused."""
        assert self._model
        with self._asking():
            return self._model.probe(request)

    def _embed(self, texts: Sequence[str]) -> list[list[float]]:
        assert self.recall.embedder
        try:
            return self.recall.embedder.embed(texts)
        except SimyardError as error:
            self._error = str(error)
            if not self._may_fall_back:
                raise
            raise NoUsableAnswer("the embedding model failed") from None

    def _memories(self, question: MindQuestion, *, may_embed: bool) -> list[Memory]:
        if question.kind == "reflection":
            # Reflections rest on direct memories only, so no inference is built on another.
            newest = self._store.memories(question.resident, limit=REFLECTED_ON)
            return [memory for memory in newest if memory.kind != "reflection"]
        if not question.cue or not self.config.retrieval:
            return []
        return self.recall.about(question.resident, question.cue, question.now, RECALLED, may_embed=may_embed)

    def _count(self, name: str) -> None:
        with self._counting:
            self._counts[name] += 1

    def _note(self, call: Call) -> None:
        with self._counting:
            self._counts[call.request.purpose] += 1
            self._milliseconds[call.request.purpose] += call.wall_ms
        self._phases_ms = (call.reply and call.reply.phases_ms) or self._phases_ms
        self._on_call(call)


def _decision(question: MindQuestion, by: str, answer: Answer | None, memories: list[Memory]) -> Decision:
    return {"thought": question.thought, "by": by, "answer": answer, "recalled": [memory.id for memory in memories]}
