"""Takes pictures of the game by day, by night, in the rain, indoors and on a phone. The manual's is day.jpg."""

import argparse
import tempfile
from pathlib import Path

from browsing import game

from simyard.town import Town, load_scenario
from simyard.town.scenario.generate.growth import with_population

# The hours that the town has lived, where the camera looks, its zoom, and the window's size.
SHOTS = {
    "day": (2.6, (15.5, 14), 0.9, (1440, 900)),
    "night": (13, (17, 13), 0.9, (1440, 900)),
    "rain": (4, (19, 22), 1.1, (1440, 900)),
    "indoors": (4.8, (7, 8), 1.35, (1440, 900)),
    "phone": (1, (13, 14), 0.8, (390, 800)),
}


def take(name: str, folder: Path, scenario: str | None) -> None:
    hours, (x, y), zoom, size = SHOTS[name]
    with tempfile.TemporaryDirectory() as scratch:
        with Town(
            database := Path(scratch, "town.sqlite3"),
            load_scenario(scenario) if scenario else with_population(load_scenario(), 22),
        ) as town:
            town.run(hours * 3600)
            if not scenario:
                town.command(type="assign", resident="Maya", text="Organize a picnic")
                town.run(330)
            town.command(type="weather", weather="rain" if name == "rain" else "clear")
            if scenario:
                x, y = town.world.grid.xy(town.setting.anchor(town.setting.scenario.districts[0].place))
        with game(database, *size) as page:
            if name != "phone":
                page.get_by_role("button", name="Skip").or_(page.get_by_role("button", name="Thanks")).click()
            if name == "indoors":
                page.get_by_role("button", name="Roofs off").click()
                page.get_by_role("button", name="Inside", exact=True).click()
            if name == "night":
                page.get_by_role("button", name="News", exact=True).click()
            look = "([x, y, zoom]) => { const c = simyard.camera; c.following.value = null; "
            look += "c.zoom = zoom; c.lookAt(x, y, true) }"
            page.evaluate(look, [x, y, zoom])
            page.wait_for_timeout(3500)
            page.screenshot(path=folder / f"{name}.jpg", quality=88)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shots", nargs="+", choices=list(SHOTS), default=list(SHOTS))
    parser.add_argument("--scenario")
    options = parser.parse_args()
    for shot in options.shots:
        take(shot, options.folder, options.scenario)
