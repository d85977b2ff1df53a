"""How long a worker may take, and what it means when it takes longer."""

from simyard.causes import AgentCause, ErrorCause
from simyard.worlds.outcomes import Outcome

# A first load may download assets and compile kernels.
LOADING_S = 1800
# How long past its limit a worker has to say what it read. One that is stuck outside Python never does.
GRACE_S = 10


def timed_out(step: str, timeout_s: float) -> Outcome:
    """Gives a time-out's outcome.

    An agent that uses up its trial's time has failed. A scene that never loads is not its doing.
    """
    if step == "run":
        message = f"it was stopped after {timeout_s:g} s (timeout_s)"
        return Outcome(status="failure", cause=AgentCause.TIMED_OUT, message=message, wall_s=timeout_s, was_killed=True)
    message = f"its scene did not load in {timeout_s:g} s"
    return Outcome(status="error", cause=ErrorCause.COULD_NOT_RUN, message=message, was_killed=True)
