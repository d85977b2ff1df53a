"""A twin run's resources: its decisions, the pictures that the model saw, and the building."""

import functools
import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from PIL import Image, ImageOps

from simyard.errors import SimyardError, require_extra
from simyard.runs import RecordError, Run
from simyard.runs.format import FRAMES, RecordModel
from simyard.twin.interfaces.viewer.building import ShownBuilding, building_of, labels_of
from simyard.twin.interfaces.viewer.mesh import BuildingMesh, mesh_of, texture_of
from simyard.twin.interfaces.viewer.playback import (
    DisplayOptions,
    PlaybackClock,
    ShownAgent,
    ShownDecision,
    TwinPlayback,
)
from simyard.worlds import Locations
from simyard.worlds.panel import NIGHT
from simyard.worlds.views import THUMBNAIL_SIZE, Resource, RunView, Size, Video, is_number

if TYPE_CHECKING:
    from simyard.scenes.model import Region

MOVES_IN_A_PAGE = 2000  # about 2 MB of JSON


class TwinSummary(RecordModel):
    """What the page needs before the first decision."""

    clock: PlaybackClock
    display: DisplayOptions
    agents: list[ShownAgent]


class DecisionPage(RecordModel):
    """The decisions from one offset in run.jsonl up to `next`."""

    moves: list[ShownDecision]
    next: int
    more: bool
    status: str
    damage: str | None


class TwinView(RunView):
    """A twin run's page and video. Without the twin's extra or the scene's file, it shows no building."""

    video_size = (1920, 1080)

    def __init__(self, run: Run, locations: Locations) -> None:
        super().__init__(run, locations)
        self.playback = TwinPlayback(run)

    def summary(self) -> TwinSummary:
        return TwinSummary(clock=self.playback.clock, display=self.playback.display, agents=self.playback.agents)

    def resource(self, name: list[str]) -> object:
        match name:
            case ["moves", offset] if is_number(offset):
                return self._page(int(offset))
            case ["frames", file] if file.endswith(".png"):
                return Resource(self.run.read(f"{FRAMES}/{file}"), "image/png")
            case ["building"]:
                return self._mesh()
            case ["texture", number] if is_number(number) and self.building:
                return texture_of(self.building, int(number))
        return super().resource(name)

    def exported_names(self) -> Iterator[str]:
        offset, has_more = 0, True
        while has_more:
            yield f"moves/{offset}"
            page = self._page(offset)
            yield from dict.fromkeys(
                name for move in page.moves for name in (move.frame, move.map_frame, *move.more_frames) if name
            )
            offset, has_more = page.next, page.more
        yield "building"
        yield from (part.texture for part in self._mesh().parts if part.texture)

    def thumbnail(self) -> Image.Image:
        last = list(itertools.islice(self.playback.whole_moves(), MOVES_IN_A_PAGE))[-1:]
        seen = self.playback.picture(last[0].frame) if last else None
        return ImageOps.fit(seen or Image.new("RGB", THUMBNAIL_SIZE, NIGHT), THUMBNAIL_SIZE)

    def video(self, size: Size) -> Video:
        require_extra("twin")
        from simyard.twin.interfaces.viewer.video import frames

        return Video(1 / self.playback.clock.sim_dt, frames(self.playback, self.building, self._regions()[0], size))

    @functools.cached_property
    def building(self) -> ShownBuilding | None:
        try:
            return building_of(self.playback, self.locations.scene)
        except SimyardError as error:
            self.warnings.append(f"The building is not shown: {error}")
            return None

    def _page(self, offset: int) -> DecisionPage:
        moves = []
        damage = None
        try:
            for move, end in itertools.islice(self.playback.moves(offset), MOVES_IN_A_PAGE):
                moves.append(move)
                offset = end
        except RecordError as error:
            damage = str(error)
            self.warnings.append(damage)
        more = len(moves) == MOVES_IN_A_PAGE
        return DecisionPage(moves=moves, next=offset, more=more, status=self.run.status, damage=damage)

    def _mesh(self) -> BuildingMesh:
        if not self.building:
            return BuildingMesh(parts=[], notice=self.warnings[-1])
        return mesh_of(self.building, *self._regions())

    def _regions(self) -> "tuple[tuple[Region, ...], str | None]":
        """Returns the scene's own regions and the run's labels, and a notice if those are damaged."""
        if not self.building:
            return (), None
        try:
            return (*self.building.scene.regions, *labels_of(self.playback)), None
        except SimyardError as error:
            if (notice := f"The labels are not shown: {error}") not in self.warnings:
                self.warnings.append(notice)
            return self.building.scene.regions, notice
