"""One module for each way of reaching a model. Each is imported only when it is chosen."""

from simyard.models.config import ModelConfig
from simyard.models.messages import Backend


def open_backend(config: ModelConfig) -> Backend:
    match config.backend:
        case "transformers":
            from simyard.models.backends.in_process import InProcess

            return InProcess(config)
        case "ollama":
            from simyard.models.backends.ollama import Ollama

            return Ollama(config)
        case "openai_compatible":
            from simyard.models.backends.openai import ChatCompletions

            return ChatCompletions(config)
        case "openai":
            from simyard.models.backends.openai import Responses

            return Responses(config)
        case "python":
            from simyard.models.backends.function import Function

            return Function(config.model)
        case "scripted":
            from simyard.models.backends.scripted import Scripted

            return Scripted(config.replies)
