"""Works a run's figures out from its events."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from simyard.causes import AgentCause
from simyard.spatial.pose import Point
from simyard.spatial.reachable import reachable_from
from simyard.spatial.route import Route
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.minds.base import OperatorInput
from simyard.twin.episode.setup import DECISIONS_PER_STOP
from simyard.twin.episode.simulation import AgentFailure
from simyard.twin.events import OPERATOR, AgentOutcome, AgentSummary, DecisionEvent, TwinDetails, TwinOutcome
from simyard.twin.sim.starts import Warn
from simyard.twin.tasks.goals.reach import ReachGoal

# The graph's spacing. A shorter path counts as this long, or else a success from the start could score an SPL of 0.
MIN_PATH_M = 0.125

DistanceToGoal = Callable[[str, Point], float | None]  # of the agent with this name, if it stood there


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
        elif length > (reach_m := duration * agent.config.stride_m) > 0 and duration >= DECISIONS_PER_STOP:
            covered = f"{duration} decisions cover at most {reach_m:g} m"
            warn(f"the goal of {name} is {length:.0f} m away, and {covered}; raise simulation.duration")
    return AgentSummary(
        name=name,
        **agent.author(OperatorInput()),
        has_goal=agent.judge.has_task,
        question=agent.judge.question.text if agent.judge.question else None,
        truth=agent.judge.question.truth if agent.judge.question else None,
        shortest_path_m=length and round(length, 3),
        measures_distance=length is not None and bool(agent.judge.goal and agent.judge.goal.config.kind == "reach"),
        task=agent.config.task.prompt or "",
        goal_boxes=[target.box for target in agent.judge.goal.targets] if agent.judge.goal else [],
    )


def distance_to_goal(agent: EmbodiedAgent, feet: Point) -> float | None:
    """Measures the shortest way from `feet` to the agent's reach goal, on the graph that its SPL is measured on."""
    goal = agent.judge.goal
    if not isinstance(goal, ReachGoal):
        return None
    start = agent.config.start_x or 0.0, agent.config.start_y or 0.0, agent.config.start_z or 0.0
    length_m = goal.distance_m(reachable_from(agent.body, start), feet)
    return length_m and round(length_m, 3)


def last_leg_spl(agent: EmbodiedAgent, events: Sequence[DecisionEvent]) -> float | None:
    """Scores the way from the last stop but one, as if it were a run. None if the agent did not get that far."""
    goal = agent.judge.goal
    last = len(goal.targets) - 1 if goal else 0
    begin = next((number for number, event in enumerate(events) if event.stops_done >= last), None)
    if not (goal and last) or begin is None:
        return None
    graph = reachable_from(agent.body, events[0].pose_before.feet)
    best = max(Route(graph, [goal.region(last, graph)]).shortest_m(events[begin].pose_after.feet) or 0.0, MIN_PATH_M)
    taken = sum(event.travelled_m for event in events[begin + 1 :])
    return round(best / max(taken, best), 4) if events[-1].success else 0.0


def score(
    events: Iterable[DecisionEvent], details: TwinDetails, failure: AgentFailure | None, distance: DistanceToGoal
) -> TwinOutcome:
    """Reads the events once, and keeps none of them, since a run may be very long."""
    sums: dict[str, Counter[str]] = {agent.name: Counter() for agent in details.agents}
    answers: dict[str, str | None] = {}
    ends: dict[str, Point] = {}
    for event in events:
        ends[event.agent] = event.pose_after.feet
        _add(sums[event.agent], event)
        answers[event.agent] = event.answer  # an answer is an agent's last decision
    rows = [_agent_outcome(agent, sums[agent.name], answers.get(agent.name), failure) for agent in details.agents]
    for number, agent in enumerate(details.agents):
        if agent.measures_distance:
            left_m = distance(agent.name, ends[agent.name]) if agent.name in ends else agent.shortest_path_m
            rows[number] = _with_progress(rows[number], left_m)
    judged = [row for row in rows if row.success is not None]
    spls = [row.spl for row in judged if row.spl is not None]
    spl = None
    total = sum(sums.values(), Counter[str]())
    if judged and len(spls) == len(judged):
        spl = 0.0 if failure else round(sum(spls) / len(spls), 4)
    soft_spl = _mean([row.soft_spl for row in judged])
    return TwinOutcome(
        decisions=total["decisions"],
        success=all(row.success for row in judged) and not failure if judged else None,
        spl=spl,
        soft_spl=soft_spl and (0.0 if failure else soft_spl),
        distance_to_goal_m=_mean([row.distance_to_goal_m for row in judged]),
        collisions=total["collisions"],
        parse_rate=_parse_rate(total),
        cause=next((row.cause for row in rows if row.cause), None),
        stand_in=any(row.stand_in for row in rows),
        agents=rows,
        operated=total["operated"],
    )


def _with_progress(row: AgentOutcome, left_m: float | None) -> AgentOutcome:
    """Adds SoftSPL, which is SPL with the share of the distance that was made good in place of success."""
    best = max(row.shortest_path_m or 0.0, MIN_PATH_M)
    progress = 0.0 if left_m is None or row.cause else max(0.0, 1 - left_m / best)
    soft_spl = round(progress * best / max(row.path_m, best), 4)
    return row.model_copy(update={"soft_spl": soft_spl, "distance_to_goal_m": left_m})


def _mean(values: list[float | None]) -> float | None:
    """Averages the values, unless one is missing."""
    known = [value for value in values if value is not None]
    return round(sum(known) / len(known), 4) if known and len(known) == len(values) else None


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
