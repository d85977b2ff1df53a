"""OpenAI's two APIs: Chat Completions, which most other servers imitate, and Responses."""

import base64
import functools
import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast
from urllib.parse import urlsplit

import httpx
import openai
from openai.types.chat import ChatCompletionMessage

from simyard.models import errors
from simyard.models.backends.logprobs import TOP_LOGPROBS, option_scores
from simyard.models.backends.servers import providers
from simyard.models.backends.servers.ollama import Ollama
from simyard.models.backends.servers.ollama_v1 import ollama_behind
from simyard.models.backends.servers.request_fields import Fields, RequestFields, for_record
from simyard.models.backends.servers.tool_calls import blaming_unreadable_calls, chat_tools, function_of
from simyard.models.backends.servers.transport import BoundedTransport
from simyard.models.config import ModelConfig
from simyard.models.keys import api_key
from simyard.models.messages import Embeddings, Message, Reply, Request, ToolCall
from simyard.models.replies.schemas import is_strict

OPENAI_ADDRESS = "https://api.openai.com/v1"
# Gemini adds the cause, as in "content_filter: PROHIBITED_CONTENT". Gateways pass on the model's own word.
_BLOCKED = ("content_filter", "refusal", "safety", "recitation", "prohibited_content")
_CUT_OFF = ("length", "model_length")  # the second is Mistral's, for a full context


