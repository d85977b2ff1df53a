"""Ollama's own API."""

import base64
import functools
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import httpx
import ollama
from pydantic import BaseModel

from simyard.errors import did_you_mean
from simyard.models import errors
from simyard.models.backends.logprobs import TOP_LOGPROBS, option_scores
from simyard.models.backends.servers.ollama_context import ContextSize, estimated_tokens
from simyard.models.backends.servers.request_fields import Fields, RequestFields, for_record
from simyard.models.backends.servers.tool_calls import blaming_unreadable_calls, chat_tools
from simyard.models.backends.servers.transport import BoundedTransport
from simyard.models.config import ModelConfig
from simyard.models.keys import api_key
from simyard.models.messages import Embeddings, Message, Reply, Request, ToolCall

DEFAULT_ADDRESS = "http://localhost:11434"
# Each of Ollama's runners words its refusal in its own way.
_TOO_LONG = re.compile(r"(?:exceeds|longer than) [\w' ]{0,30}context")


class _Listed(BaseModel):
    """A model in Ollama's list of installed ones, or of loaded ones."""

    name: str = ""
    model: str = ""
    digest: str = ""
    remote_host: str = ""
    context_length: int = 0


class _Listing(BaseModel):
    models: list[_Listed]


class _Client(ollama.Client):
    def post_chat(self, body: Fields) -> ollama.ChatResponse:
        """Sends a chat request. Unlike `chat`, it takes fields that the library does not know."""
        return self._request(ollama.ChatResponse, "POST", "/api/chat", json=body | {"stream": False})

    def listed(self, route: str, model: str) -> _Listed:
        """Gives the model's entry in a list. It is blank if the model is not there, or the server has no such list."""
        names = {model.casefold(), f"{model}:latest".casefold()}
        with suppress(errors.Refused, ollama.ResponseError, ValueError, TypeError, RecursionError):
            for entry in self._request(_Listing, "GET", route).models:
                if (entry.model or entry.name).casefold() in names:
                    return entry
        return _Listed()


