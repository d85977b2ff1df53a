"""Answers questions with a model where it can, and otherwise says that it fell back on rules, and why."""

import time
from collections import Counter
from collections.abc import Callable
from multiprocessing.pool import ThreadPool
from typing import Annotated, Any

from pydantic import Field

from simyard.errors import SimyardError
from simyard.models import BudgetExceeded, Call, Message, Model, Request
from simyard.models.errors import UnusableReply
from simyard.town import clock
from simyard.town.minds import offline
from simyard.town.minds.config import MindConfig
from simyard.town.minds.questions import Answer, Question, Speech, one_of, shape
from simyard.town.minds.recall import Recall
from simyard.town.store import Store
from simyard.town.world import Memory

BACK_OFF_S = 30.0
RECALLED, REFLECTED_ON = 6, 24
_REFLECT = (
    'Draw one conclusion from these memories, about yourself or someone else, as "text". '
    'Give the numbers that it rests on as "sources".'
)


class Unavailable(Exception):
    """The model gave no usable answer. The message says why."""


class Mind:
    def __init__(
        self, config: MindConfig, store: Store, seed: int, on_call: Callable[[Call], None], read_only: bool = False
    ) -> None:
        self.config, self.label, self._store, self._on_call = config, config.label, store, on_call
        self._model = None if config.is_offline else Model(config.chat_model(), seed=seed, on_call=self._note)
        embedder = config.embedder()
        self.recall = Recall(
            store,
            Model(embedder, on_call=self._note) if embedder else None,
            embeds_live=config.embeds_live,
            keeps_vectors=not read_only,
        )
        self.concurrency = 0 if config.is_offline else 4 if config.provider.startswith("openai") else 1
        # With no clock to keep, a town would spend all its time waiting on a model that hangs, so rests grow.
        self.doubles_back_off = False
        self._resting_until, self._failures, self._is_spent, self._error = 0.0, 0, False, ""
        self._phases_ms: dict[str, int] = {}
        self._counts, self._milliseconds = Counter[str](), Counter[str]()

    @property
    def is_available(self) -> bool:
        return bool(self._model) and not self._is_spent and time.monotonic() >= self._resting_until

    def prepare(self) -> None:
        """Loads the model now, so that a download does not fall within someone's first question."""
        if self._model:
            self._model.prepare()

    def answer_all(self, questions: list[Question]) -> list[dict[str, Any]]:
        if self.concurrency < 2 or len(questions) < 2:
            return list(map(self.answer, questions))
        with ThreadPool(self.concurrency) as pool:
            return pool.map(self.answer, questions, chunksize=1)

    def answer(self, question: Question) -> dict[str, Any]:
        if question.settled is not None or not (question.may_use_model and self.is_available):
            return self.answer_offline(question)
        memories = self._memories(question, may_embed=True)
        task, fields = question.task, question.fields
        if question.kind == "reflection":
            if not memories:
                return self.answer_offline(question)
            cited: Any = one_of(memory.id for memory in memories)
            task, fields = (
                _REFLECT,
                {"text": Speech, "sources": Annotated[list[cited], Field(min_length=1, max_length=5)]},
            )
        try:
            answer = self.ask(question.kind, question.resident, question.persona, memories, task, fields)
        except Unavailable as cause:
            return self.answer_offline(question, str(cause))
        return _decision(question, self.label, question.read(answer), memories)

    def answer_offline(self, question: Question, cause: str = "") -> dict[str, Any]:
        if question.settled is not None:
            return _decision(question, "rules", question.settled, [])
        responder = {"chat": offline.chat, "reflection": offline.reflection}.get(question.kind)
        memories = self._memories(question, may_embed=False) if responder else []
        by = self.fallback_label(
            cause or ("" if question.may_use_model else "the resident's hourly requests are used up")
        )
        return _decision(question, by, responder(question, memories) if responder else None, memories)

    def fallback_label(self, cause: str = "") -> str:
        if not self._model:
            return self.label
        self._counts["fallbacks"] += 1
        standing = "the request cap is reached" if self._is_spent else "the model failed, and is left to rest"
        return f"rules (fallback: {cause or standing})"

    def ask(
        self, kind: str, resident: str, persona: str, memories: list[Memory], task: str, fields: dict[str, Any]
    ) -> Answer:
        assert self._model
        listed = "".join(f"\n[{each.id}] ({clock.in_words(each.time)}) {each.text[:400]}" for each in sorted(memories))
        prompt = f"{persona}\n{f'You remember:{listed}' if memories else ''}\n\n{task}\nAnswer in JSON."
        try:
            reply = self._model.ask_structured(
                Request((Message(prompt),), purpose=kind, labels={"resident": resident}), shape(kind.title(), fields)
            )
        except SimyardError as error:
            self._error = str(error)
            if isinstance(error, BudgetExceeded):
                self._is_spent = True
                raise Unavailable("the request cap is reached") from None
            self._counts["errors"] += 1
            if isinstance(error, UnusableReply):
                raise Unavailable("the model's answer was invalid") from None
            self._resting_until = time.monotonic() + BACK_OFF_S * (
                2 ** min(self._failures, 10) if self.doubles_back_off else 1
            )
            self._failures += 1
            raise Unavailable("the model failed") from None
        self._failures = 0
        return reply.model_dump()

    def status(self) -> dict[str, Any]:
        budget, embedder = self._model and self._model.budget, self.recall.embedder
        resting = max(0.0, self._resting_until - time.monotonic())
        return {
            "label": self.label,
            "state": "offline"
            if not self._model
            else "capped"
            if self._is_spent
            else "backing_off"
            if resting
            else "live",
            "retry_in_s": round(resting, 1),
            "max_requests": self._model.config.max_requests if self._model else None,
            **{name: getattr(budget, name, 0) for name in ("requests", "input_tokens", "output_tokens")},
            "embedding_requests": embedder.budget.requests
            if embedder and embedder.config.backend != "transformers"
            else 0,
            "retrieval": self.recall.mode if self.config.retrieval else "off",
            "errors": self._counts["errors"],
            "fallbacks": self._counts["fallbacks"],
            "last_error": self._error or self.recall.error or None,
            "last_call_ms": self._phases_ms,
            "calls": {
                kind: {"count": self._counts[kind], "mean_ms": total // self._counts[kind]}
                for kind, total in list(self._milliseconds.items())
            },
        }

    def _memories(self, question: Question, *, may_embed: bool) -> list[Memory]:
        if question.kind == "reflection":
            # Reflections rest on direct memories only, so no inference is built on another.
            return [
                each
                for each in self._store.memories(question.resident, limit=REFLECTED_ON)
                if each.kind != "reflection"
            ]
        if not question.cue or not self.config.retrieval:
            return []
        return self.recall.about(question.resident, question.cue, question.now, RECALLED, may_embed=may_embed)

    def _note(self, call: Call) -> None:
        self._counts[call.request.purpose] += 1
        self._milliseconds[call.request.purpose] += call.wall_ms
        self._phases_ms = (call.reply and call.reply.phases_ms) or self._phases_ms
        self._on_call(call)


def _decision(question: Question, by: str, answer: Answer | None, memories: list[Memory]) -> dict[str, Any]:
    return {"thought": question.thought, "by": by, "answer": answer, "recalled": [memory.id for memory in memories]}
