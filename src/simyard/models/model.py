"""Wraps any back end in a budget, retries, timing and recording."""

import functools
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from multiprocessing.pool import ThreadPool
from time import perf_counter, sleep
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from simyard.models.backends import BACKENDS, open_backend
from simyard.models.budget import Budget
from simyard.models.config import ModelConfig
from simyard.models.errors import AskAgain, ModelError, UnusableReply, prompt_cut
from simyard.models.keys import without_key
from simyard.models.messages import Backend, Call, Message, Reply, Request, StatesWeights, ToolCall
from simyard.models.replies.cut_prompts import was_cut
from simyard.models.replies.incomplete import why_incomplete
from simyard.models.replies.schemas import with_schema_in_prompt
from simyard.models.replies.sentences import SentenceStream, limits_prose
from simyard.models.replies.structured import read_structured
from simyard.models.replies.thinking import without_thinking
from simyard.models.seeds import Seeds, derived_seed

FIRST_BACKOFF_S = 0.5
MAX_BACKOFF_S = 30.0
MAX_RETRY_AFTER_S = 600.0
MAX_ERROR_CHARS = 800
# OpenAI takes 2,048 texts and 300,000 tokens in one request.
EMBEDDED_AT_ONCE = 256

T = TypeVar("T")
ShapeT = TypeVar("ShapeT", bound=BaseModel)


