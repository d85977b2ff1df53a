"""Runs the twin from a config, and leaves a record however the run ends."""

from collections.abc import Callable, Collection
from pathlib import Path

from simyard.embodied.navigation.sightings import SURE
from simyard.errors import AgentFault
from simyard.models import Call, Model, ModelConfig
from simyard.models.seeds import derived_seed
from simyard.models.vision import require_vision
from simyard.runs import RunSummary
from simyard.twin.agents.baselines import RandomWalker, ShortestPathWalker
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.minds.base import OperatorInput
from simyard.twin.config import TwinConfig
from simyard.twin.episode.simulation import AgentFailure, Intervene
from simyard.twin.events import DecisionEvent, NavigationState, TwinOutcome
from simyard.twin.session import Session, open_scene
from simyard.twin.sim.starts import Warn, ignore

OnStart = Callable[[TwinConfig, Path], None]
OnEvent = Callable[[DecisionEvent], None]


def run(
    config: TwinConfig,
    *,
    on_warning: Warn = ignore,
    on_start: OnStart = ignore,
    on_event: Callable[[dict[str, object]], None] = ignore,
) -> RunSummary[TwinOutcome]:
    """Runs the config's agents, and records the run.

    Bad input raises SimyardError. Once a record exists, a dead server or Ctrl+C is the summary's status.

    An agent's own fault finishes the run as a failure, with a `cause` in the outcome.
    """
    session = Session(config, open_scene(config), on_warning)
    return run_session(session, on_start, lambda event: on_event(event.model_dump(mode="json")))


def run_session(
    session: Session, on_start: OnStart = ignore, on_event: OnEvent = ignore, intervene: Intervene | None = None
) -> RunSummary[TwinOutcome]:
    """Gives each agent its model, and records the session to its end."""
    with session.record() as recorder:
        on_start(session.config, recorder.path)
        session.models = _models(session.agents.values(), session.config.simulation.seed, recorder.add_call)
        session.simulation.failure = _check_vision(session)
        for event in session.decisions(session.models, intervene or (lambda seen: OperatorInput())):
            on_event(event)
            if (state := event.navigation) and state.ends:
                recorder.message = f"{event.agent} {_ending(state)} the {state.looking_for}"
        if failure := session.simulation.failure:
            recorder.message = f"{failure.agent}: {failure.message}" if len(session.agents) > 1 else failure.message
    return recorder.summary


def _ending(state: NavigationState) -> str:
    if state.activity == "found":
        return "found"
    if any(sighting.checked and sighting.belief >= SURE for sighting in state.sightings):
        return "found no way to get close enough to"
    return "searched all that it could reach, and did not find"


def _models(agents: Collection[EmbodiedAgent], seed: int, on_call: Callable[[Call], None]) -> dict[str, Model]:
    """Gives each agent its model.

    Agents with the same model settings share one budget. Each mock keeps its own place in its script.
    """
    # Tasks that share a seed must not all draw the same numbers.
    tasks = [agent.config.task.model_dump(include={"prompt", "goal", "question", "episode"}) for agent in agents]
    shared: dict[ModelConfig, Model] = {}
    models = {}
    for agent in agents:
        vlm, baseline = agent.config.vlm, agent.config.baseline
        if baseline:
            walker = RandomWalker(agent, seed) if baseline == "random" else ShortestPathWalker(agent)
            models[agent.config.name] = Model(ModelConfig(backend="scripted"), on_call=on_call, backend=walker)
            continue
        if vlm.stand_in or vlm not in shared:
            shared[vlm] = Model(vlm, seed=derived_seed(seed, tasks), on_call=on_call)
        models[agent.config.name] = shared[vlm]
    return models


def _check_vision(session: Session) -> AgentFailure | None:
    """Checks that each model can see.

    A model that several agents share is asked once, and its fault counts against the first of them.
    """
    first_users = {model: name for name, model in reversed(session.models.items())}
    for model in dict.fromkeys(session.models.values()):
        try:
            session.warn(require_vision(model))
        except AgentFault as error:
            return AgentFailure(first_users[model], error.cause, str(error))
    return None
