"""The `python` back end: a user's own function in place of a model."""

import asyncio
import inspect
from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from simyard.config import user_code
from simyard.models.config import ModelConfig
from simyard.models.errors import AgentCrashed, ModelError
from simyard.models.messages import Embeddings, Reply, Request

_REPLY = TypeAdapter(Reply)


class Function:
    """A class is made anew for each run, so it can keep a memory of that run."""

    def __init__(self, config: ModelConfig) -> None:
        self._reference = config.model
        with user_code.own_imports(config.model):
            self._found: Any = user_code.load(config.model)
        self._agent: Any = None

    def prepare(self) -> bool:
        return True

    def chat(self, request: Request, seed: int) -> Reply:
        try:
            with user_code.own_imports(self._reference):
                if self._agent is None:
                    self._agent = self._found() if inspect.isclass(self._found) else self._found
                answer = self._agent(request, seed)
                if inspect.iscoroutine(answer):
                    answer = asyncio.run(answer)
        except ModelError:
            raise
        except user_code.CRASHES as error:
            kind = ModelError if user_code.is_outage(error) else AgentCrashed
            raise kind(f"the agent {user_code.describe_crash(error)}") from None
        if isinstance(answer, str):
            return Reply(answer)
        if not isinstance(answer, Reply):
            raise AgentCrashed(f"the agent returned a {type(answer).__name__}, not text or a Reply")
        try:
            return _REPLY.validate_python(vars(answer))
        except ValidationError as error:
            first = error.errors()[0]
            raise AgentCrashed(f"the agent returned a Reply with a wrong {first['loc'][0]}: {first['msg']}") from None

    def embed(self, texts: Sequence[str]) -> Embeddings:
        raise ModelError("the python back end makes no embeddings")
