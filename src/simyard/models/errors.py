"""The ways in which asking a model can fail."""

import json
import shlex
from typing import Self

from simyard.causes import AgentCause
from simyard.errors import AgentFault, SimyardError

# Leaves room in a message for the advice that follows a server's own words.
MAX_DETAIL_CHARS = 300


class ModelError(SimyardError):
    """The model gave no usable reply. `transient` says whether asking again may help."""

    def __init__(self, message: str, *, transient: bool = False, retry_after_s: float | None = None) -> None:
        super().__init__(message)
        self.transient = transient
        self.retry_after_s = retry_after_s
        self.tokens = (0, 0)  # the input and output tokens that the server counted all the same

    def costing(self, input_tokens: int, output_tokens: int) -> Self:
        self.tokens = (input_tokens, output_tokens)
        return self


class UnusableReply(ModelError, AgentFault):
    """The model answered, but with a refusal, nothing, too little or the wrong shape."""

    cause = AgentCause.UNUSABLE_REPLY


class AgentCrashed(ModelError, AgentFault):
    """A user's Python agent raised, exited or returned the wrong type."""

    cause = AgentCause.CRASHED


class BudgetExceeded(ModelError):
    """The limit on requests or tokens is used up."""


class FetchFailed(ModelError):
    """The model's files could not be downloaded."""


class Refused(ModelError):
    """The server answered with an error. `detail` is all that it said."""

    status: int | None = None
    detail = ""


class PromptTooLong(ModelError):
    """The model cannot read the whole prompt and still reply."""


class AskAgain(ModelError):
    """The back end has changed what it sends, and the same request may now succeed."""


class FieldRefused(AskAgain):
    """The server refused a field that the request can do without, and that the next attempt leaves out."""


def how_to_set(name: str, value: bool | int | list[str] | dict[str, bool]) -> str:
    """Words a setting, as a config file and the command line write it."""
    if isinstance(value, list):
        in_file, in_flag = f"[{', '.join(value)}]", ",".join(value)
    else:
        in_file = in_flag = json.dumps(value)
    return f"set {name}: {in_file} (--model-option {shlex.quote(f'{name}={in_flag}')})"


def unreachable(address: str, advice: str) -> ModelError:
    return ModelError(
        f"cannot reach the model server at {address}, or it dropped the connection; {advice}", transient=True
    )


def timed_out(who: str, timeout_s: float) -> ModelError:
    return ModelError(f"{who} timed out after {timeout_s:g} s; raise timeout_s or use a smaller model", transient=True)


def too_long(label: str, context_tokens: int, *, is_a_setting: bool = False) -> PromptTooLong:
    other_cure = (
        "raise context_size, as far as the model allows" if is_a_setting else "choose a model with a longer context"
    )
    return PromptTooLong(
        f"the prompt and its reply are too long for {label}, whose context holds {context_tokens:,} tokens; "
        f"shorten the prompt, or {other_cure}"
    )


def prompt_cut(label: str, read_tokens: int) -> PromptTooLong:
    return PromptTooLong(
        f"the prompt is too long for the context of {label}, whose server read only {read_tokens:,} tokens of it; "
        "give the server a larger context, or shorten the prompt"
    )


def too_large(address: str, limit_bytes: int) -> ModelError:
    return ModelError(
        f"the server at {address} sent a reply of more than {limit_bytes:,} bytes; check base_url, or lower max_tokens"
    )


def refused(address: str, status: int | None, detail: str, retry_after_s: float | None = None) -> Refused:
    """Makes the error for a server's refusal.

    With no status, the server reported a failure in a reply that it had begun as a success.
    """
    answered = f"answered HTTP {status}" if status else "reported an error"
    message = f"the model server at {address} {answered}: {' '.join(detail[:MAX_DETAIL_CHARS].split())}"
    if status == 500:
        message += "; see its log, and if it ran out of memory, choose a smaller model (--model)"
    transient = status is None or status in (408, 409, 429) or status >= 500
    refusal = Refused(message, transient=transient, retry_after_s=retry_after_s)
    refusal.status, refusal.detail = status, detail
    return refusal


def malformed(address: str, api: str) -> ModelError:
    return ModelError(f"the server at {address} sent a malformed reply, not {api}; check base_url", transient=True)
