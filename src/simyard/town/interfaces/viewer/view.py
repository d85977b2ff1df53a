"""A town run's resources. They answer the game's own requests, so a record opens in its playback."""

import threading
from collections.abc import Iterator

from PIL import Image, ImageOps

from simyard.runs import Run
from simyard.runs.format import EVENTS, RecordModel
from simyard.town import views
from simyard.town.events import TownDetails, TownOutcome, describe_mind
from simyard.town.interfaces.viewer.map import TownMap
from simyard.town.interfaces.viewer.video import FPS, frames
from simyard.town.minds.interview import Interview
from simyard.town.play.live import LiveMindStatus
from simyard.town.play.playback import RecordedHour, RecordedTown, open_recording
from simyard.town.replay import start_of
from simyard.town.rules.errands.wording import StepForm, step_forms
from simyard.town.state.client_schemas import Network, NewsItem, ShownConversation, ShownResident, ShownState, Spread
from simyard.town.state.clock import HOUR
from simyard.town.state.scenario import Scenario
from simyard.worlds.views import THUMBNAIL_SIZE, RunView, Size, Video, is_number
from simyard.worlds.world import Locations

RESIDENTS_EXPORTED, FACTS_EXPORTED = 100, 30  # which keeps a large town's export small enough to send
MEMORIES_SHOWN = 300


class TownSummary(RecordModel):
    """The first and the last recorded time, and who did the thinking."""

    first: int
    last: int
    model: str


_ROUTE_TYPES = (Scenario, ShownState, ShownResident, LiveMindStatus, Interview, NewsItem, Spread, Network, StepForm)
BROWSER_TYPES = (TownSummary, RecordedHour, ShownConversation, *_ROUTE_TYPES)


class TownView(RunView):
    """Serves a town run to the game's own page."""

    page = "town"

    def __init__(self, run: Run, locations: Locations) -> None:
        super().__init__(run, locations)
        self._lock = threading.Lock()
        self._opened: tuple[object, RecordedTown] | None = None

    @property
    def recording(self) -> RecordedTown:
        """The run's recorded town, which is opened anew when the run has gone on."""
        with self._lock:
            if not self._opened or self._opened[0] != self._progress():
                self._opened = self._progress(), open_recording(self.run)
            return self._opened[1]

    def summary(self) -> TownSummary:
        first, last = self.recording.store.span()
        return TownSummary(first=first, last=last, model=self._mind())

    def resource(self, name: list[str]) -> object:
        town = self.recording
        match name:
            case ["scenario"]:
                return town.world.setting.scenario.as_data()
            case ["steps"]:
                return {"steps": step_forms(town.world.setting.scenario)}
            case ["hour", number] if is_number(number):
                return town.hour(int(number))
            case ["residents", resident]:
                return views.resident(town, resident)
            case ["residents", resident, "memories"]:
                return {"memories": views.memories(town, resident, 2**62, MEMORIES_SHOWN)}
            case ["news"]:
                return {"news": views.news(town.world)}
            case ["news", key]:
                return views.spread(town.world, key)
            case ["network"]:
                return views.network(town.world)
        return super().resource(name)

    def exported_names(self) -> Iterator[str]:
        world = self.recording.world
        first, last = self.recording.store.span()
        yield from ("scenario", "steps", "news", "network")
        yield from (f"hour/{number}" for number in range((last - first) // HOUR + 1))
        yield from (f"news/{key}" for key in list(world.facts)[-FACTS_EXPORTED:])
        for resident in world.setting.scenario.residents[:RESIDENTS_EXPORTED]:
            yield from (f"residents/{resident.id}", f"residents/{resident.id}/memories")

    def thumbnail(self) -> Image.Image:
        return ImageOps.fit(TownMap(start_of(self.run)[0], (400, 250)).picture, THUMBNAIL_SIZE)

    def video(self, size: Size) -> Video:
        return Video(FPS, frames(self.recording, self._mind(), size))

    def _mind(self) -> str:
        details = self.run.typed_details(TownDetails)
        outcome = self.run.typed_outcome(TownOutcome)
        # A trial's baselines have names of their own, and no rules ever answer for its model.
        if not outcome or self.run.manifest.stand_in or details.task:
            return details.mind
        return describe_mind(outcome.mind)

    def _progress(self) -> object:
        return self.run.status, (self.run.path / EVENTS).stat().st_size
