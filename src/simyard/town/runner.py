"""Runs a town with no players, as fast as the machine allows, and records it."""

from collections.abc import Callable

from simyard.runs import RunSummary
from simyard.town.config import TownConfig
from simyard.town.events import DATABASE_FILE, TownOutcome
from simyard.town.minds.plugins import Plugins
from simyard.town.play.opening import load_agent, open_town, scenario_of
from simyard.town.play.recorder import TownRecorder
from simyard.town.session import ActionFailed, Town
from simyard.town.state.clock import HOUR, TICK_S
from simyard.town.state.scenario_index import ScenarioIndex


def run(
    config: TownConfig,
    *,
    on_start: Callable[[Town], object] = lambda town: None,
    on_hour: Callable[[Town], object] = lambda town: None,
) -> RunSummary[TownOutcome]:
    """Adds `config.hours` to the town. Bad input raises SimyardError; a fault later on is the summary's status."""
    load_agent(config.mind)
    scenario = scenario_of(config.scenario, config.residents)
    warnings = list[str]()
    if config.plugins and not config.database:
        Plugins(config.plugins, ScenarioIndex(scenario))  # a bad one leaves no record
    saved = open_town(config, warnings.append, scenario, needs_its_models=True) if config.database else None
    in_effect = {"seed": saved.world.meta.seed, "mind": saved.mind.config} if saved else {"seed": config.seed or 0}
    recorder = TownRecorder(config.model_copy(update=in_effect))
    in_the_record = config.model_copy(update={"database": str(recorder.path / DATABASE_FILE)})
    with saved or open_town(in_the_record, warnings.append, scenario) as town:
        town.mind.doubles_pauses = True
        on_start(town)
        recorder.follow(town)
        with recorder:
            _live(town, recorder, config.hours, on_hour)
        recorder.warnings += warnings + town.mind.warnings()
    return recorder.summary


def _live(town: Town, recorder: TownRecorder, hours: float, on_hour: Callable[[Town], object]) -> None:
    end = town.world.now + round(hours * HOUR / TICK_S) * TICK_S
    while town.world.now < end:
        if town.mind.is_interrupted:
            raise KeyboardInterrupt
        try:
            town.run(min(HOUR, end - town.world.now), lambda: town.mind.is_interrupted)
        except (KeyboardInterrupt, ActionFailed):  # unanswered questions stay in the town for whoever resumes it
            recorder.checkpoint()
            raise
        recorder.checkpoint()
        on_hour(town)
