"""A twin run's video: the overview, what the model saw, and what it said."""

import functools
import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from PIL import Image, ImageOps

from simyard.scenes.model import Region
from simyard.spatial.pose import Point, Pose
from simyard.twin.interfaces.viewer.building import ShownBuilding
from simyard.twin.interfaces.viewer.cutaway import CutawayRenderer
from simyard.twin.interfaces.viewer.playback import ShownAgent, ShownDecision, TwinPlayback
from simyard.worlds.panel import AMBER, GREEN, PAPER, RED, SOFT, Panel, label, picture_size
from simyard.worlds.views import Size

TRAIL_POINTS = 5000  # bounds the cost of a frame in a long run
SURROUNDINGS_M, FOLLOWED_M = 12.0, 2.5  # shown around the whole walk, and around an agent that is followed
STRIDE_M = 1.3  # one full swing of the legs
TALLEST_STOREY_M = 5.0
AGENTS_IN_THE_PANEL = 2  # no more fit


@dataclass
class _Walker:
    agent: ShownAgent
    moves: Iterator[ShownDecision]
    pose: Pose
    task: str
    move: ShownDecision | None = None
    tick: int = 0
    walked_m: float = 0.0
    swing: float = 0.0
    unparsed: int = 0
    has_ended: bool = False
    trail: deque[Point] = field(default_factory=lambda: deque(maxlen=TRAIL_POINTS))

    def advance(self, sim_dt: float) -> None:
        if not self.move or self.tick == len(self.move.path):
            if not (move := next(self.moves, None)):
                self.has_ended = True
                self.swing = 0.0
                return
            self.move = move
            self.tick = -round(move.thinking_s / sim_dt)
            self.pose = move.pose_before
            self.unparsed += move.parse_status == "unparsed"
            self.task = move.new_task or self.task
            self.trail.append(self.pose.feet)
        self.tick += 1
        before = self.pose
        self.pose = self.move.pose_at(self.tick)
        self.walked_m += self.move.length_m / len(self.move.path) if self.tick > 0 else 0
        stepped = math.dist(before.feet, self.pose.feet)
        self.swing = math.sin(2 * math.pi * self.walked_m / STRIDE_M) if stepped > 1e-4 else 0.0
        self.trail.append(self.pose.feet)


def _cut_height(feet: float, regions: Sequence[Region], eye_height: float) -> float:
    """Picks the height at which the building is cut open.

    On stairs the cut stays with the storey below, or that storey's ceiling would hide them.
    """
    floors = [region.heights[0] for region in regions if region.kind == "room"]
    stepped = round(2 * feet) / 2  # so that the building is not drawn anew for every stair
    floor = max((height for height in floors if feet - TALLEST_STOREY_M < height <= feet + 0.3), default=stepped)
    return float(max(floor + 0.85 * eye_height, stepped))


