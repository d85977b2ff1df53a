"""A world as a few plain methods that a language model can call."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class ToolResult:
    """The text says what each picture after the first is."""

    text: str
    png: bytes | None = None
    more_pngs: tuple[bytes, ...] = ()

    @property
    def pngs(self) -> tuple[bytes, ...]:
        return (self.png, *self.more_pngs) if self.png else self.more_pngs


# Its name, annotations and Google-style docstring are what a model is shown. It raises SimyardError to refuse a call.
Tool = Callable[..., ToolResult]


class Toolset(Protocol):
    """Its tools are the methods named `<world>_...`, which return a ToolResult. It loads nothing before a call."""

    def close(self) -> None: ...
