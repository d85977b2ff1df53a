"""An errand's resources: its moments, and the agent's views."""

import itertools
from collections.abc import Iterator

from PIL import Image, ImageOps

from simyard.errands.events import ErrandDetails, Moment
from simyard.errands.interfaces.viewer.plan import PlanPainter
from simyard.errands.interfaces.viewer.video import FPS, frames, view_at
from simyard.runs import RecordError
from simyard.runs.format import EVENTS, FRAMES, RecordModel
from simyard.worlds.views import THUMBNAIL_SIZE, Resource, RunView, Size, Video, is_number

MOMENTS_IN_A_PAGE = 1000


class ErrandSummary(RecordModel):
    errand: ErrandDetails


class MomentPage(RecordModel):
    """The moments from one offset in run.jsonl up to `next`."""

    moments: list[Moment]
    next: int
    more: bool
    status: str
    damage: str | None


BROWSER_TYPES = (ErrandSummary, MomentPage)


class ErrandView(RunView):
    """An errand's page and video."""

    def summary(self) -> ErrandSummary:
        return ErrandSummary(errand=self.run.typed_details(ErrandDetails))

    def resource(self, name: list[str]) -> object:
        match name:
            case ["moments", offset] if is_number(offset):
                return self._page(int(offset))
            case ["frames", file] if file.endswith(".png"):
                return Resource(self.run.read(f"{FRAMES}/{file}"), "image/png")
        return super().resource(name)

    def exported_names(self) -> Iterator[str]:
        offset, has_more = 0, True
        while has_more:
            yield f"moments/{offset}"
            page = self._page(offset)
            yield from (moment.frame for moment in page.moments if moment.frame)
            offset, has_more = page.next, page.more

    def thumbnail(self) -> Image.Image:
        if not (moments := self._page(0).moments):
            return super().thumbnail()
        if view := view_at(self.run, moments[-1]):
            return ImageOps.fit(view, THUMBNAIL_SIZE)
        return PlanPainter(self.summary().errand, THUMBNAIL_SIZE).picture(moments[-1], [])

    def video(self, size: Size) -> Video:
        return Video(FPS, frames(self.run, size))

    def _page(self, offset: int) -> MomentPage:
        moments = []
        damage = None
        try:
            for event, end in itertools.islice(self.run.events_from(offset), MOMENTS_IN_A_PAGE):
                moments.append(self.run.parse(Moment, event, EVENTS))
                offset = end
        except RecordError as error:
            damage = str(error)
        more = len(moments) == MOMENTS_IN_A_PAGE
        return MomentPage(moments=moments, next=offset, more=more, status=self.run.status, damage=damage)
