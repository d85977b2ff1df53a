"""One recorded walk of an outside agent: its own moves, and those of the navigator that it sends."""

import math

from simyard.errors import SimyardError
from simyard.models import Model
from simyard.twin.events import DecisionEvent
from simyard.twin.interfaces.navigator_skill import DETECTOR, NavigatorSkill
from simyard.twin.interfaces.tool_results import ending_lines, event_lines, view_result
from simyard.twin.session import Session
from simyard.wording import counted
from simyard.worlds.tools import ToolResult

MAX_NAVIGATOR_MOVES = 250
_ENDINGS = {
    "found": "believes that it has reached the {}",
    "not found": "has searched all that it could reach, and found no {}",
}


class Walk:
    """Moves the one agent of a session that is being recorded. The navigator's moves count towards `max_moves`."""

    def __init__(self, session: Session, max_moves: float = math.inf) -> None:
        self.session = session
        (self.agent,) = session.agents.values()
        self._max_moves = max_moves
        self._navigator: NavigatorSkill | None = None

    @property
    def is_over(self) -> bool:
        return not self.session.active or self.agent.step >= self._max_moves

    def move(self, move: str) -> ToolResult:
        event = self._act(move)
        if event.travelled_m:  # the navigator did not see the way, so its map has a gap that it cannot cross
            self._navigator = None
        return view_result(self.agent, *event_lines(self.agent, event), *self._moves_left())

    def navigate(self, target: str, moves: int) -> ToolResult:
        if not 1 <= moves <= MAX_NAVIGATOR_MOVES:
            raise SimyardError(f"moves must be from 1 to {MAX_NAVIGATOR_MOVES}")
        if self.is_over or not self.session.recorder:
            raise SimyardError("the episode is over; start again")
        if not self._navigator:
            self._navigator = NavigatorSkill(self.agent, Model(DETECTOR, on_call=self.session.recorder.add_call))
        self._navigator.look_for(target)
        events: list[DecisionEvent] = []
        activity = ""
        while len(events) < moves and activity not in _ENDINGS and not self.is_over:
            left = min(MAX_NAVIGATOR_MOVES, self._max_moves - self.agent.step)
            move, activity = self._navigator.next_move(int(left))
            events.append(self._act(move))
        state = _ENDINGS.get(activity, "was still looking for the {}, or on its way there").format(target)
        report = f"After {counted(len(events), 'move')}, the navigator {state}."
        return view_result(self.agent, report, *ending_lines(self.agent, events[-1]), *self._moves_left())

    def _act(self, move: str) -> DecisionEvent:
        return self.session.act({self.agent.config.name: move})[self.agent.config.name]

    def _moves_left(self) -> list[str]:
        is_told = self._max_moves < math.inf and self.session.active
        return [f"Moves left: {self._max_moves - self.agent.step}."] if is_told else []
