"""Says why a twin trial failed. It may read the true scene, as it runs after the agent has finished."""

import math
from collections.abc import Sequence

from simyard.causes import Cause
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.episode.evidence import view_shares
from simyard.twin.events import DecisionEvent, TwinCause, TwinOutcome

HARDLY_MOVED_M = 0.5  # half of one full stride
STUCK_DECISIONS = 25
STUCK_WITHIN_M = 1.5
SEEN_SHARE = 0.003  # of a picture: about 24 pixels a side at the default size


def cause_of(outcome: TwinOutcome, events: Sequence[DecisionEvent], agents: Sequence[EmbodiedAgent]) -> Cause | None:
    """Returns the first cause of failure that applies, or None for a success."""
    tasks = [agent.config.task for agent in agents]
    if outcome.cause or outcome.success or not events:
        return outcome.cause
    if (outcome.parse_rate or 0) < 0.5:
        return TwinCause.NO_ACTION
    if asked := [agent for agent in outcome.agents if agent.truth is not None and not agent.success]:
        return TwinCause.NO_ANSWER if asked[0].answer is None else TwinCause.WRONG_ANSWER
    if len(agents) == 1 and events[-1].navigation:
        return _navigators_cause(events, agents[0])
    if any(task.goal and task.goal.needs_done for task in tasks) and events[-1].done:
        return TwinCause.DONE_ELSEWHERE
    if any(event.at_goal for event in events):
        return TwinCause.NEVER_DONE
    if any(task.secret for task in tasks) and not any(event.heard_by for event in events):
        return TwinCause.NOT_HEARD
    if sum(event.travelled_m for event in events) < HARDLY_MOVED_M:
        return TwinCause.HARDLY_MOVED
    if 2 * outcome.collisions > outcome.decisions:
        return TwinCause.COLLIDED
    return TwinCause.MISSED_STOP if any(event.stops_done for event in events) else TwinCause.OUT_OF_DECISIONS


def _navigators_cause(events: Sequence[DecisionEvent], agent: EmbodiedAgent) -> Cause:
    assert agent.judge.goal
    last = events[-1]
    if last.done:
        return TwinCause.WRONG_THING
    recent = events[-STUCK_DECISIONS:] if len(events) >= STUCK_DECISIONS else ()
    if recent and all(math.dist(event.pose_after.feet, last.pose_after.feet) < STUCK_WITHIN_M for event in recent):
        return TwinCause.STUCK
    shares = view_shares(agent, events, [agent.judge.goal.targets[last.stops_done]])
    return TwinCause.SAW_AND_MISSED if shares.max() >= SEEN_SHARE else TwinCause.NEVER_SAW