class _Server(ABC):
    default_address: str
    api: str

    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        address = config.base_url or self.default_address
        self._address = address if urlsplit(address).path else f"{address}/v1"
        self._fields = RequestFields(config)
        self._transport = BoundedTransport(config, self._address, "is it running, and is base_url right?")
        self._http = httpx.Client(transport=self._transport, follow_redirects=True)
        self._client = openai.OpenAI(
            base_url=self._address,
            api_key=api_key(config) or "unused",  # without one, the client would send OPENAI_API_KEY
            http_client=cast(Any, self._http),
            timeout=config.timeout_s,
            max_retries=0,  # its own retries would escape the budget and the record
        )

    def prepare(self) -> bool | None:
        """Returns None, since neither API says whether a model accepts images."""
        return None

    def stated_weights(self, *, of_embedder: bool = False) -> str | None:
        return self._ollama.stated_weights(of_embedder=of_embedder) if self._ollama else None

    def chat(self, request: Request, seed: int) -> Reply:
        return self._ollama.chat(request, seed) if self._ollama else self._chat(request, seed)

    def embed(self, texts: Sequence[str]) -> Embeddings:
        if self._ollama:
            return self._ollama.embed(texts)
        model = self._config.embedding_model or self._config.model
        with self._explained():
            response = self._client.embeddings.create(
                model=model,
                input=[text or " " for text in texts],  # an empty one is refused
                encoding_format="float",
            )
            vectors = [item.embedding for item in sorted(response.data, key=lambda item: item.index)]
            return Embeddings(vectors, _count(response.usage, "prompt_tokens"), _weights(model, response))

    @abstractmethod
    def _chat(self, request: Request, seed: int) -> Reply: ...

    @functools.cached_property
    def _ollama(self) -> Ollama | None:
        if self._address == OPENAI_ADDRESS:
            return None
        return ollama_behind(self._address, self._config, api_key(self._config), self._http)

    def _refusal_to_answer(self, reason: str) -> errors.UnusableReply:
        return errors.UnusableReply(f"{self._config.label} refused to answer: {reason}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except errors.ModelError as error:
            raise providers.with_cause(error) from None
        except (openai.APIError, ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
            if isinstance(error.__cause__, errors.ModelError):  # version 2 of the client wraps what a transport raises
                raise providers.with_cause(error.__cause__) from None
            # The client does not check replies, so a wrong shape shows only when a field is read.
            raise errors.malformed(self._address, self.api) from None


class ChatCompletions(_Server):
    default_address = "http://localhost:11434/v1"
    api = "the Chat Completions API"

    def _chat(self, request: Request, seed: int) -> Reply:
        config = self._config
        # max_tokens has a newer name, and the schema is in the prompt too.
        optional = ["seed", "max_tokens", "response_format", "logprobs", "top_logprobs"]
        if config.thinking_is_off:  # a model that never thinks may refuse to be told so
            optional += ["reasoning_effort", "chat_template_kwargs"]
        sending = self._fields.sending(self._wanted(request, seed) | chat_tools(request), optional)
        with sending as sent, blaming_unreadable_calls(config.label), self._explained():
            response = self._client.chat.completions.create(
                model=config.model, messages=[self._message(message) for message in request.messages], extra_body=sent
            )
            return self._read(response, request, sent)

    def _read(self, response: Any, request: Request, sent: Fields) -> Reply:
        choice = response.choices[0]
        tokens = _tokens(response.usage, "prompt_tokens", "completion_tokens")
        reason = str(choice.finish_reason)
        if (error := getattr(choice, "error", None)) or reason == "error":
            raise self._transport.refusal(error or "the model failed part of the way through its reply")
        if reason.lower().startswith(_BLOCKED):
            raise self._refusal_to_answer(reason.replace("_", " ", 1)).costing(*tokens)
        if response.system_fingerprint == providers.OLLAMA_FINGERPRINT and _fills_a_context(tokens[0]):
            raise errors.prompt_cut(self._config.label, tokens[0]).costing(*tokens)
        message = choice.message
        if message is None and reason in ("stop", *_CUT_OFF):  # Gemini leaves out a message that has no text
            message = ChatCompletionMessage(role="assistant")
        if message.refusal:
            raise self._refusal_to_answer(message.refusal).costing(*tokens)
        text = _text_of(message.content).strip()
        thinking = getattr(message, "reasoning", None) or getattr(message, "reasoning_content", None)
        return Reply(
            text=text,
            cut_off=reason in _CUT_OFF,
            thinking=str(thinking or _thinking_in(message.content)),
            scores=option_scores(request.options, text, getattr(choice.logprobs, "content", None)),
            input_tokens=tokens[0],
            output_tokens=tokens[1],
            sent=for_record(sent),
            weights=_weights(self._config.model, response),
            ignores_seed=providers.ignores_seed(self._address, self._config.model, response.model),
            tool_calls=tuple(map(_tool_call, message.tool_calls or ())),
        )

    def _wanted(self, request: Request, seed: int) -> Fields:
        config = self._config
        # Strict servers reject fields that they do not know, so these are sent only when the user set them.
        fields = config.model_dump(
            include={"temperature", "repeat_penalty", "repeat_last_n", "min_p"}, exclude_none=True
        )
        if config.repeat_penalty:
            fields["repetition_penalty"] = config.repeat_penalty  # vLLM's and OpenRouter's name for it
        # Ollama knows only the older name, and OpenAI's reasoning models only the newer.
        limit = "max_completion_tokens" if "max_tokens" in self._fields.refused else "max_tokens"
        fields |= {limit: config.max_tokens, "seed": seed} | providers.fields_against_cutting(self._address)
        if config.thinking_is_off:
            # Ollama reads the first. vLLM and llama.cpp hand the second to the model's chat template.
            fields |= {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
        elif config.think is True:
            fields["chat_template_kwargs"] = {"enable_thinking": True}
        elif config.think:
            fields["reasoning_effort"] = config.think
        if request.schema:
            schema = {"name": "reply", "schema": request.schema, "strict": is_strict(request.schema)}
            fields["response_format"] = {"type": "json_schema", "json_schema": schema}
        if request.options:
            fields |= {"logprobs": True, "top_logprobs": TOP_LOGPROBS}
        return fields

    @staticmethod
    def _message(message: Message) -> Any:
        images = [{"type": "image_url", "image_url": {"url": _data_url(png)}} for png in message.images]
        content = [*images, {"type": "text", "text": message.text}] if images else message.text
        fields: Fields = {"role": message.role, "content": content}
        if message.tool_calls:
            fields |= {"content": content or None, "tool_calls": list(map(_as_sent_back, message.tool_calls))}
        if message.answers:
            fields["tool_call_id"] = message.answers.id
        return fields


class Responses(_Server):
    default_address = OPENAI_ADDRESS
    api = "the Responses API"

    def _chat(self, request: Request, seed: int) -> Reply:
        config = self._config
        optional = ["include", "top_logprobs"]
        if config.thinking_is_off:  # a model that never thinks, or always does, refuses to be told so
            optional.append("reasoning")
        with self._fields.sending(self._wanted(request), optional) as sent, self._explained():
            items = [item for message in request.messages for item in self._items(message)]
            response = self._client.responses.create(model=config.model, input=items, extra_body=sent)
            calls = [item for item in response.output if item.type == "function_call"]
            parts = [part for item in response.output if item.type == "message" for part in item.content]
            refusals = [part.refusal for part in parts if part.type == "refusal"]
            input_tokens, output_tokens = _tokens(response.usage, "input_tokens", "output_tokens")
            if refusals or getattr(response.incomplete_details, "reason", None) == "content_filter":
                refusal = self._refusal_to_answer(" ".join(refusals) or "content filter")
                raise refusal.costing(input_tokens, output_tokens)
            thoughts = [part.text for item in response.output if item.type == "reasoning" for part in item.summary]
            tokens = [token for part in parts for token in getattr(part, "logprobs", None) or ()]
            return Reply(
                text=response.output_text,
                # Ollama calls a reply complete even when it ran into the limit.
                cut_off=response.status == "incomplete" or output_tokens >= sent.get("max_output_tokens", math.inf),
                thinking="\n".join(thoughts),
                input_tokens=input_tokens,
                output_tokens=output_tokens,
                scores=option_scores(request.options, response.output_text, tokens),
                sent=for_record(sent),
                weights=_weights(config.model, response),
                tool_calls=tuple(ToolCall(str(call.name), call.arguments or "", call.call_id) for call in calls),
            )

    def _wanted(self, request: Request) -> Fields:
        """Gives the request's fields. This API takes no seed."""
        config = self._config
        fields = config.model_dump(include={"temperature"}, exclude_none=True)
        fields |= {"max_output_tokens": config.max_tokens, "store": False}
        fields |= providers.fields_against_cutting(self._address)
        if config.thinking_is_off:
            fields["reasoning"] = {"effort": "none"}
        elif isinstance(config.think, str):
            fields["reasoning"] = {"effort": config.think}
        if request.schema:
            # Strict mode refuses schemas that have optional fields; Model checks the reply anyway.
            fields["text"] = {
                "format": {"type": "json_schema", "name": "reply", "schema": request.schema, "strict": False}
            }
        if request.options:
            fields |= {"include": ["message.output_text.logprobs"], "top_logprobs": TOP_LOGPROBS}
        if request.tools:
            fields["tools"] = [{"type": "function", **function_of(tool), "strict": False} for tool in request.tools]
        return fields

    @staticmethod
    def _items(message: Message) -> list[Any]:
        if message.answers:
            return [{"type": "function_call_output", "call_id": message.answers.id, "output": message.text}]
        calls = [
            {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments}
            for call in message.tool_calls
        ]
        if calls and not message.text:
            return calls
        images = [{"type": "input_image", "image_url": _data_url(png), "detail": "auto"} for png in message.images]
        content = [*images, {"type": "input_text", "text": message.text}] if images else message.text
        return [{"role": message.role, "content": content}, *calls]


def _tool_call(call: Any) -> ToolCall:
    arguments = call.function.arguments or ""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)  # some servers send an object
    return ToolCall(str(call.function.name), text, str(call.id or ""), getattr(call, "extra_content", None))


def _as_sent_back(call: ToolCall) -> Fields:
    """Gives a call for a later request. Arguments that are not JSON are left out, or vLLM would refuse it all."""
    try:
        arguments = call.arguments if isinstance(json.loads(call.arguments), dict) else "{}"
    except (ValueError, RecursionError):
        arguments = "{}"
    fields = {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}}
    return fields | {"extra_content": call.extra} if call.extra else fields


def _text_of(content: Any) -> str:
    """Gives a message's text. Most servers give a message's content as text. Mistral's gives a list of parts."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return content or ""


def _thinking_in(content: Any) -> str:
    parts = content if isinstance(content, list) else []
    return "\n".join(_text_of(part["thinking"]) for part in parts if part["type"] == "thinking")


def _data_url(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def _weights(asked: str, response: object) -> str | None:
    return providers.weights_named(
        asked, getattr(response, "model", None), getattr(response, "system_fingerprint", None)
    )


def _fills_a_context(prompt_tokens: int) -> bool:
    """True if the prompt has just a context's size.

    Ollama, behind a gateway that hides its own API, cuts a prompt to its context, whose size is a power of two.
    """
    return prompt_tokens >= 2048 and prompt_tokens.bit_count() == 1


def _tokens(usage: object, input_field: str, output_field: str) -> tuple[int, int]:
    """Gives the input and output tokens. Gemini counts its thinking in the total alone."""
    input_tokens = _count(usage, input_field)
    return input_tokens, max(_count(usage, output_field), _count(usage, "total_tokens") - input_tokens)


def _count(usage: object, field: str) -> int:
    return int(getattr(usage, field, None) or 0)
