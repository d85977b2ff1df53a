"""Makes every figure of the `learned` policy's model card. It goes on after a stop, from the episodes in its folder."""

import hashlib
import json
import multiprocessing
import os
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from reporting import parser, rate, report
from ruamel.yaml import YAML

from simyard import robot
from simyard.robot.benchmarks.libero.bddl import problem as bddl
from simyard.robot.benchmarks.libero.own_tasks import OwnTask
from simyard.robot.benchmarks.libero.tasks import LiberoTask, list_tasks
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.policies.learned import policy as learned
from simyard.robot.policies.learned.steps import NotUnderstood, Step
from simyard.robot.runner import instruction_of
from simyard.robot.session import Session

SUITES = ("libero_spatial", "libero_object", "libero_goal", "libero_10")
EXAMPLES = Path(__file__).parents[1] / "examples/robot/learned"
WORDINGS = YAML(typ="safe").load(EXAMPLES / "wordings.yaml")["tasks"]
AXES = ("layout", "camera", "robot", "language", "light", "background", "noise")
HELD_OUT = ("layout", "camera", "light", "background")  # at level 5
RECOVERY_STEPS = 150  # on top of the preset's limit


@dataclass(frozen=True)
class Condition:
    name: str
    settings: dict[str, Any]
    episodes: int = 1  # for each task


def conditions() -> dict[str, list[Condition]]:
    fast = {"fast_camera": True}
    return {
        "standard": [Condition("standard", {}, 10)],
        "words": [Condition("new wordings", {}, 5), Condition("another task's instruction", {})],
        "axes": [Condition(f"{axis}:3", fast | {"perturb": [axis]}) for axis in AXES]
        + [
            Condition("grey pictures, layout:3", fast | {"perturb": ["layout"], "blind": True}),
            Condition("fast", fast),
        ],
        "beyond": [Condition(f"{axis}:5", fast | {"perturb": [f"{axis}:5"]}) for axis in HELD_OUT],
        "faults": [Condition(fault, fast | {"faults": [fault]}) for fault in ("drop", "move", "push")],
    }


def another_task(task: LiberoTask) -> OwnTask | None:
    """Keeps a task's scene and initial states, and gives it the instruction and the goal of another of its suite."""
    own, tasks = bddl.parse(task.bddl_file.read_text()), list_tasks(task.suite)
    for other in tasks[task.index + 1 :] + tasks[: task.index]:
        theirs = bddl.parse(other.bddl_file.read_text())
        subject, *_ = named = theirs.goal[0][1:]
        goal = theirs.goal
        if task.suite == "libero_spatial":  # it must be about where this scene's second bowl is
            places = [{start[1]: start[-1] for start in problem.init} for problem in (own, theirs)]
            if places[0]["akita_black_bowl_2"] != places[1][subject]:
                continue
            goal = [[goal[0][0], "akita_black_bowl_2", *named[1:]]]
        elif task.suite == "libero_10" or (task.suite == "libero_object" and subject not in own.objects):
            continue
        text = replace(own, language=other.instruction, goal=goal).as_text()
        return OwnTask(task.suite, task.index, task.name, text, tuple(map(tuple, task.init_states().tolist())))
    return None


def steps_in(policy: learned.LearnedPolicy, instruction: str) -> list[Step] | None:
    try:
        return policy._reader.read(instruction)
    except NotUnderstood:
        return None


def episodes_of(
    task: LiberoTask, condition: Condition, states: range, cache: SimulatorCache, standard: dict[int, dict[str, Any]]
) -> Iterator[dict[str, Any]]:
    config = robot.RobotConfig(suite=task.suite, **condition.settings)
    if config.faults:
        config = config.model_copy(update={"max_steps": config.step_limit + RECOVERY_STEPS})
    played = another_task(task) if condition.name.startswith("another") else task
    policy = learned.LearnedPolicy()
    for state in states if played else ():
        told = instruction_of(config, played, state)
        if condition.name == "new wordings":
            told = WORDINGS[task.suite][task.index][state % condition.episodes]
            # The policy is deterministic, and words reach it only as steps. The same steps give the standard episode.
            if state in standard and steps_in(policy, told) == steps_in(policy, task.instruction):
                yield standard[state] | {"condition": condition.name}
                continue
        session = Session(cache.of(played, config), config, state)
        started = time.perf_counter()
        with session.ending_on_error():
            session.follow(policy, told, session.max_steps)
        seconds, end = time.perf_counter() - started, session.end()
        ending = end.model_dump(mode="json", include={"outcome", "cause", "message", "step", "policy_ms"})
        yield {
            "condition": condition.name,
            "suite": task.suite,
            "task": task.index,
            "state": state,
            "s": seconds,
        } | ending


