"""Questions about a building, whose true answers are taken from the scene."""

from typing import TYPE_CHECKING

from simyard.lazy import lazy_exports

if TYPE_CHECKING:
    from simyard.twin.tasks.questions.answers import Question
    from simyard.twin.tasks.questions.truth import ask

__all__ = ["Question", "ask"]
__getattr__ = lazy_exports(__name__, {"Question": "twin.tasks.questions.answers", "ask": "twin.tasks.questions.truth"})
