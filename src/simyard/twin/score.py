"""Works a run's figures out from its events."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from simyard.twin.agent import Agent
from simyard.twin.lattice import Lattice
from simyard.twin.route import Route


def shortest_path_m(agent: Agent) -> tuple[float | None, str | None]:
    """From where the agent stands now. Also a warning, when the goal is out of reach or takes no move."""
    if not agent.goal:
        return None, None
    lattice, name = Lattice(agent.body, agent.pose.feet), agent.config.name
    regions = [agent.goal.region(stop, lattice.spots) for stop in range(len(agent.goal.targets))]
    length = Route(lattice, regions).shortest_m(agent.pose.feet)
    if length is None:
        cause = "within the part of the scene that was searched" if lattice.is_partial else "from its start"
        return None, f"found no path to the goal of {name} {cause}, so SPL is not given"
    trivial = length == 0 and not agent.goal.config.see
    return round(length, 3), f"{name} starts at its goal" if trivial else None


def outcome(events: Iterable[Mapping[str, Any]], agents: list[dict[str, Any]]) -> dict[str, Any]:
    """`agents` is the manifest's list: each one's name, model, goal and shortest path."""
    sums: dict[str, Counter[str]] = {agent["name"]: Counter() for agent in agents}
    for event in events:
        total = sums[event["agent"]]
        if not total["success"]:
            total["to_goal_m"] += event["travelled_m"]
        total["success"] = event["success"] is True
        total["decisions"] += 1
        total["operated"] += bool(event.get("driven") or event.get("new_task"))
        total["understood"] += event["parse_status"] != "unparsed"
        total["collisions"] += event["collided_with"] is not None
        total["path_m"] += event["travelled_m"]
    rows = [_agent_outcome(agent, sums[agent["name"]]) for agent in agents]
    judged = [row for row in rows if row["success"] is not None]
    spls = [row["spl"] for row in judged]
    decisions = sum(row["decisions"] for row in rows)
    return {
        "decisions": decisions,
        "success": all(row["success"] for row in judged) if judged else None,
        "spl": round(sum(spls) / len(spls), 4) if spls and None not in spls else None,
        "collisions": sum(row["collisions"] for row in rows),
        "parse_rate": _rate(sum(total["understood"] for total in sums.values()), decisions),
        "stand_in": any(agent["stand_in"] for agent in agents),
        "agents": rows,
        **({"operated": operated} if (operated := sum(total["operated"] for total in sums.values())) else {}),
    }


def _agent_outcome(agent: dict[str, Any], total: Counter[str]) -> dict[str, Any]:
    success, shortest = bool(total["success"]) if agent["has_goal"] else None, agent["shortest_path_m"]
    spl = None
    if shortest is not None:
        longer = max(total["to_goal_m"], shortest)
        spl = round(shortest / longer if longer else 1.0, 4) if success else 0.0
    return {
        **{key: agent[key] for key in ("name", "model", "stand_in", "action_mode")},
        "decisions": total["decisions"],
        "success": success,
        "spl": spl,
        "path_m": round(float(total["path_m"]), 3),
        "shortest_path_m": shortest,
        "collisions": total["collisions"],
        "parse_rate": _rate(total["understood"], total["decisions"]),
    }


def _rate(count: int, total: int) -> float | None:
    return round(count / total, 4) if total else None
