"""The errands' tools, for MCP and Strands."""

import math
from typing import TYPE_CHECKING, Literal

from simyard.config.settings import check
from simyard.embodied.language.command import Command
from simyard.errands.events import Action, ErrandOutcome, PointingVerb
from simyard.errands.names import Colour, Kind
from simyard.errors import SimyardError, require_extra
from simyard.runs import Recorder
from simyard.worlds.tools import ToolResult

if TYPE_CHECKING:
    from simyard.errands.config import ErrandConfig
    from simyard.errands.session import Session

OUTSIDE_AGENT = "an outside agent, through tools"


class ErrandTools:
    """The actions of one errand. Each takes a step, and gives the new view."""

    def __init__(self, session: "Session | None" = None) -> None:
        self._session = session

    def errands_move(self, turn_left_deg: float = 0, forward_m: float = 0, look_up_deg: float = 0) -> ToolResult:
        """Turn, then walk, and tilt your gaze. With no argument, wait.

        Args:
            turn_left_deg: Negative turns right.
            forward_m: Up to 1. Negative walks back.
            look_up_deg: Negative looks down.
        """
        if not all(map(math.isfinite, (turn_left_deg, forward_m, look_up_deg))):
            raise SimyardError("errands_move takes finite numbers")
        command = Command(abs(forward_m), 180.0 * (forward_m < 0), turn_left_deg, look_up_deg)
        return self._act(Action("move", command.as_written()))

    def errands_point(self, action: PointingVerb, x: int, y: int) -> ToolResult:
        """Act on what one pixel of your view shows. All but `go` need it to be within 1.5 m.

        Args:
            action: go a step towards it; open or close it; pick it up; put what you carry there; give that to them.
            x: Pixels from the left edge.
            y: Pixels from the top edge.
        """
        return self._act(Action(action, pixel=(x, y)))

    def errands_ask(self, kind: Kind, colour: Colour | None = None) -> ToolResult:
        """Ask someone within 4 m where a thing is, and which is theirs. What they remember may be out of date.

        Args:
            kind: The kind of thing.
            colour: Leave it out to ask about all of that kind.
        """
        return self._act(Action("ask", kind=kind, colour=colour))

    def errands_give_up(self) -> ToolResult:
        """End the errand as a failure."""
        return self._act(Action("give up"))

    def briefing(self, *more: str) -> ToolResult:
        """Gives the errand, how things work, and the first view."""
        from simyard.errands.agents.prompted import HOW_THINGS_WORK

        session = self._under_way()
        camera = session.config.camera
        return self._view(session.request, HOW_THINGS_WORK, f"Your view is {camera.width} x {camera.height}.", *more)

    def _act(self, action: Action) -> ToolResult:
        self._under_way().act(action)
        return self._view()

    def _view(self, *first: str) -> ToolResult:
        session = self._under_way()
        seen = session.observe()
        ending = f"The errand {'is done' if session.outcome().success else 'has failed'}."
        return ToolResult("\n".join([*first, *seen.news, ending if session.is_over else seen.status]), seen.png)

    def _under_way(self) -> "Session":
        if not self._session:
            raise SimyardError("call errands_start first")
        return self._session


class ErrandToolset(ErrandTools):
    """Lets an outside agent choose errands too, and records each."""

    def __init__(self, config: "ErrandConfig | None", output_dir: str) -> None:
        super().__init__()
        self._settings = (config.model_dump(exclude={"baseline", "model"}) if config else {}) | {
            "output_dir": output_dir
        }
        self._recorder: Recorder[ErrandOutcome] | None = None

    def errands_start(self, suite: Literal["fetch", "tidy", "ask"] = "fetch", task: int = 0) -> ToolResult:
        """Start an errand in a house where people live, and get your task and your first view.

        Args:
            suite: fetch a thing for someone; tidy things away; or ask, where the request is ambiguous or out of date.
            task: From 0. Each number is another errand.
        """
        require_extra("twin")
        from simyard.errands.config import ErrandConfig
        from simyard.errands.session import Session

        session = Session(check(ErrandConfig, self._settings | {"suite": suite, "task": task}, "errands_start"))
        recorder = session.record(OUTSIDE_AGENT)
        self.close()
        self._session = session
        self._recorder = recorder
        return self.briefing(f"Record: {recorder.path}")

    def close(self) -> None:
        """Ends the record of the errand that is under way."""
        if self._recorder:
            self._recorder.finish()
        self._recorder = None

    def _act(self, action: Action) -> ToolResult:
        result = super()._act(action)
        if self._under_way().is_over:
            self.close()
        return result