def run_task(folder: Path, chosen: list[Condition], first: int, task: LiberoTask) -> None:
    standard: dict[int, dict[str, Any]] = {}
    with closing(SimulatorCache()) as cache, closing(SimulatorCache()) as keeper:
        for condition in chosen:
            file = folder / f"{task.suite}-{task.index}-{condition.name.replace(':', ' ')}-{first}.json"
            if not file.exists():
                # This one only keeps the scene's meshes loaded, and the camera compiled.
                keeper.of(task, robot.RobotConfig(fast_camera=True)).cameras.pictures()
                rows = list(episodes_of(task, condition, range(first, first + condition.episodes), cache, standard))
                file.write_text(json.dumps(rows))
            if condition.name == "standard":
                standard = {row["state"]: row for row in json.loads(file.read_text())}


def run_two_steps(folder: Path, first: int, task_file: Path) -> None:
    """Runs a goal alone, and under a scripted planner that gives its two steps in turn."""
    file = folder / f"{task_file.stem}-{first}.json"
    if file.exists():
        return
    steps = [f"Instruction: {step}" for step in bddl.parse(task_file.read_text()).language.split(" and then ")]
    planner = {"model": {"replies": steps}, "max_turns": len(steps), "steps_per_turn": 300}
    rows = []
    for name, settings in (("two steps, alone", {}), ("two steps, scripted planner (stand-in)", {"planner": planner})):
        with tempfile.TemporaryDirectory() as runs:
            config = robot.RobotConfig(
                task=str(task_file), policy="learned", output_dir=runs, first_init_state=first, **settings
            )
            row = {"condition": name, "suite": "own", "task": task_file.stem, "state": first}
            robot.run(config, on_episode=lambda _, __, end, row=row: rows.append(row | end.model_dump(mode="json")))
    file.write_text(json.dumps(rows))


def figures(rows: list[dict[str, Any]]) -> dict[str, Any]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["condition"]].append(row)
        if row["condition"] == "standard":
            groups[f"standard, {row['suite']}"].append(row)
        if row["condition"] in [f"{axis}:3" for axis in AXES]:
            groups["all axes at level 3"].append(row)
    result = {
        name: rate(sum(row["outcome"] == "success" for row in group), len(group))
        | {"causes": dict(Counter(row["cause"] for row in group if row["cause"]).most_common())}
        for name, group in sorted(groups.items())
    }
    if fast := groups["fast"]:
        result["policy_share"] = round(sum(row["policy_ms"] / 1000 for row in fast) / sum(row["s"] for row in fast), 3)
    return result


def main() -> None:
    arguments = parser(__doc__)
    groups = [*conditions(), "two_steps"]
    arguments.add_argument("folder", type=Path, help="for the episodes' results")
    arguments.add_argument("--only", nargs="+", choices=groups, default=groups)
    arguments.add_argument("--first-init-state", type=int, default=0)
    arguments.add_argument("--workers", type=int, default=2)
    options = arguments.parse_args()
    # Episodes of other weights or other code are never reused.
    files = sorted(file for file in Path(learned.__file__).parent.rglob("*") if file.suffix in (".py", ".onnx"))
    folder = options.folder / hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    chosen = [condition for name in options.only for condition in conditions().get(name, [])]
    first = options.first_init_state
    os.environ["OMP_NUM_THREADS"] = os.environ["LP_NUM_THREADS"] = "1"  # each worker has one core
    with multiprocessing.get_context("spawn").Pool(options.workers) as pool:
        pool.map(partial(run_task, folder, chosen, first), [task for suite in SUITES for task in list_tasks(suite)], 2)
        if "two_steps" in options.only:
            pool.map(partial(run_two_steps, folder, first), sorted((EXAMPLES / "two_steps").glob("*.bddl")), 1)
    report(
        figures([row for file in sorted(folder.glob("*.json")) for row in json.loads(file.read_text())]), options.json
    )


if __name__ == "__main__":
    main()
