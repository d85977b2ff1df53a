"""Ollama's own API."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import httpx
import ollama

from simyard.errors import did_you_mean
from simyard.models import errors
from simyard.models.config import ModelConfig
from simyard.models.keys import api_key
from simyard.models.messages import Embeddings, Reply, Request

DEFAULT_ADDRESS = "http://localhost:11434"


class Ollama:
    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._address = config.base_url or os.environ.get("OLLAMA_HOST") or DEFAULT_ADDRESS
        key = api_key(config)
        self._client = ollama.Client(
            self._address,
            timeout=httpx.Timeout(config.timeout_s, connect=min(config.timeout_s, 10)),
            headers={"authorization": f"Bearer {key}"} if key else None,
        )

    def prepare(self) -> bool | None:
        with self._explained(self._config.model):
            capabilities = self._client.show(self._config.model).capabilities
        return None if capabilities is None else "vision" in capabilities

    def chat(self, request: Request, seed: int) -> Reply:
        config = self._config
        options = config.model_dump(
            include={"temperature", "repeat_penalty", "repeat_last_n", "min_p"}, exclude_none=True
        )
        options |= {"num_ctx": config.context_size} if config.context_size else {}
        with self._explained(config.model):
            response = self._client.chat(
                config.model,
                [{"role": m.role, "content": m.text, "images": list(m.images)} for m in request.messages],
                format=request.schema,
                think=config.think,
                options={**options, "num_predict": config.max_tokens, "seed": seed},
            )
        phases_ns = {
            "load": response.load_duration,
            "prompt": response.prompt_eval_duration,
            "generation": response.eval_duration,
        }
        return Reply(
            phases_ms={name: spent // 1_000_000 for name, spent in phases_ns.items() if spent is not None} or None,
            text=response.message.content or "",
            cut_off=response.done_reason == "length" or response.done is False,
            thinking=response.message.thinking or "",
            input_tokens=response.prompt_eval_count or 0,
            output_tokens=response.eval_count or 0,
        )

    def embed(self, texts: Sequence[str]) -> Embeddings:
        model = self._config.embedding_model or self._config.model
        with self._explained(model):
            response = self._client.embed(model, list(texts))
        return Embeddings([list(vector) for vector in response.embeddings], response.prompt_eval_count or 0)

    def installed_models(self) -> list[str]:
        with self._explained():
            return [entry.model or "" for entry in self._client.list().models]

    @contextmanager
    def _explained(self, model: str = "") -> Iterator[None]:
        try:
            yield
        except httpx.ReadTimeout:
            raise errors.timed_out(f"Ollama at {self._address}", self._config.timeout_s) from None
        except (ConnectionError, httpx.HTTPError):
            raise errors.unreachable(self._address, "is `ollama serve` running?") from None
        except ollama.ResponseError as error:
            detail = str(error.error)
            if model and error.status_code == 404 and "model" in detail:
                detail += f"; run `ollama pull {model}`"
                with suppress(errors.ModelError):
                    detail += f", or {did_you_mean(model, names)}" if (names := self.installed_models()) else ""
            raise errors.refused(self._address, error.status_code, detail) from None
        except (ValueError, TypeError, AttributeError):
            raise errors.malformed(self._address, "Ollama's API") from None
