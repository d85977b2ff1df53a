"""Runs an errand from a config, and leaves a record however the run ends."""

from collections.abc import Callable
from random import Random

from simyard.errands.agents.base import Agent
from simyard.errands.agents.built_in.agent import BuiltInAgent
from simyard.errands.agents.oracle import Oracle
from simyard.errands.agents.prompted import PromptedAgent
from simyard.errands.agents.scripts import GropingScript, RandomScript
from simyard.errands.config import ErrandConfig
from simyard.errands.events import ErrandOutcome, Moment
from simyard.errands.house.model import BODY
from simyard.errands.rules.step import STRIDE_M
from simyard.errands.session import Session
from simyard.models import Model
from simyard.models.vision import require_vision
from simyard.runs import Recorder, RunSummary, StandIn

BASELINES = {"oracle": StandIn.ORACLE, "random": StandIn.RANDOM, "rules": StandIn.RULES}


def run(
    config: ErrandConfig,
    *,
    on_start: Callable[[Session], None] | None = None,
    on_step: Callable[[Moment], None] | None = None,
) -> RunSummary[ErrandOutcome]:
    """Runs the config's agent, and records the run.

    Bad input raises SimyardError. Once a record exists, a dead server or Ctrl+C is the summary's status.
    """
    session = Session(config)
    with session.record(label_of(config), _stand_in(config)) as recorder:
        if on_start:
            on_start(session)
        agent = baseline_for(session) if config.baseline else _model_agent(config, recorder)
        while not session.is_over:
            session.act(*agent.decide(session.observe()))
            if on_step:
                on_step(session.moment())
    return recorder.summary


def label_of(config: ErrandConfig) -> str:
    """Names the agent and what it is given, for every output."""
    if config.baseline:
        return f"{BASELINES[config.baseline]} (stand-in)"
    limits = {"blind": config.blind, "may not ask": not config.may_ask}
    model = config.agent_model
    name = f"built-in, with colour, exact depth and pose ({model.label})" if _is_built_in(config) else model.label
    return ", ".join([name, *(words for words, applies in limits.items() if applies)])


def baseline_for(session: Session) -> Agent:
    """Makes the baseline that the session's config names."""
    config = session.config
    if config.baseline == "oracle":
        return Oracle(session.state, session.geometry, session.judge)
    script = RandomScript if config.baseline == "random" else GropingScript
    return script(config.camera, Random(f"{config.suite} {config.task} {config.seed}"))


def _model_agent(config: ErrandConfig, recorder: Recorder[ErrandOutcome]) -> Agent:
    model = Model(config.agent_model, seed=config.seed, on_call=recorder.add_call)
    if _is_built_in(config):
        model.prepare()
        return BuiltInAgent(model, BODY, config.camera, STRIDE_M, may_ask=config.may_ask)
    if warning := require_vision(model):
        recorder.warnings.append(warning)
    return PromptedAgent(model, config)


def _is_built_in(config: ErrandConfig) -> bool:
    return config.agent_model.backend == "detector"


def _stand_in(config: ErrandConfig) -> StandIn | None:
    if config.baseline:
        return BASELINES[config.baseline]
    return StandIn.MOCK if config.agent_model.stand_in else None
