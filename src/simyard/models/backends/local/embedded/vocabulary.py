"""Turns messages into a model's tokens, with its own chat template, and tokens back into text."""

import functools
import json
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, NoReturn

import llguidance
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from simyard.models.messages import Message

# Some templates tell the model the date. The real one would make a seed give other replies tomorrow.
TEMPLATE_DATE = date(2026, 1, 1)
_TRAINING_MARKS = re.compile(r"(\{%-?\s*(?:end)?)generation")  # a block that only transformers knows


class Vocabulary:
    def __init__(self, folder: Path, size: int) -> None:
        self._size = size
        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        settings = json.loads((folder / "tokenizer_config.json").read_bytes())
        self._named = {name: _text_of(settings.get(name)) for name in ("bos_token", "eos_token")}
        added = self._tokenizer.get_added_tokens_decoder()
        self._special = {number: token.content for number, token in added.items() if token.special}
        template_file = folder / "chat_template.jinja"
        template = template_file.read_text("utf-8") if template_file.is_file() else settings.get("chat_template")
        if not isinstance(template, str):
            raise ValueError("it has no chat template; choose an instruct model")
        given = {"raise_exception": _refuse, "strftime_now": TEMPLATE_DATE.strftime, "enable_thinking": False}
        environment = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
        self._template = environment.from_string(_TRAINING_MARKS.sub(r"\1with", template), given | self._named)

    def prompt(self, messages: Sequence[Message], prefill: str = "") -> list[int]:
        """Gives the tokens of the conversation, up to where the model goes on."""
        turns = [{"role": message.role, "content": self._as_plain_text(message.text)} for message in messages]
        text = self._template.render(messages=turns, add_generation_prompt=True)
        return list(self._tokenizer.encode(text + self._as_plain_text(prefill), add_special_tokens=False).ids)

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(self._as_plain_text(text), add_special_tokens=False).ids)

    def decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))

    def ends_reply(self, token: int) -> bool:
        return token in self._special

    @functools.cached_property
    def for_grammars(self) -> Any:
        ending = self._tokenizer.token_to_id(self._named["eos_token"])
        return llguidance.LLTokenizer(self._tokenizer.to_str(), n_vocab=self._size, eos_token=ending)

    def _as_plain_text(self, text: str) -> str:
        """Breaks up special tokens, with which someone's words could end their own turn and begin the system's."""
        for token in self._special.values():
            text = text.replace(token, f"{token[0]} {token[1:]}")
        return text.encode(errors="replace").decode()


def _text_of(token: str | dict[str, str] | None) -> str:
    return token["content"] if isinstance(token, dict) else token or ""


def _refuse(reason: str) -> NoReturn:
    raise ValueError(f"its chat template refuses these messages: {reason}")
