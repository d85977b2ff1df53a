"""A twin record as the page and the video play it. The defaults fill in what SD-AgentFoundry-3D does not write."""

import io
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from PIL import Image
from pydantic import BeforeValidator, Field, computed_field

from simyard.runs import RecordError, Run
from simyard.runs.format import CONFIG, EVENTS, RecordModel
from simyard.spatial.pose import Pose, wrapped
from simyard.twin.events import FIRST_RULES, OUTSIDE_AGENT, AgentSummary, DecisionEvent, TwinDetails

MAX_TICKS = 1000  # in a decision that has no recorded path


def _corner(inset: object) -> str | None:
    words = str(inset).lower()
    if words in ("false", "none", "no", "off"):
        return None
    return f"{'top' if 'top' in words or 'upper' in words else 'bottom'} {'left' if 'left' in words else 'right'}"


class PlaybackClock(RecordModel):
    """A run's timing, from the stored config's `simulation` section."""

    duration: int = 40
    sim_dt: float = Field(0.1, ge=1e-6)
    decision_interval: float = Field(1.0, gt=0)
    time_model: str = "fixed"


class DisplayOptions(RecordModel):
    """How a run is first shown, from the stored config's `visualization` section."""

    inset: Annotated[str | None, BeforeValidator(_corner)] = "bottom right"  # where the agent's own view goes
    overview_opacity: float = 0.3
    show_agent_marker: bool = True
    follow_agent: bool = False


class ShownAgent(AgentSummary):
    """An agent, with what is needed to draw it before its first decision."""

    eye_height: float
    start: Pose


class ShownDecision(DecisionEvent):
    """A decision, with what the page and the video work out from the event."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def understood(self) -> str:
        return self.as_text()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def length_m(self) -> float:
        # As the score counts it, which leaves out the rise of stairs. Another tool's record has only the poses.
        return self.travelled_m or sum(map(math.dist, [self.pose_before.feet, *self.path], self.path))

    def pose_at(self, tick: int) -> Pose:
        before = self.pose_before
        share = tick / len(self.path)
        if not 0 < share < 1:
            return before if share <= 0 else self.pose_after
        pitch = before.pitch + share * (self.pose_after.pitch - before.pitch)
        return Pose(*self.path[tick - 1], wrapped(before.yaw + share * self.command.yaw_delta), pitch)


class TwinPlayback:
    """A record, ready to play. The config is read leniently, since another tool or release may have written it."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.config = run.config()
        self.details = run.typed_details(TwinDetails)
        self.clock = run.parse(PlaybackClock, self.config.get("simulation") or {}, CONFIG)
        self.display = run.parse(DisplayOptions, self.config.get("visualization") or {}, CONFIG)
        self.agents: list[ShownAgent] = []
        shared = self.config.get("agents") or {}
        for own, agent in zip(shared.get("team") or [shared], self.details.agents, strict=False):
            # Under the first rules, choice mode was told which moves the true geometry left open.
            is_privileged = agent.action_mode == "choice" and self.details.rules_version == FIRST_RULES
            shown = {
                "model": f"{agent.model}, privileged" if is_privileged else agent.model,
                "task": (own.get("task") or self.config.get("task") or {}).get("prompt") or "",
                "eye_height": own.get("eye_height") or 1.6,
                "start": {key: own.get(f"start_{key}") or 0 for key in ("x", "y", "z", "yaw", "pitch")},
            }
            self.agents.append(run.parse(ShownAgent, agent.model_dump() | shown, CONFIG))

    def moves(self, offset: int = 0) -> Iterator[tuple[ShownDecision, int]]:
        """Yields each decision, with the place in the file at which the next begins."""
        for event, end in self.run.events_from(offset):
            move = self.run.parse(ShownDecision, event, EVENTS)
            if self.agents[0].model.startswith(OUTSIDE_AGENT):  # it is the agent, and no operator
                move = move.model_copy(update={"driven": False})
            yield move if move.path else move.model_copy(update={"path": self._straight_path(move)}), end

    def whole_moves(self) -> Iterator[ShownDecision]:
        """Yields the decisions up to the first damaged line."""
        with suppress(RecordError):
            yield from (move for move, _ in self.moves())

    def picture(self, frame: str | None) -> Image.Image | None:
        """Opens what the model saw, unless the file was not kept or is damaged."""
        with suppress(RecordError, OSError, Image.DecompressionBombError):
            return Image.open(io.BytesIO(self.run.read(frame or "")), formats=["PNG"]).convert("RGB")
        return None

    def _straight_path(self, move: ShownDecision) -> list[tuple[float, ...]]:
        ticks = min(max(round(self.clock.decision_interval / self.clock.sim_dt), 1), MAX_TICKS)
        ends = list(zip(move.pose_before.feet, move.pose_after.feet, strict=True))
        return [tuple(a + (b - a) * tick / ticks for a, b in ends) for tick in range(1, ticks + 1)]
