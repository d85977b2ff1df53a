"""The town's tools. The caller is a player, and time passes only when a tool is called."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from simyard.errors import SimyardError
from simyard.worlds.tools import ToolResult

if TYPE_CHECKING:
    from simyard.town.play.recorder import TownRecorder
    from simyard.town.session import Town
    from simyard.town.state.scenario import Scenario

PLAYER = "Guest"
MAX_LISTED = 50  # of each kind, so that a large town does not fill the caller's context
MAX_WAIT_MINUTES = 1440


class Visit(NamedTuple):
    """A player in a town. No wait goes past `ends_at`, or past the moment when `has_ended`."""

    town: "Town"
    player: str
    ends_at: float = math.inf
    has_ended: Callable[[], bool] = lambda: False


class VisitTools:
    """The tools of a visit that is under way."""

    def __init__(self, visit: Visit | None = None) -> None:
        self._visit = visit

    def town_chat(self, resident: str, text: str) -> ToolResult:
        """Walk over to a resident and ask something. They answer from their own memories.

        Args:
            resident: Their name.
            text: What you say.
        """
        return self._address("chat", resident, text)

    def town_tell(self, resident: str, text: str) -> ToolResult:
        """Walk over to a resident and tell them news, which they may pass on.

        Args:
            resident: Their name.
            text: The news.
        """
        return self._address("tell", resident, text)

    def town_assign(self, resident: str, text: str) -> ToolResult:
        """Walk over to a resident and give them an errand in plain words. Answer a question back with town_chat.

        Args:
            resident: Their name.
            text: Such as "Bring a coffee to Elena then report back" or "Invite Noah to the park at 4pm".
        """
        return self._address("assign", resident, text)

    def town_assign_steps(self, resident: str, steps: list[str]) -> ToolResult:
        """Give a resident any errand, step by step. town_start lists the steps. Use town_wait to see it done.

        Args:
            resident: Their name.
            steps: Up to six, such as ['buy item=candles', 'ask person=Noah text="Any news?"'].
        """
        from simyard.town.play.asking import await_reading
        from simyard.town.rules.errands.built_steps import step_from_line

        town, player, *_ = self._under_way()
        before = town.world.meta.events
        built = list(map(step_from_line, steps))
        key = town.command(type="assign", player=player, resident=resident, steps=built)["errand"]
        await_reading(town, town.world.errands[key])
        return _since(town, player, before)

    def town_wait(self, minutes: int = 15) -> ToolResult:
        """Let time pass, and see how your errands stand. You walk to your meetings. Only the world completes one.

        Args:
            minutes: From 1 to 1440.
        """
        from simyard.town.play.asking import run_and_attend

        if not 1 <= minutes <= MAX_WAIT_MINUTES:
            raise SimyardError(f"minutes must be from 1 to {MAX_WAIT_MINUTES}")
        town, player, ends_at, has_ended = self._under_way()
        before = town.world.meta.events
        run_and_attend(town, player, min(60 * minutes, ends_at - town.world.now), has_ended)
        return _since(town, player, before)

    def _under_way(self) -> Visit:
        if not self._visit:
            raise SimyardError("call town_start first")
        return self._visit

    def _address(self, kind: str, resident: str, text: str) -> ToolResult:
        from simyard.town.play.speaking import say_in_person

        town, player, *_ = self._under_way()
        before = town.world.meta.events
        say_in_person(town, player, kind, resident, text)
        return _since(town, player, before)


class TownTools(VisitTools):
    """One visit to a town at a time, recorded like any run."""

    def __init__(self, scenario: "Scenario | None", output_dir: str) -> None:
        super().__init__()
        self._scenario = scenario
        self._output_dir = output_dir
        self._recorder: TownRecorder | None = None

    def town_start(self, seed: int = 0) -> ToolResult:
        """Arrive in a simulated town, and learn who lives there. Its residents follow offline rules, and use no model.

        Args:
            seed: The same seed gives the same day.
        """
        from simyard.town import Town, TownConfig
        from simyard.town.play.recorder import TownRecorder

        self.close()
        town = Town(None, self._scenario, seed=seed)
        recorder = TownRecorder(TownConfig(seed=seed, output_dir=str(self._output_dir)))
        recorder.follow(town)
        self._recorder = recorder
        self._visit = Visit(town, town.command(type="join", name=PLAYER)["player"])
        layout = town.setting.scenario
        return ToolResult("\n".join([layout.name, *town_in_words(layout), f"Record: {recorder.path}"]))

    def close(self) -> None:
        visit = self._visit
        self._visit = None
        if visit and self._recorder:
            self._recorder.checkpoint()
            self._recorder.finish()
            visit.town.close()


def town_in_words(layout: "Scenario") -> list[str]:
    """Lists the names that a step can hold, and the kinds of step."""
    from simyard.town.rules.errands.built_steps import usage_of
    from simyard.town.rules.errands.kinds import kinds_in

    people = ", ".join(f"{person.name} ({person.role})" for person in layout.residents[:MAX_LISTED])
    places = ", ".join(place.name for place in layout.places[:MAX_LISTED])
    items = ", ".join(item.name for item in layout.items[:MAX_LISTED])
    steps = "; ".join(map(usage_of, kinds_in(layout).values()))
    things = ", ".join([thing.name for thing in layout.things if thing.name][:MAX_LISTED])
    return [f"Residents: {people}", f"Places: {places}", f"Items: {items}", f"Things: {things}", f"Steps: {steps}"]


def _since(town: "Town", player: str, event: int) -> ToolResult:
    from simyard.town.state.clock import in_words
    from simyard.town.views import heard_by

    errands = [
        f'Errand "{errand.text}": {errand.status}. {errand.blocker} '
        f"{' '.join(proof['text'] for proof in errand.evidence)}"
        for errand in town.world.errands.values()
        if errand.giver == player
    ]
    return ToolResult("\n".join([f"It is {in_words(town.world.now)}.", *heard_by(town, player, event), *errands[-10:]]))
