"""Names the mistake that best explains a failed episode. docs/robot/failures.md gives the rules in words."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from simyard.robot.diagnosis.trace import FALL_M, FALL_STEPS, FLICKER_STEPS, LIFTED_M, REACHED_M, Subgoal, Trace, Track
from simyard.robot.events import RobotCause

HAND_AT_REST_M = 0.004  # in a step
NEAR_PLACE_M = 0.2  # let go of farther off than this, an object was not being placed
TOPPLED_DEG = 50
OPERATED = 0.2  # of a joint's range
GRASPED_AT_M = 0.07  # fingers that close this near an object were meant for it
STILL_M = 0.02
PATIENCE_STEPS = 30  # anything begun more lately than this may yet have worked


@dataclass(frozen=True)
class Diagnosis:
    """A cause, and the step at which to see it."""

    cause: RobotCause
    step: int
    text: str


def diagnose(trace: Trace) -> Diagnosis | None:
    """Names the mistake. It gives None if nothing had gone wrong yet, and the policy only needed more steps."""
    unmet = [subgoal for subgoal in trace.subgoals if not subgoal.holds[-1]]
    rules = (_lost, _still_holding, _wrong_object, _knocked_over, _no_grasp, _subgoal_short, _never_reached)
    # The first rule to yield decides.
    return next((found for rule in rules for found in rule(trace, unmet)), None) if unmet else None


def _lost(trace: Trace, unmet: list[Subgoal]) -> Iterator[Diagnosis]:
    """Finds a right thing that was moved, and let go of with its subgoal unmet."""
    for subgoal in unmet:
        track = subgoal.subject
        carries = _carries(subgoal.subject)
        if carries and carries[-1].stop <= trace.steps:
            if subgoal.carrier and (toppled := _toppled(subgoal.carrier)):
                yield toppled
            yield _release(trace, subgoal, carries[-1])
        elif not carries and _was_pushed(subgoal) and not track.is_touched[-FALL_STEPS:].any():
            step = _last(track.is_touched)
            yield Diagnosis(RobotCause.MISPLACED, step, f"left {track.name} short of its place")


def _release(trace: Trace, subgoal: Subgoal, carry: range) -> Diagnosis:
    name = subgoal.subject.name
    position = subgoal.subject.position
    step = carry.stop
    place = position if subgoal.place is None else subgoal.place
    fall_m = position[step - 1, 2] - position[step : step + FALL_STEPS, 2].min()
    miss_m = float(np.linalg.norm((position[-1] - place[-1])[:2]))
    was_moving = np.linalg.norm((trace.hand[step] - trace.hand[step - 1])[:2]) > HAND_AT_REST_M
    was_far = np.linalg.norm((position[step] - place[step])[:2]) > NEAR_PLACE_M
    was_lowered = position[carry, 2].max() - position[step - 1, 2] > FALL_M
    if trace.is_closing[step] or (fall_m > FALL_M and (was_moving or (was_far and not was_lowered))):
        return Diagnosis(RobotCause.DROPPED, step, f"dropped {name}")
    return Diagnosis(RobotCause.MISPLACED, step, f"put {name} {100 * miss_m:.0f} cm from the middle of its place")


def _still_holding(trace: Trace, unmet: list[Subgoal]) -> Iterator[Diagnosis | None]:
    """Explains an episode that ends with the thing held. On a second try, it was the first that cost the time."""
    for subgoal in unmet:
        if carries := _carries(subgoal.subject):
            yield _stall(trace) or (_release(trace, subgoal, carries[-2]) if len(carries) > 1 else None)


def _wrong_object(trace: Trace, unmet: list[Subgoal]) -> Iterator[Diagnosis]:
    wanted = [subgoal.subject for subgoal in trace.subgoals]
    wanted += [subgoal.carrier for subgoal in trace.subgoals if subgoal.carrier and not subgoal.carrier.is_loose]
    for track in (track for track in trace.tracks if track not in wanted):
        text = f"{track.name} in place of {unmet[0].subject.name}"
        if carries := _carries(track):
            yield Diagnosis(RobotCause.WRONG_OBJECT, carries[0].start, f"took {text}")
        operated = (track.travel > OPERATED) & track.is_touched
        if operated.any():
            yield Diagnosis(RobotCause.WRONG_OBJECT, int(operated.argmax()), f"moved {text}")


def _knocked_over(trace: Trace, unmet: list[Subgoal]) -> Iterator[Diagnosis]:
    toppled = filter(None, map(_toppled, trace.tracks))
    yield from sorted(toppled, key=lambda found: found.step)


def _no_grasp(trace: Trace, unmet: list[Subgoal]) -> Iterator[Diagnosis | None]:
    since = _last_progress(trace)
    stall = _stall(trace)
    for track in (subgoal.subject for subgoal in unmet):
        attempts = _closings(trace) & (track.gap_m < GRASPED_AT_M)
        # A hand that puts something into a drawer is near that drawer without reaching for it.
        is_there = track.gap_m < REACHED_M if track.is_loose else track.is_touched
        attempts[:since] = False
        reached = is_there & (np.arange(trace.steps + 1) >= since)
        if not (attempts.any() or reached.any()):
            continue
        step = int(attempts.argmax() if attempts.any() else np.where(reached, track.gap_m, np.inf).argmin())
        if stall and track.gap_m[-1] < track.gap_m[since:].min() + STILL_M:
            yield stall
        if is_there[-1] and trace.steps - step < PATIENCE_STEPS:
            yield None
        yield Diagnosis(RobotCause.NO_GRASP, step, f"failed to grasp {track.name}")


def _subgoal_short(trace: Trace, unmet: list[Subgoal]) -> Iterator[Diagnosis]:
    if len(unmet) == 1 and (step := _last_progress(trace)):
        yield Diagnosis(RobotCause.SUBGOAL_SHORT, step, f"did all but `{unmet[0].text}`")


def _never_reached(trace: Trace, unmet: list[Subgoal]) -> Iterator[Diagnosis | None]:
    stall = _stall(trace)
    if stall and _was_on_its_way(trace, unmet, stall.step):
        yield stall
    track = min((subgoal.subject for subgoal in unmet), key=lambda track: track.gap_m.min())
    step = int(track.gap_m.argmin())
    if stall or step < trace.steps:
        text = f"came no nearer to {track.name} than {100 * track.gap_m[step]:.0f} cm"
        yield Diagnosis(RobotCause.NEVER_REACHED, step, text)


def _was_on_its_way(trace: Trace, unmet: list[Subgoal], step: int) -> bool:
    """True if the hand was heading for its object. One that roamed, or grasped at the air, has not stalled."""
    path = trace.hand[: step + 1]
    length_m = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
    straight_m = np.linalg.norm(path[-1] - path[0])
    is_nearest = any(subgoal.subject.gap_m[-1] < subgoal.subject.gap_m.min() + STILL_M for subgoal in unmet)
    has_grasped = _closings(trace)[FLICKER_STEPS:].any()
    return bool(is_nearest and length_m < 2 * straight_m + STILL_M and not has_grasped)


def _carries(track: Track) -> list[range]:
    """Lists the spans of steps in which a thing was held and lifted."""
    held = np.flatnonzero(track.is_gripped & track.is_loose)
    spans = [span for span in np.split(held, np.flatnonzero(np.diff(held) > FLICKER_STEPS) + 1) if len(span)]
    lifted = (span for span in spans if np.ptp(track.position[span, 2]) > LIFTED_M)
    return [range(span[0], span[-1] + 1) for span in lifted if track.position[span, 2].max() > track.position[0, 2]]


def _was_pushed(subgoal: Subgoal) -> bool:
    """True if a part was moved along its joint, or an object slid at least half-way to its place."""
    track = subgoal.subject
    if subgoal.place is None:
        return bool(track.travel.max() > OPERATED and track.is_touched.any())
    first, last = np.linalg.norm((track.position - subgoal.place)[[0, -1], :2], axis=1)
    return bool(last < first / 2 and track.is_touched.any() and not _toppled(track))


def _toppled(track: Track) -> Diagnosis | None:
    is_down = track.tilt_deg > TOPPLED_DEG
    if not (track.is_loose and is_down[-1]) or _carries(track):
        return None
    return Diagnosis(RobotCause.KNOCKED_OVER, int(is_down.argmax()), f"knocked {track.name} over")


def _stall(trace: Trace) -> Diagnosis | None:
    is_away = np.linalg.norm(trace.hand - trace.hand[-1], axis=1) > STILL_M
    step = _last(is_away) + 1 if is_away.any() else 0
    is_long = trace.steps - step >= PATIENCE_STEPS
    return Diagnosis(RobotCause.STALLED, step, "stopped moving") if is_long else None


def _closings(trace: Trace) -> np.ndarray:
    return np.diff(trace.is_closing.astype(int), prepend=0) > 0


def _last_progress(trace: Trace) -> int:
    """Gives the step at which the hand was done with the last subgoal that it met, or 0."""
    met = [subgoal for subgoal in trace.subgoals if subgoal.holds[-1] and not subgoal.holds[0]]
    steps = (_last(~subgoal.holds | subgoal.subject.is_touched) + 1 for subgoal in met)
    return min(max(steps, default=0), trace.steps)


def _last(flags: np.ndarray) -> int:
    return int(np.flatnonzero(flags)[-1])