class Ollama:
    def __init__(self, config: ModelConfig, key: str | None = None) -> None:
        self._config = config
        self._fields = RequestFields(config)
        self._address = config.base_url or os.environ.get("OLLAMA_HOST") or DEFAULT_ADDRESS
        key = api_key(config) if key is None else key
        self._client = _Client(
            self._address,
            transport=BoundedTransport(config, self._address, "is `ollama serve` running?"),
            headers={"authorization": f"Bearer {key}"} if key else None,
        )
        self._embedder = config.embedding_model or config.model
        self._contexts = {
            model: ContextSize(config.context_size, functools.cache(functools.partial(self._context_limit, model)))
            for model in (config.model, self._embedder)
        }

    def prepare(self) -> bool | None:
        with self._explained(self._config.model):
            capabilities = self._client.show(self._config.model).capabilities
        return None if capabilities is None else "vision" in capabilities

    def stated_weights(self, *, of_embedder: bool = False) -> str | None:
        installed = self._client.listed("/api/tags", self._embedder if of_embedder else self._config.model)
        # A cloud model's digest is that of a stub, which stays the same when the model changes.
        return None if installed.remote_host else installed.digest or None

    def chat(self, request: Request, seed: int) -> Reply:
        model, messages = self._config.model, [_message(message) for message in request.messages]
        weights = self.stated_weights()
        tools = chat_tools(request)
        prompt = [*request.messages, Message(json.dumps(tools))] if tools else request.messages
        size = self._context_for(model, estimated_tokens(prompt) + self._config.max_tokens)
        with self._fields.sending(self._wanted(request, seed, size) | tools, ("logprobs", "top_logprobs")) as sent:
            given_size = sent.get("options", {}).get("num_ctx")
            with self._growing(model, size, given_size), self._explained(model), blaming_unreadable_calls(model):
                response = self._client.post_chat({"model": model, "messages": messages, **sent})
        tokens = (response.prompt_eval_count or 0, response.eval_count or 0)
        if self._is_full(sum(tokens), given_size, response.done_reason == "length"):
            raise self._overflow(model, size, given_size).costing(*tokens)
        phases_ns = {
            "load": response.load_duration,
            "prompt": response.prompt_eval_duration,
            "generation": response.eval_duration,
        }
        text = response.message.content or ""
        functions = [call.function for call in response.message.tool_calls or ()]
        return Reply(
            phases_ms={name: spent // 1_000_000 for name, spent in phases_ns.items() if spent is not None} or None,
            text=text,
            cut_off=response.done_reason == "length" or response.done is False,
            thinking=response.message.thinking or "",
            scores=option_scores(request.options, text, response.logprobs),
            input_tokens=tokens[0],
            output_tokens=tokens[1],
            sent=for_record(sent),
            weights=weights,
            tool_calls=tuple(ToolCall(called.name, json.dumps(dict(called.arguments))) for called in functions),
        )

    def _wanted(self, request: Request, seed: int, context_size: int) -> Fields:
        config = self._config
        options = config.model_dump(
            include={"temperature", "repeat_penalty", "repeat_last_n", "min_p"}, exclude_none=True
        )
        options |= {"num_ctx": context_size, "num_predict": config.max_tokens, "seed": seed}
        # Otherwise Ollama drops the front of a prompt that does not fit, or of one whose reply fills the context.
        fields: Fields = {"options": options, "truncate": False, "shift": False}
        if config.thinking_is_off:
            fields["think"] = False
        elif config.think is not None:
            fields["think"] = "low" if config.think == "minimal" else config.think  # Ollama's lowest level
        if request.schema:
            fields["format"] = request.schema
        if request.options:
            fields |= {"logprobs": True, "top_logprobs": TOP_LOGPROBS}
        return fields

    def embed(self, texts: Sequence[str]) -> Embeddings:
        model, weights = self._embedder, self.stated_weights(of_embedder=True)
        size = self._context_for(model, max(estimated_tokens([Message(text)]) for text in texts))
        with self._growing(model, size, size), self._explained(model):
            response = self._client.embed(model, list(texts), truncate=False, options={"num_ctx": size})
        return Embeddings([list(vector) for vector in response.embeddings], response.prompt_eval_count or 0, weights)

    def installed_models(self) -> list[str]:
        with self._explained():
            return [entry.model or "" for entry in self._client.list().models]

    def _context_for(self, model: str, tokens: int) -> int:
        # Workers that share a server would otherwise make it load the model again for each other's sizes.
        return self._contexts[model].holding(tokens, self._client.listed("/api/ps", model).context_length)

    def _context_limit(self, model: str) -> int | None:
        with suppress(errors.Refused, ValueError):
            facts = self._client.show(model).modelinfo or {}
            limits = (value for name, value in facts.items() if re.fullmatch(r"[^.]+\.context_length", name))
            return next(map(int, limits), None)
        return None

    def _is_full(self, tokens: int, given_size: int | None, is_cut_off: bool) -> bool:
        """Whether a prompt and its reply ran into the end of the context."""
        if is_cut_off and tokens >= self._contexts[self._config.model].limit:
            return True
        return given_size is not None and tokens >= given_size

    def _overflow(self, model: str, size: int, given_size: int | None) -> errors.ModelError:
        """Gives the error for a context that proved too small.

        It asks for another attempt where a larger one can be had.
        """
        if given_size != size:
            return errors.PromptTooLong(
                f"the prompt and its reply are too long for the context of {self._config.label}; "
                "take num_ctx out of omit and extra_body, so that the context can grow"
            )
        context = self._contexts[model]
        if context.grow_past(size):
            return errors.AskAgain(f"a context of {size:,} tokens is too small; asking again with a larger one")
        return errors.too_long(f"ollama:{model}", context.limit)

    @contextmanager
    def _growing(self, model: str, size: int, given_size: int | None) -> Iterator[None]:
        try:
            yield
        except errors.Refused as refusal:
            if _TOO_LONG.search(refusal.detail):
                raise self._overflow(model, size, given_size) from None
            raise

    @contextmanager
    def _explained(self, model: str = "") -> Iterator[None]:
        try:
            yield
        except errors.Refused as refusal:
            if not (model and refusal.status == 404 and "model" in refusal.detail):
                raise
            advice = f"run `ollama pull {model}`"
            with suppress(errors.ModelError):
                advice += f", or {did_you_mean(model, names)}" if (names := self.installed_models()) else ""
            raise errors.ModelError(f"{refusal}; {advice}") from None
        except (ollama.ResponseError, httpx.HTTPError, ValueError, TypeError, AttributeError, RecursionError):
            raise errors.malformed(self._address, "Ollama's API") from None


def _message(message: Message) -> dict[str, object]:
    fields: dict[str, object] = {"role": message.role, "content": message.text}
    if message.images:
        fields["images"] = [base64.b64encode(png).decode() for png in message.images]
    if message.tool_calls:
        functions = [{"name": call.name, "arguments": json.loads(call.arguments)} for call in message.tool_calls]
        fields["tool_calls"] = [{"function": function} for function in functions]
    if message.answers:
        fields["tool_name"] = message.answers.name
    return fields
