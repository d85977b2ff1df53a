"""Opens the town that a config names, or a saved one."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from simyard.config import user_code
from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.town.config import TownConfig
from simyard.town.events import DATABASE_FILE
from simyard.town.minds.settings import MindSettings
from simyard.town.scenario.files import load_scenario
from simyard.town.scenario.generate.growth import with_population
from simyard.town.session import Town
from simyard.town.state.rows import Meta
from simyard.town.state.scenario import Scenario
from simyard.town.storage.setup import saved_setup
from simyard.town.storage.smallworld_database import own_database
from simyard.town.storage.store import TownStore


def scenario_of(file: str | Path | None, residents: int | None) -> Scenario:
    """The file's scenario or the default one, grown or shrunk to that many residents."""
    scenario = load_scenario(file)
    return scenario if residents is None else with_population(scenario, residents)


def load_agent(mind: MindSettings) -> None:
    """Loads the mind's Python agent, if it has one, so that a bad one is refused before any town or record is made."""
    if mind.model and mind.model.backend == "python":
        user_code.load(mind.model.model)


def open_town(
    config: TownConfig, warn: Callable[[str], None], scenario: Scenario | None = None, *, needs_its_models: bool = False
) -> Town:
    """Opens or starts the config's town. Settings that would make another town than the saved one are refused.

    With `needs_its_models`, so is going on without a model that it had.
    """
    load_agent(config.mind)
    database = config.database
    scenario = scenario or scenario_of(config.scenario, config.residents)
    was_there = database and Path(database).expanduser().exists()
    if database and was_there:
        _check_saved(Path(database), config, scenario, warn, needs_its_models)
    seed = config.seed or 0
    town = Town(database, scenario, seed=seed, mind=config.mind, plugins=config.plugins, without=config.without)
    if database and town.store.path != Path(database).expanduser().resolve():
        warn(f"{database} is Smallworld Agents', and is left as it is; its town goes on in {town.store.path}")
    elif was_there and not town.is_resumed:
        warn(f"{database} was empty, so a new town begins in it")
    if config.mind.model and config.mind.model.runs_in_process:
        town.mind.prepare()
    return town


def _check_saved(
    database: Path, config: TownConfig, scenario: Scenario, warn: Callable[[str], None], needs_its_models: bool
) -> None:
    """Refuses a config that does not fit the saved town. It only reads, so a refusal leaves the town as it was."""
    with closing(TownStore(own_database(database))) as store:
        if store.is_empty:
            return
        saved = check(Scenario, store.scenario_data(), str(database))
        meta = Meta(**store.state_at()[2]["meta"]["town"])
        left_out = saved_setup(store, meta).models_left_out(config.mind, config.without)
    is_another = (config.scenario or config.residents) and not _is_same(saved, scenario)
    if is_another or config.seed not in (None, meta.seed):
        raise SimyardError(
            f"{database} holds a town with another scenario, population or seed; "
            "name a new --database, or leave those flags out"
        )
    for kind, model in left_out.items():
        if needs_its_models:
            raise SimyardError(f"{database} was run with {model}; name it again, or give --without {kind}")
        warn(f"{database} was run with {model}, and goes on without it this time")


def _is_same(saved: Scenario, wanted: Scenario) -> bool:
    """Compares two scenarios. Goals are ignored if the saved one has none."""
    later = None if any(person.goal for person in saved.people) else {"people": {"__all__": {"goal"}}}
    return saved.model_dump(exclude=later) == wanted.model_dump(exclude=later)


def read_town(database: Path, mind: MindSettings | None = None) -> Town:
    """Opens a town read-only, from its SQLite file or its run's folder. Another process may still be writing it."""
    if mind:
        load_agent(mind)
    return Town(database / DATABASE_FILE if database.is_dir() else database, mind=mind, read_only=True)
