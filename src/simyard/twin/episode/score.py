"""Works a run's figures out from its events."""

from collections import Counter
from collections.abc import Iterable

from simyard.causes import AgentCause
from simyard.spatial.reachable import reachable_from
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.minds.base import OperatorInput
from simyard.twin.episode.setup import DECISIONS_PER_STOP
from simyard.twin.episode.simulation import AgentFailure
from simyard.twin.events import OPERATOR, AgentOutcome, AgentSummary, DecisionEvent, TwinDetails, TwinOutcome
from simyard.twin.sim.starts import Warn

# The graph's spacing. A shorter path counts as this long, or else a success from the start could score an SPL of 0.
MIN_PATH_M = 0.125


def agent_summary(agent: EmbodiedAgent, duration: int, warn: Warn) -> AgentSummary:
    """Describes an agent, with its shortest path from here. Warns when the goal is out of reach or takes no move."""
    name = agent.config.name
    length = None
    if agent.judge.goal:
        graph = reachable_from(agent.body, agent.pose.feet)
        length = agent.judge.goal.route(graph, agent.pose.feet).shortest_m(agent.pose.feet)
        if length is None:
            where = "within the part of the scene that was searched" if graph.is_partial else "from its start"
            warn(f"found no path to the goal of {name} {where}, so SPL is not given")
        elif length == 0 and not agent.judge.goal.config.see:
            warn(f"{name} starts at its goal")
        elif length > (reach_m := duration * agent.config.max_translation) > 0 and duration >= DECISIONS_PER_STOP:
            covered = f"{duration} decisions cover at most {reach_m:g} m"
            warn(f"the goal of {name} is {length:.0f} m away, and {covered}; raise simulation.duration")
    return AgentSummary(
        name=name,
        **agent.author(OperatorInput()),
        has_goal=agent.judge.has_task,
        question=agent.judge.question.text if agent.judge.question else None,
        truth=agent.judge.question.truth if agent.judge.question else None,
        shortest_path_m=length and round(length, 3),
        task=agent.config.task.prompt or "",
        goal_boxes=[target.box for target in agent.judge.goal.targets] if agent.judge.goal else [],
    )


def score(events: Iterable[DecisionEvent], details: TwinDetails, failure: AgentFailure | None) -> TwinOutcome:
    """Reads the events once, and keeps none of them, since a run may be very long."""
    sums: dict[str, Counter[str]] = {agent.name: Counter() for agent in details.agents}
    answers: dict[str, str | None] = {}
    for event in events:
        _add(sums[event.agent], event)
        answers[event.agent] = event.answer  # an answer is an agent's last decision
    rows = [_agent_outcome(agent, sums[agent.name], answers.get(agent.name), failure) for agent in details.agents]
    judged = [row for row in rows if row.success is not None]
    spls = [row.spl for row in judged if row.spl is not None]
    spl = None
    total = sum(sums.values(), Counter[str]())
    if judged and len(spls) == len(judged):
        spl = 0.0 if failure else round(sum(spls) / len(spls), 4)
    return TwinOutcome(
        decisions=total["decisions"],
        success=all(row.success for row in judged) and not failure if judged else None,
        spl=spl,
        collisions=total["collisions"],
        parse_rate=_parse_rate(total),
        cause=next((row.cause for row in rows if row.cause), None),
        stand_in=any(row.stand_in for row in rows),
        agents=rows,
        operated=total["operated"],
    )


def _add(total: Counter[str], event: DecisionEvent) -> None:
    total.update({"path_m": event.travelled_m, "to_goal_m": 0 if total["success"] else event.travelled_m})
    total["success"] = event.success is True
    total["decisions"] += 1
    total["operated"] += bool(event.model == OPERATOR or event.new_task)
    total["collisions"] += event.collided_with is not None
    if event.model != OPERATOR:
        total["replies"] += 1
        total["understood"] += event.parse_status != "unparsed"


def _agent_outcome(
    agent: AgentSummary, total: Counter[str], answer: str | None, failure: AgentFailure | None
) -> AgentOutcome:
    cause = AgentCause(failure.cause) if failure and failure.agent == agent.name else None
    success = bool(total["success"]) and not cause if agent.has_goal else None
    spl = None
    if agent.shortest_path_m is not None:
        best = max(agent.shortest_path_m, MIN_PATH_M)
        spl = round(best / max(total["to_goal_m"], best), 4) if success else 0.0
    if total["decisions"] and not total["replies"] and not cause:  # its model made none of the moves
        agent = agent.model_copy(update={"model": OPERATOR, "stand_in": False, "action_mode": "text"})
    return AgentOutcome(
        **agent.model_dump(include=set(AgentOutcome.model_fields)),
        decisions=total["decisions"],
        success=success,
        spl=spl,
        collisions=total["collisions"],
        parse_rate=_parse_rate(total),
        cause=cause,
        path_m=round(total["path_m"], 3),
        answer=None if agent.truth is None else answer,
    )


def _parse_rate(total: Counter[str]) -> float | None:
    return round(total["understood"] / total["replies"], 4) if total["replies"] else None
