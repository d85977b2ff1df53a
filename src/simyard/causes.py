"""Why a trial failed or had an error. Programs compare the codes, and people read the words."""

from enum import StrEnum
from typing import Self


class Cause(StrEnum):
    """The base of each list of causes. A member is written `NAME = "code", "words"`."""

    words: str

    def __new__(cls, code: str, words: str = "") -> Self:
        member = str.__new__(cls, code)
        member._value_, member.words = code, words
        return member


class AgentCause(Cause):
    """What an agent can do wrong in any world."""

    FAILED = "agent_failed", "the agent failed"
    UNUSABLE_REPLY = "unusable_reply", "its reply was unusable"
    CRASHED = "crashed", "it crashed"
    TIMED_OUT = "timed_out", "timed out"
    NO_CALLS = "no_calls", "it called no tool"
    MALFORMED_CALL = "malformed_call", "its last call was malformed"
    OUT_OF_CALLS = "out_of_calls", "it used up its tool calls"
    STOPPED_CALLING = "stopped_calling", "it stopped before the task was done"


class ErrorCause(Cause):
    """What is not the agent's doing."""

    RUN_FAILED = "run_failed", "the model or the world failed"
    COULD_NOT_RUN = "could_not_run", "the trial could not run"
    EXCEPTION = "exception", "an exception"
    INPUT_CHANGED = "input_changed", "a file or a model changed during the evaluation"
    WORKER_DIED = "worker_died", "its worker died"