def frames(
    playback: TwinPlayback, building: ShownBuilding | None, regions: Sequence[Region], size: Size
) -> Iterator[Image.Image]:
    """Yields one picture for each tick."""

    @functools.lru_cache(2 * AGENTS_IN_THE_PANEL)
    def inset(frame: str | None) -> Image.Image | None:
        view = playback.picture(frame)
        width, height = picture_size(size)
        return view and ImageOps.expand(ImageOps.contain(view, (round(0.3 * width),) * 2), height // 200, PAPER)

    def moves_of(name: str) -> Iterator[ShownDecision]:
        return (move for move in playback.whole_moves() if move.agent == name)

    display, agents = playback.display, playback.agents
    walkers = [_Walker(agent, moves_of(agent.name), agent.start, agent.task) for agent in agents]
    cutaway = CutawayRenderer(building, regions, picture_size(size), display.overview_opacity)
    whole = _surroundings(playback, building)
    tick = 0
    while True:
        for walker in walkers:
            walker.advance(playback.clock.sim_dt)
        if all(walker.has_ended for walker in walkers):
            return
        tick += 1
        near = np.array(walkers[0].pose.feet) + [(-FOLLOWED_M, -FOLLOWED_M, 0), (FOLLOWED_M, FOLLOWED_M, 1.5)]
        cut = _cut_height(max(shown.pose.z for shown in walkers), regions, agents[0].eye_height)
        cutaway.aim(near if display.follow_agent else whole, cut, smooth=not display.follow_agent)
        picture = cutaway.picture(agents, [list(shown.trail) for shown in walkers])
        panel = Panel(size)
        for number, walker in enumerate(walkers if display.show_agent_marker else ()):
            cutaway.add_figure(picture, number, walker.agent, walker.pose, walker.swing)
        panel.write(f"{tick * playback.clock.sim_dt:.1f} s", 24)
        for place, walker in enumerate(walkers[:AGENTS_IN_THE_PANEL]):
            if walker.move:
                _describe(panel, walker, walker.move, playback.clock.duration, is_brief=len(walkers) > 1)
                if display.inset and (view := inset(walker.move.frame)):
                    _add_inset(picture, view, f"what {walker.agent.name} saw", display.inset, place)
                if walker.move.map_frame and (drawn := inset(walker.move.map_frame)):
                    _add_inset(picture, drawn, "its own map", _opposite(display.inset or ""), place)
        yield panel.beside(picture)


def _opposite(corner: str) -> str:
    return f"{'bottom' if 'top' in corner else 'top'} {'right' if 'left' in corner else 'left'}"


def _add_inset(picture: Image.Image, view: Image.Image, caption: str, corner: str, place: int) -> None:
    margin = picture.height // 50
    x = margin + place * (view.width + margin)
    x = x if "left" in corner else picture.width - view.width - x
    y = 3 * margin if "top" in corner else picture.height - view.height - margin
    picture.paste(view, (x, y))
    label(picture, caption, x + view.width / 2, y + margin / 2, picture.height // 56)


def _describe(panel: Panel, walker: _Walker, move: ShownDecision, duration: int, *, is_brief: bool) -> None:
    pose = walker.pose
    write = functools.partial(panel.write, size=13 if is_brief else 15)
    panel.heading(f"{move.agent} · decision {move.step + 1} of {max(duration, move.step + 1)}")
    write("Driven by the operator" if move.driven else walker.agent.model, colour=SOFT, lines=4)
    write(walker.task, lines=2 if is_brief else 4)
    where = f"({pose.x:.2f}, {pose.y:.2f}, {pose.z:.2f}) m"
    write(f"{where} · heading {pose.yaw:.0f}° · gaze {pose.pitch:+.0f}°", colour=SOFT)
    write(f"walked {walker.walked_m:.1f} m · inference {move.inference_wall_ms / 1000:.1f} s", colour=SOFT)
    panel.heading("Said")
    write(move.raw_text, lines=3 if is_brief else 10)
    panel.heading("Understood")
    colour = {"ok": GREEN, "partial": AMBER}.get(move.parse_status, RED)
    panel.write(f"{move.parse_status[:12]} · {walker.unparsed} unparsed so far", 12, colour, chip=True)
    write(move.understood, lines=2)
    if not is_brief:
        panel.write("\n".join(move.parse_notes), 13, SOFT, 3)
    if move.clamped:
        write("Clamped to the movement limits", colour=AMBER)
    if move.blocked_by_bounds:
        write(f"Stopped by {move.collided_with or 'the bounds'}", colour=RED, lines=2)
    if move.note and not is_brief:
        write(f"Note to itself: {move.note}", colour=SOFT, lines=2)
    if walker.tick == len(move.path):
        _add_verdict(panel, walker.agent, move)


def _add_verdict(panel: Panel, agent: ShownAgent, move: ShownDecision) -> None:
    if agent.truth is not None and (move.answer is not None or move.done):
        panel.write(
            "Right answer" if move.success else "Not the right answer", 14, GREEN if move.success else RED, chip=True
        )
        panel.write(f"The truth, from the scene: {agent.truth}", 13, SOFT, 2)
    elif move.success:
        panel.write("Goal reached", 14, GREEN, chip=True)
    elif move.done and agent.has_goal:
        panel.write("Said done away from the goal", 14, RED, chip=True)


def _surroundings(playback: TwinPlayback, building: ShownBuilding | None) -> np.ndarray:
    """Returns a box round where the agents went, and as much of the building as is near."""
    box = np.array([playback.agents[0].start.feet] * 2)
    for move in playback.whole_moves():
        box = np.array([np.minimum(box[0], move.pose_after.feet), np.maximum(box[1], move.pose_after.feet)])
    near: np.ndarray = box + [(-1, -1, 0), (1, 1, 1.7)]
    if not building:
        return near
    limits = box + [(-SURROUNDINGS_M, -SURROUNDINGS_M, -1), (SURROUNDINGS_M, SURROUNDINGS_M, 3)]
    around = building.scene.bounds.clip(*limits)
    return np.array([np.minimum(near[0], around[0]), np.maximum(near[1], around[1])])
