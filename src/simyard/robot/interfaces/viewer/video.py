"""A robot run's video: both cameras, the instruction, the goal's predicates and the actions."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from PIL import Image, ImageDraw

from simyard.robot.interfaces.viewer.episodes import RecordedEpisode
from simyard.robot.specs.action_spaces import ActionSpace
from simyard.worlds.panel import GREEN, NIGHT, PAPER, RED, SOFT, Panel, label, picture_size
from simyard.worlds.views import Size

COLOURS = ("#f08a6c", "#8fd0c0", "#8ab4f0")


def frames(
    episodes: Iterable[RecordedEpisode],
    cameras: Callable[[RecordedEpisode, int], Image.Image],
    policy: str | None,
    space: ActionSpace,
    size: Size,
) -> Iterator[Image.Image]:
    width, height = picture_size(size)
    cameras_height = min(width // 2, round(0.64 * height))
    for episode in episodes:
        backdrop = _plots(episode, space, (width, height), cameras_height)
        for step in range(len(episode.actions) + 1):
            picture = backdrop.copy()
            x = width * step / max(len(episode.actions), 1)
            views = cameras(episode, step).resize((2 * cameras_height, cameras_height))
            picture.paste(views, (width // 2 - cameras_height, 0))
            ImageDraw.Draw(picture).line((x, cameras_height, x, height), PAPER, 2)
            yield _panel(episode, step, policy, size).beside(picture)


def _plots(episode: RecordedEpisode, space: ActionSpace, size: Size, top: int) -> Image.Image:
    picture = Image.new("RGB", (2 * size[0], 2 * size[1]), NIGHT)
    actions = (np.reshape(episode.actions, (-1, space.size)) / space.bounds).clip(-1, 1)
    band = 2 * (size[1] - top) / len(space.parts)
    columns = iter(actions.T)
    across = (np.arange(len(actions)) + 1) * picture.width / max(len(actions), 1)
    for row, (part, names) in enumerate(space.parts.items()):
        middle = 2 * top + (row + 0.58) * band
        ImageDraw.Draw(picture).line((0, middle, picture.width, middle), "#454d63", 2)
        for colour in COLOURS[: len(names)]:
            line = np.column_stack([across, middle - 0.34 * band * next(columns)])
            ImageDraw.Draw(picture).line(line.ravel().tolist(), colour, 4)
        label(picture, f"{part.lower()}: {', '.join(names)}", picture.width / 2, middle - 0.34 * band, round(band / 7))
    return picture.reduce(2)


def _panel(episode: RecordedEpisode, step: int, policy: str | None, size: Size) -> Panel:
    panel = Panel(size)
    start = episode.start
    end = episode.end
    panel.write(f"Step {step} of {len(episode.actions)}", 24)
    panel.heading(f"{start.suite} {start.task} · state {start.init_state}")
    panel.write((end and end.policy) or policy or "", colour=SOFT)
    panel.write(episode.task.instruction)
    panel.heading("Goal")
    holding = episode.predicates[step - 1] if step else ""
    for number, predicate in enumerate(start.goal):
        holds = holding[number : number + 1] == "1"
        panel.write(f"{'holds' if holds else 'not yet'}: {predicate}", 14, GREEN if holds else SOFT, 2)
    panel.heading("Instructions")
    for note in [note for note in episode.notes if note.step <= step][-4:]:
        text = f"Fault: {note.fault} {note.item}" if note.type == "fault" else note.text
        panel.write(f"{note.step}: {text}", 14, lines=3)
    if end and step == len(episode.actions):
        panel.heading("Outcome")
        panel.write(end.outcome, 14, GREEN if end.outcome == "success" else RED, chip=True)
        panel.write(end.message or "", 14, SOFT)
    return panel
