"""Opens the town that a config names, or a saved one."""

from collections.abc import Callable
from pathlib import Path

from simyard import user_code
from simyard.errors import SimyardError
from simyard.town.config import MindSettings, TownConfig
from simyard.town.events import DATABASE_FILE
from simyard.town.scenario.files import load_scenario
from simyard.town.scenario.growth import with_population
from simyard.town.scenario.schema import Scenario
from simyard.town.town import Town


def scenario_of(file: str | Path | None, residents: int | None) -> Scenario:
    """The file's scenario or the default one, grown or shrunk to that many residents."""
    scenario = load_scenario(file)
    return scenario if residents is None else with_population(scenario, residents)


def load_agent(mind: MindSettings) -> None:
    """So that a Python agent that cannot be loaded is refused before any town or record is made."""
    if mind.model and mind.model.backend == "python":
        user_code.load(mind.model.model)


def open_town(config: TownConfig, warn: Callable[[str], None], scenario: Scenario | None = None) -> Town:
    """Settings that would make another town are refused, and not ignored, when the database already holds one."""
    load_agent(config.mind)
    database, scenario = config.database, scenario or scenario_of(config.scenario, config.residents)
    was_there = database and Path(database).expanduser().exists()
    town = Town(database, scenario, seed=config.seed or 0, mind=config.mind, plugins=config.plugins)
    if database and town.store.path != Path(database).expanduser().resolve():
        warn(f"{database} is Smallworld Agents', and is left as it is; its town goes on in {town.store.path}")
    elif was_there and not town.is_resumed:
        warn(f"{database} was empty, so a new town begins in it")
    is_another = (config.scenario or config.residents) and not _is_same(town.setting.scenario, scenario)
    if is_another or config.seed not in (None, town.world.meta.seed):
        town.close()
        raise SimyardError(
            f"{database} holds a town with another scenario, population or seed; "
            "name a new --database, or leave those flags out"
        )
    if config.mind.model and config.mind.model.backend == "transformers":
        town.mind.prepare()
    return town


def _is_same(saved: Scenario, wanted: Scenario) -> bool:
    """A town that was saved before residents had goals is still the same town."""
    later = None if any(each.goal for each in saved.people) else {"people": {"__all__": {"goal"}}}
    return saved.model_dump(exclude=later) == wanted.model_dump(exclude=later)


def read_town(database: Path, mind: MindSettings | None = None) -> Town:
    """From its SQLite file or its run's folder, which another process may still be writing."""
    if mind:
        load_agent(mind)
    return Town(database / DATABASE_FILE if database.is_dir() else database, mind=mind, read_only=True)
