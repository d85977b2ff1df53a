"""Checks that a record's states and outcomes follow from its actions, on this processor or on any other."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from simyard.robot.benchmarks.base import Simulator, hash_of_joints
from simyard.robot.episode.playback import played_back, recorded_joints
from simyard.robot.episode.recorder import LIBRARIES, score
from simyard.robot.events import EndEvent, RobotEvent, StartEvent, StateEvent, StepsEvent
from simyard.runs import Run
from simyard.runs.writer import library_versions

# In metres or radians. Another processor is usually off by 1e-15 after an event's steps, and an action that is changed
# by 0.001 moves the arm by 1e-5.
TOLERANCE = 1e-7
# In a hard contact, rounding grows far past that. Replays from a slightly changed start show how far it can grow.
PERTURBATION = 1e-9
PERTURBED_REPLAYS = 8
SPREAD_MARGIN = 10

OTHER_PREDICATES = "other goal predicates hold than were recorded"
OTHER_SCENE = "the scene is not as it was recorded"


def differences(
    run: Run, assets: str | Path | None = None, warn: Callable[[str], None] = lambda warning: None
) -> Iterator[str]:
    """Yields the first difference in each episode, and then any in the outcome."""
    differing: set[int] = set()
    warnings: dict[str, None] = {}
    for event, simulator in played_back(run, assets):
        if isinstance(event, StartEvent):
            episode = _EpisodeCheck(simulator)
        if event.episode not in differing and (problem := episode.difference(event)):
            differing.add(event.episode)
            yield f"episode {event.episode}, from step {event.step}: {problem}"
        warnings |= dict.fromkeys(episode.warnings)
    now = library_versions(LIBRARIES)
    before = run.manifest.versions
    changed = [f"{name} {was} is now {now.get(name)}" for name, was in before.items() if now.get(name) != was]
    if differing and changed:
        yield f"versions differ: {', '.join(changed)}"
    if run.result:
        stored = run.result.outcome
        figures = score(run, bool(stored.get("stand_in"))).model_dump(mode="json")
        if any(stored[key] != figures[key] for key in stored.keys() & figures.keys()):  # an old record has fewer
            yield "the outcome does not follow from the episodes"
    for warning in () if differing else warnings:
        warn(warning)


class _EpisodeCheck:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._is_exact = True  # so far, to the last bit
        self._goal_holds = False
        self.warnings: list[str] = []

    def difference(self, event: RobotEvent) -> str | None:
        if isinstance(event, EndEvent) and event.outcome == ("failure" if self._goal_holds else "success"):
            return f"it was recorded as a {event.outcome}, and is not one"
        if not isinstance(event, StateEvent):
            return None
        simulator = self._simulator
        was_exact = self._is_exact
        before = simulator.get_state()
        predicates_agree, qpos = self._replay(event)
        self._is_exact = was_exact and event.state == simulator.state_hash()
        joints = recorded_joints(simulator, event)
        if not joints:
            return "the record holds no joints for this state"
        if hash_of_joints(joints[0]) != event.state:
            return OTHER_SCENE
        distance = np.abs(joints[0] - qpos).max()
        allowed = TOLERANCE
        for number in range(PERTURBED_REPLAYS):
            if was_exact or (predicates_agree and distance <= allowed):
                break
            simulator.set_state(before)
            start, speeds = simulator.physics.joint_state()
            simulator.physics.set_joint_state(
                start + np.random.default_rng(number).normal(0, PERTURBATION, start.shape), speeds
            )
            agrees, perturbed = self._replay(event)
            predicates_agree |= agrees
            allowed = max(allowed, SPREAD_MARGIN * np.abs(perturbed - qpos).max())
        if not predicates_agree:
            return OTHER_PREDICATES
        if was_exact and not self._is_exact:
            self.warnings.append("the states agree up to rounding, and not to the last bit, as on another processor")
        return None if distance <= allowed else OTHER_SCENE

    def _replay(self, event: StateEvent) -> tuple[bool, np.ndarray]:
        """Takes an event's actions.

        Returns whether the recorded predicates held after each, and where the joints ended.
        """
        agrees = True
        steps = zip(event.actions, event.predicates, strict=True) if isinstance(event, StepsEvent) else ()
        for action, recorded in steps:
            self._simulator.step(action)
            agrees &= [digit == "1" for digit in recorded] == self._simulator.holding
            self._goal_holds = "0" not in recorded
        return agrees, self._simulator.physics.joint_state()[0]
