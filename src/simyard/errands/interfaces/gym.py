"""The errands for Gymnasium. Success earns 1, once."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from simyard.errors import SimyardError, require_extra

require_extra("twin")

from simyard.config.settings import check  # noqa: E402
from simyard.errands.agents.language import MAX_ACTION_CHARS, read_action  # noqa: E402
from simyard.errands.config import ErrandConfig  # noqa: E402
from simyard.errands.events import ErrandOutcome  # noqa: E402
from simyard.errands.interfaces.coach import ErrandCoach  # noqa: E402
from simyard.errands.interfaces.gym_actions import action_of, action_space  # noqa: E402
from simyard.errands.interfaces.suites import SUITES  # noqa: E402
from simyard.errands.session import Session  # noqa: E402
from simyard.runs import Recorder  # noqa: E402
from simyard.worlds.episode_seeds import EpisodeSeeds  # noqa: E402
from simyard.worlds.signals import Signal, Signals, checked_signals  # noqa: E402
from simyard.worlds.spaces import Words, picture  # noqa: E402
from simyard.worlds.splits import Split, checked_split, draw  # noqa: E402

MAX_TEXT = 4000
FARTHEST = 1000.0  # in metres or degrees

gymnasium.register("simyard/Errands-v0", f"{__name__}:ErrandsEnv")


class ErrandsEnv(gymnasium.Env[dict[str, Any], Any]):
    """Plays a suite's errands. Each seed of `reset` is one errand of the split."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        config: ErrandConfig | None = None,
        *,
        suite: str | None = None,
        split: Split = "train",
        privileged: Sequence[Signal] = (),
        text_actions: bool = False,
        record: bool = False,
        render_mode: str | None = None,
    ) -> None:
        """`suite` takes the place of the config's. A sentence is taken as an action whatever the action space is."""
        settings = (config or ErrandConfig()).model_dump(exclude={"baseline", "model"})
        self._config = check(ErrandConfig, settings | ({"suite": suite} if suite else {}), "ErrandsEnv")
        self._split = checked_split(split)
        self._privileged = checked_signals(privileged)
        self._text_actions = text_actions
        self._is_recorded = record
        self._seeds = EpisodeSeeds()
        self._session: Session | None = None
        self._recorder: Recorder[ErrandOutcome] | None = None
        camera = self._config.camera
        self._numbers = action_space(camera)
        self.render_mode = render_mode
        self.action_space = Words(MAX_ACTION_CHARS) if text_actions else self._numbers
        self.observation_space = spaces.Dict(
            image=picture(camera.height, camera.width),
            depth=spaces.Box(0, camera.far, (camera.height, camera.width), np.float32),
            pose=spaces.Box(-FARTHEST, FARTHEST, (4,), np.float32),
            task=Words(MAX_TEXT),
            news=Words(MAX_TEXT),
        )

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[dict[str, Any], dict[str, Any]]:
        super().reset(seed=seed)
        self.close()
        seed = self._seeds.take(seed)
        number, _ = draw(SUITES[f"errand_{self._config.suite}"], self._split, seed)
        self._session = session = Session(self._config.model_copy(update={"task": number}))
        if self._is_recorded:
            given = f", privileged with {', '.join(sorted(self._privileged))}" if self._privileged else ""
            self._recorder = session.record(f"an outside agent, through the environment{given}")
        self._signals = Signals(self._privileged, ErrandCoach(session, text_actions=self._text_actions))
        return self._observed(session), {"seed": seed, "task": number, **self._signals.read()[1]}

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        if not (session := self._session) or session.is_over:
            raise SimyardError("no episode is under way; call reset")
        if isinstance(action, str):
            result = session.act(read_action(action, self._config.camera), action)
        else:
            result = session.act(action_of(action, self._numbers))
        outcome = session.outcome()
        gain, signals = self._signals.read()
        info = {"success": outcome.success, "refused": result.is_refused, **signals}
        is_cut_short = session.is_over and not session.has_ended
        if session.is_over:
            self.close()
        return self._observed(session), outcome.success + gain, session.has_ended, is_cut_short, info

    def render(self) -> Any:
        return self._session.observe().rgb.copy() if self._session and self.render_mode else None

    def close(self) -> None:
        if self._recorder:
            self._recorder.finish()
        self._recorder = None

    def _observed(self, session: Session) -> dict[str, Any]:
        seen = session.observe()
        return {
            "image": seen.rgb.copy(),
            "depth": np.where(seen.depth <= self._config.camera.far, seen.depth, np.float32(0)),
            "pose": np.array([seen.pose.x, seen.pose.y, seen.pose.yaw, seen.pose.pitch], np.float32),
            "task": session.request,
            "news": "\n".join([*seen.news, seen.status])[-MAX_TEXT:],
        }
