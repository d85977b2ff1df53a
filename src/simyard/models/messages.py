"""What goes to a model and what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Protocol, runtime_checkable

from pydantic import Field

ANY_OF = " | "  # joins the names of one thing, in the first option of a request for boxes
TOOL_TURN = "tool_turn"  # the purpose of a request that offers a task's tools


@dataclass(frozen=True)
class ToolSpec:
    """A tool, as a model is told of it."""

    name: str
    description: str
    parameters: dict[str, Any]  # a JSON Schema


@dataclass(frozen=True)
class ToolCall:
    """A call that a model asks for."""

    name: str
    arguments: str  # as the model wrote them, which need not be JSON
    id: str = ""
    extra: dict[str, Any] | None = None  # what the server wants back with it, such as Gemini's thought signature


@dataclass(frozen=True)
class Message:
    text: str
    images: tuple[bytes, ...] = ()  # PNG files
    role: Literal["system", "user", "assistant", "tool"] = "user"
    tool_calls: tuple[ToolCall, ...] = ()  # an assistant's
    answers: ToolCall | None = None  # a tool's


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    schema: dict[str, Any] | None = None
    # The answers that the prompt allows. A back end that can read probabilities scores each of them.
    options: tuple[str, ...] = ()
    purpose: str = "chat"
    # Never sent. They say who asks and when, for the record and for the request's seed.
    labels: dict[str, Any] = field(default_factory=dict)
    # Never sent or recorded. What a world's other sensors read, for a Python agent that declares them.
    sensors: Any = field(default=None, compare=False, repr=False)
    prefill: str = ""  # the reply's first words, for the embedded model; the others write their own
    stop: tuple[str, ...] = ()  # the reply ends before the first of these
    max_sentences: int | None = None
    enough_words: int | None = None  # once the reply has this many, no further sentence is begun
    # Hears each sentence, as soon as the back end has it. If it gives False, the reply ends before that sentence.
    on_sentence: Callable[[str], bool] | None = field(default=None, compare=False, repr=False)
    # These two replace the config's, for a model in this process.
    max_tokens: int | None = None
    temperature: float | None = None
    background: bool = False  # nobody waits for it, so the embedded model answers others first
    tools: tuple[ToolSpec, ...] = ()  # for a back end that `calls_tools`
    avoided: tuple[str, ...] = ()  # words that the embedded model may not begin


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    thinking: str = ""
    scores: dict[str, float] | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    wall_ms: int = 0
    phases_ms: dict[str, int] | None = None  # load, prompt and generation, where the server reports them
    sent: dict[str, Any] | None = None  # the request's fields, less the model's name and the messages
    weights: str | None = None  # what tells the model's weights from any others, where anything does
    ignores_seed: bool = False  # the server is known to take a seed and not use it
    tool_calls: Annotated[tuple[ToolCall, ...], Field(exclude_if=lambda calls: not calls)] = ()

    @property
    def unseeded(self) -> bool:
        """Whether a model wrote this without the request's seed, so that asking again may give another reply."""
        if self.ignores_seed:
            return True
        return self.sent is not None and "seed" not in self.sent and "seed" not in (self.sent.get("options") or ())


@dataclass(frozen=True)
class Call:
    """One attempt, as it is handed to whoever records the run. An unusable reply has both `reply` and `error`.

    The reply to a request for embeddings has no text.
    """

    request: Request
    reply: Reply | None
    error: str | None
    wall_ms: int
    vectors: list[list[float]] | None = None


@dataclass(frozen=True)
class Embeddings:
    vectors: list[list[float]]
    input_tokens: int = 0
    weights: str | None = None


@runtime_checkable
class StatesWeights(Protocol):
    """A back end that can tell its models' weights without asking a model anything."""

    def stated_weights(self, *, of_embedder: bool = False) -> str | None: ...


class Backend(Protocol):
    """One way to reach a model. It makes single attempts; `Model` adds retries, the budget and timing."""

    def prepare(self) -> bool | None:
        """Loads or finds the model, and says whether it accepts images: None when only asking can tell."""

    def chat(self, request: Request, seed: int) -> Reply: ...

    def embed(self, texts: Sequence[str]) -> Embeddings: ...
