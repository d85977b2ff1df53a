"""The `python` back end: a user's own function in place of a model."""

import inspect
from collections.abc import Sequence
from typing import Any

from simyard import user_code
from simyard.models.errors import ModelError
from simyard.models.messages import Embeddings, Reply, Request


class Function:
    """A class is made anew for each run, so it can keep a memory of that run."""

    def __init__(self, reference: str) -> None:
        self._found: Any = user_code.load(reference)
        self._agent: Any = None

    def prepare(self) -> bool:
        return True

    def chat(self, request: Request, seed: int) -> Reply:
        try:
            if self._agent is None:
                self._agent = self._found() if inspect.isclass(self._found) else self._found
            answer = self._agent(request, seed)
        except ModelError:
            raise
        except Exception as error:  # it is anyone's code
            raise ModelError(f"the agent raised {type(error).__name__}: {error}") from None
        if not isinstance(answer, str | Reply):
            raise ModelError(f"the agent returned a {type(answer).__name__}, not text or a Reply")
        return Reply(answer) if isinstance(answer, str) else answer

    def embed(self, texts: Sequence[str]) -> Embeddings:
        raise ModelError("the python back end makes no embeddings")