class Model:
    """A model that is safe to ask from several threads. `on_call` hears of every attempt, failed ones too."""

    def __init__(
        self,
        config: ModelConfig,
        *,
        seed: int = 0,
        on_call: Callable[[Call], None] = lambda call: None,
        backend: Backend | None = None,
    ) -> None:
        self.config = config
        self.budget = Budget(config.max_requests, config.max_total_tokens)
        self._seeds = Seeds(seed)
        self._on_call = on_call
        self._backend = backend or open_backend(config)
        self._concurrency = config.requests_at_once
        self._streams = BACKENDS[config.backend].streams
        self._slots = nullcontext() if self._streams else threading.Semaphore(self._concurrency)

    def prepare(self) -> bool | None:
        """Loads or finds the model, and says whether it accepts images: None when only asking can tell."""
        return self._retry(lambda _: self._backend.prepare())

    def stated_weights(self, *, of_embedder: bool = False) -> str | None:
        """Gives what tells the model's weights from any others, where that can be had without asking the model."""
        backend = self._backend
        if not isinstance(backend, StatesWeights):
            return None
        return self._retry(lambda _: backend.stated_weights(of_embedder=of_embedder))

    def ask(self, request: Request | str) -> Reply:
        """Gives a whole, non-empty reply, or raises a ModelError that names the cause."""
        return self._asking(_as_request(request), self._require_whole)()

    def ask_all(self, requests: Sequence[Request | str]) -> list[Reply]:
        """Gives replies in the order of the requests, with up to `concurrency` of them under way at once."""
        askings = [self._asking(_as_request(request), self._require_whole) for request in requests]
        if self._concurrency == 1 or len(requests) < 2:
            return [ask() for ask in askings]
        with ThreadPool(min(self._concurrency, len(requests))) as pool:
            return pool.map(lambda ask: ask(), askings, chunksize=1)

    def ask_structured(self, request: Request | str, shape: type[ShapeT], *, takes_prose: bool = False) -> ShapeT:
        """Gives the reply as a `shape`.

        With `takes_prose`, a reply in plain words fills a shape's one field of text.
        """

        def read(reply: Reply) -> ShapeT:
            text = without_thinking(self._require_whole(reply).text).strip()
            try:
                return read_structured(text, shape, takes_prose=takes_prose)
            except ValidationError as error:
                first = error.errors()[0]
                problem = f"{'.'.join(map(str, first['loc']))} {first['msg']}".strip()
                raise UnusableReply(
                    f"the reply of {self.config.label} does not fit {shape.__name__}: {problem}", transient=True
                ) from None

        return self._asking(replace(_as_request(request), schema=shape.model_json_schema()), read)()

    def probe(self, request: Request) -> Reply:
        """Asks as `ask` does, but returns an empty or cut-off reply as it is."""
        return self._asking(request, lambda reply: reply)()

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        batches = (texts[start : start + EMBEDDED_AT_ONCE] for start in range(0, len(texts), EMBEDDED_AT_ONCE))
        return [vector for batch in batches for vector in self._retry(functools.partial(self._embed, batch))]

    def _asking(self, request: Request, read: Callable[[Reply], T]) -> Callable[[], T]:
        """Takes the request's seed now, and returns the function that asks, which any thread may call."""
        seed = self._seeds.take(request)
        # The same seed would bring the same unusable reply again. An outage keeps it, and so changes no result.
        return lambda: self._retry(lambda unusable: self._chat(request, derived_seed(seed, unusable), read))

    def _retry(self, attempt: Callable[[int], T]) -> T:
        """Tries until it works. `attempt` is given the number of unusable replies so far."""
        failures = unusable = 0
        while True:
            try:
                return attempt(unusable)
            except AskAgain:
                continue  # another request, so no retry is used up; a back end has only so much to change
            except ModelError as error:
                if not error.transient or failures == self.config.retries:
                    tries = f" (tried {failures + 1} times)" if failures and error.transient else ""
                    raise type(error)(self._describe(error) + tries) from None
                if isinstance(error, UnusableReply):
                    unusable += 1  # a model that answered badly needs no time to recover
                else:
                    self._wait(error, failures)
                failures += 1

    def _wait(self, error: ModelError, attempt: int) -> None:
        wait_s = error.retry_after_s
        if wait_s is None:
            wait_s = min(FIRST_BACKOFF_S * 2**attempt, MAX_BACKOFF_S)
        if wait_s > MAX_RETRY_AFTER_S:
            raise ModelError(f"{self._describe(error)}; it asks for a wait of {wait_s:,.0f} s, so try later") from None
        sleep(wait_s)

    def _chat(self, request: Request, seed: int, read: Callable[[Reply], T]) -> T:
        if self.config.uses_server:
            request = with_schema_in_prompt(request)
        with self._slots:
            self.budget.take_request()
            started = perf_counter()
            reply = None
            try:
                reply = self._backend.chat(request, seed)
                reply = replace(reply, text=self._clean(reply.text), thinking=self._clean(reply.thinking))
                reply = replace(reply, tool_calls=tuple(map(self._clean_call, reply.tool_calls)))
                if self.config.answer_in_thinking and not (reply.text.strip() or reply.cut_off):
                    reply = replace(reply, text=reply.thinking, thinking="")
                reply = replace(reply, wall_ms=_ms_since(started))
                self.budget.spend(reply.input_tokens, reply.output_tokens)
                if self.config.uses_server and was_cut(request, reply):
                    raise prompt_cut(self.config.label, reply.input_tokens)
                if limits_prose(request) and not self._streams and (answer := without_thinking(reply.text)).strip():
                    reply = SentenceStream(request).finish(replace(reply, text=answer))
                result = read(reply)
            except ModelError as error:
                self.budget.spend(*error.tokens)
                self._on_call(Call(request, reply, self._describe(error), _ms_since(started)))
                raise
            self._on_call(Call(request, reply, None, reply.wall_ms))
            return result

    def _embed(self, texts: Sequence[str], attempt: int) -> list[list[float]]:
        request = Request(tuple(Message(text) for text in texts), purpose="embed")
        with self._slots:
            self.budget.take_request()
            started = perf_counter()
            try:
                result = self._backend.embed(texts)
                if len(result.vectors) != len(texts):
                    raise ModelError(f"asked for {len(texts)} embeddings and got {len(result.vectors)}")
            except ModelError as error:
                self._on_call(Call(request, None, self._describe(error), _ms_since(started)))
                raise
            self.budget.spend(result.input_tokens)
            reply = Reply("", input_tokens=result.input_tokens, wall_ms=_ms_since(started), weights=result.weights)
            self._on_call(Call(request, reply, None, reply.wall_ms, result.vectors))
            return result.vectors

    def _require_whole(self, reply: Reply) -> Reply:
        if fault := why_incomplete(reply, self.config):
            raise UnusableReply(f"the reply of {self.config.label} {fault}", transient=not self.config.stand_in)
        return reply

    def _clean(self, text: str) -> str:
        # JSON can carry half of a surrogate pair, which no file or terminal accepts.
        return without_key(text, self.config).encode(errors="replace").decode()

    def _clean_call(self, call: ToolCall) -> ToolCall:
        return replace(call, name=self._clean(call.name), arguments=self._clean(call.arguments))

    def _describe(self, error: ModelError) -> str:
        return self._clean(str(error))[:MAX_ERROR_CHARS]


def _as_request(request: Request | str) -> Request:
    return Request((Message(request),)) if isinstance(request, str) else request


def _ms_since(started: float) -> int:
    return round((perf_counter() - started) * 1000)
