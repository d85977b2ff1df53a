"""An errand's video: the agent's view and where it points, the floor plan, and what is said."""

import io
import itertools
from collections import deque
from collections.abc import Iterable, Iterator

from PIL import Image, ImageDraw, ImageOps

from simyard.errands.events import ErrandDetails, Moment, Speech
from simyard.errands.interfaces.viewer.plan import PlanPainter
from simyard.errands.names import AGENT
from simyard.runs import Run
from simyard.worlds.panel import GREEN, INK, NIGHT, RED, SOFT, Panel, picture_size
from simyard.worlds.views import Size

FPS = 3
# How many frames a moment stays for: if the agent points in it, if someone speaks, and if it is the last.
POINTING_FRAMES, SPEECH_FRAMES, LAST_FRAMES = 3, 9, 6
INSET_SHARE = 0.42  # of the picture's height
LINES_SHOWN = 3


def frames(run: Run, size: Size) -> Iterator[Image.Image]:
    """Yields the frames. A record with no pictures shows the plan alone."""
    details = run.typed_details(ErrandDetails)
    area = picture_size(size)
    side = max(round(INSET_SHARE * area[1]), 1)
    whole, inset = PlanPainter(details, area), PlanPainter(details, (side, side))
    trail = []
    said = deque[Speech](maxlen=LINES_SHOWN)
    for moment, following in itertools.pairwise(itertools.chain(run.typed_events(Moment), [None])):
        assert moment
        trail.append((moment.people[0].pose.x, moment.people[0].pose.y))
        said.extend(heard := [speech for speech in moment.speech if speech.is_heard])
        pixel = following.action.pixel if following and following.action else None
        if view := view_at(run, moment):
            if pixel:
                ImageDraw.Draw(view).circle(pixel, view.height / 24, outline="white", width=view.height // 120 + 1)
            picture = ImageOps.pad(view, area, color=NIGHT)
            picture.paste(inset.picture(moment, trail), (area[0] - side, area[1] - side))
        else:
            picture = whole.picture(moment, trail)
        stays = max(1, POINTING_FRAMES * bool(pixel), SPEECH_FRAMES * bool(heard), LAST_FRAMES * (not following))
        yield from itertools.repeat(_panel(details, moment, said, size).beside(picture), stays)


def view_at(run: Run, moment: Moment) -> Image.Image | None:
    return Image.open(io.BytesIO(run.read(moment.frame))).convert("RGB") if moment.frame else None


def _panel(details: ErrandDetails, moment: Moment, said: Iterable[Speech], size: Size) -> Panel:
    panel = Panel(size)
    panel.write(details.request, 19, lines=5)
    panel.write(details.agent, 12, SOFT, 3)
    panel.heading(f"Step {moment.step}")
    panel.write(moment.reading, 14, SOFT, 2)
    panel.write(moment.result, 15, RED if moment.is_refused else INK, 2)
    carried = [shown.thing for shown in moment.things if shown.where == AGENT]
    panel.write(f"Carrying {f'the {carried[0]}' if carried else 'nothing'}", 14, SOFT, 1)
    panel.heading("Subgoals")
    for subgoal in moment.subgoals:
        panel.write(f"{subgoal.text}{': done' if subgoal.is_met else ''}", 14, GREEN if subgoal.is_met else SOFT, 2)
    for number, speech in enumerate(said):
        if not number:
            panel.heading("Heard")
        panel.write(f"{speech.speaker} to {speech.listener}", 12, SOFT, 1)
        panel.write(speech.text, 15, lines=5)
    return panel
