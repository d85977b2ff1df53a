"""A suite's training tasks, as the class that TRL's `GRPOTrainer(environment_factory=...)` takes."""

import functools
import inspect
import io
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from PIL import Image

from simyard.errors import SimyardError
from simyard.tools.suite_episodes import EpisodePlayer, SuiteEpisodes
from simyard.worlds.splits import draw
from simyard.worlds.tools import Tool, ToolResult

LABEL = "a model that TRL trains"
Content = str | list[dict[str, object]]


class TrlEnvironment:
    """One rollout at a time. TRL offers the model every public method but these two."""

    episodes: ClassVar[SuiteEpisodes]
    has_pictures: ClassVar[bool]

    def __init__(self) -> None:
        self._player = EpisodePlayer(self.episodes)

    def reset(self, episode: int | None = None, **row: object) -> Content:
        """Begins the training episode that the data set's row names, so that a group's rollouts share their task."""
        if episode is None:
            raise SimyardError('each row needs an episode: pass train_dataset=Dataset.from_dict({"episode": range(N)})')
        trial = self._player.begin(draw(self.episodes.suite, "train", episode), LABEL)
        return self._content(trial.briefing)

    def get_reward(self) -> float:
        """Ends the episode, and gives 1 if the world counts it as a success, or else 0."""
        return float(self._player.finish().status == "success")

    def _call(self, name: str, arguments: Mapping[str, object]) -> Content:
        return self._content(self._player.trial.call(name, arguments).result)

    def _content(self, result: ToolResult) -> Content:
        if not self.has_pictures:
            return result.text
        pictures = [{"type": "image", "image": Image.open(io.BytesIO(png)).convert("RGB")} for png in result.pngs]
        return [*pictures, {"type": "text", "text": result.text}]


def trl_environment(
    suite: str,
    *,
    settings: Mapping[str, Any] | None = None,
    max_calls: int = 50,
    allow: Sequence[str] = (),
    pictures: bool = False,
    output_dir: str | Path | None = None,
) -> type[TrlEnvironment]:
    """Makes the class for a suite's world, whose methods are that world's tools.

    `pictures` adds the views to each answer, for a vision model. `output_dir` keeps each rollout's record.
    """
    episodes = SuiteEpisodes(suite, settings, max_calls, allow, output_dir)
    sample = EpisodePlayer(SuiteEpisodes(suite, settings, max_calls, allow, None))
    tools = sample.begin(draw(episodes.suite, "train", 0), LABEL).tools
    sample.close()
    members = {name: _method(tool.function) for name, tool in tools.items()}
    name = f"{episodes.world.capitalize()}Environment"
    return type(name, (TrlEnvironment,), {**members, "episodes": episodes, "has_pictures": pictures})


def _method(tool: Tool) -> Callable[..., Content]:
    """Makes a method with the tool's name, docstring and signature, from which TRL writes its schema."""
    name = tool.__name__

    def method(self: TrlEnvironment, /, **arguments: object) -> Content:
        return self._call(name, arguments)

    functools.update_wrapper(method, tool, ("__name__", "__doc__"), ())
    del method.__wrapped__  # type: ignore[attr-defined]  # it would keep the sample's simulator loaded
    parameters = inspect.signature(tool, eval_str=True).parameters.values()
    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    method.__signature__ = inspect.Signature([own, *parameters])  # type: ignore[attr-defined]
    method.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return method
