"""A town run's video: the map, everyone on it, and what they say."""

import math
from collections import deque
from collections.abc import Iterator

from PIL import Image

from simyard.town.interfaces.viewer.map import TownMap
from simyard.town.play.playback import RecordedTown
from simyard.town.state import clock
from simyard.town.state.rows import apply_changes
from simyard.town.state.values import TownEvent
from simyard.wording import counted
from simyard.worlds.panel import SOFT, Panel, label, picture_size
from simyard.worlds.views import Size

FPS = 20
MAX_FRAMES = 60 * FPS
MAX_NAMED = 30  # with more people, their names would hide the map
LINES_SHOWN = 7


def frames(town: RecordedTown, mind: str, size: Size) -> Iterator[Image.Image]:
    """Yields a frame for each tick, or fewer where that would take more than a minute to play."""
    scenario = town.world.setting.scenario
    first, last = town.store.span()
    stride = clock.TICK_S * max(math.ceil((last - first) / clock.TICK_S / MAX_FRAMES), 1)
    town_map = TownMap(scenario, picture_size(size))
    said = deque[TownEvent](maxlen=LINES_SHOWN)
    number = -1
    for time in [*range(first, last, stride), last]:
        if (time - first) // clock.HOUR != number:
            number = (time - first) // clock.HOUR
            hour = town.hour(number)
            state = hour["state"]
            updates = deque(hour["updates"])
            speech = deque(hour["speech"])
        while updates and updates[0][0] <= time:
            changes = updates.popleft()[1]
            state = {table: {} for table in changes} | state
            apply_changes(state, changes)
        while speech and speech[0]["time"] <= time:
            said.append(speech.popleft())
        picture = town_map.picture.copy()
        panel = Panel(size)
        people = state["people"]
        for key, person in sorted(people.items(), key=lambda entry: entry[1]["tile"]):
            head = town_map.add_person(picture, key, *town.world.grid.xy(person["tile"]))
            if len(people) <= MAX_NAMED:
                label(picture, person["name"].split()[0], *head, size[1] // 72)
        darkness = min(max(abs(time % clock.DAY / clock.HOUR - 13) - 6, 0) / 4, 0.45)
        panel.write(f"{scenario.name}, {clock.in_words(time)}", 22, lines=2)
        weather = state["meta"]["town"]["weather"]
        panel.write(f"{mind} · {counted(len(scenario.residents), 'resident')} · {weather}", 14, SOFT)
        panel.heading("Overheard")
        for line in said:
            panel.write(f"{clock.time_of_day(line['time'])} {people[line['actor'] or '']['name']}", 12, SOFT, 1)
            panel.write(line["text"], 14, lines=2)
        yield panel.beside(Image.blend(picture, Image.new("RGB", picture.size, "#1d2450"), darkness))
