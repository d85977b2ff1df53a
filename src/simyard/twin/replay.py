"""Runs a record again from its config and its recorded replies, with no model, and lists what differs."""

import functools
import io
import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from simyard.config.settings import check
from simyard.embodied.language.interpreter import interpret
from simyard.errors import AgentFault
from simyard.models import Reply, Request
from simyard.models.vision import VISION_CHECK
from simyard.runs import RecordError, Run
from simyard.runs.format import CONFIG, RESULT
from simyard.spatial.pose import Point
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.minds.base import Mind, OperatorInput, Percept, Proposal, ReplySource
from simyard.twin.config import TwinConfig
from simyard.twin.episode.score import score
from simyard.twin.episode.simulation import AgentFailure
from simyard.twin.events import OPERATOR, OUTSIDE_AGENT, AgentOutcome, DecisionEvent, TwinDetails
from simyard.twin.session import Session, reopen_scene, summary_of

# Processors round differently, so a replay elsewhere may differ by this much.
TOLERANCE = 2e-4
PATH_TOLERANCE_M = 0.05
MEAN_PIXEL_TOLERANCE = 1.0  # a fully lit surface may round to either of two levels
# Pictures are compared by their pixels. The notes are prose, and may be worded better in a later release.
_NOT_REPLAYED = {"frame", "frame_sha256", "more_frames", "map_frame", "parse_notes"}


class _RecordedReplies:
    def __init__(self, run: Run, agent: str, failure: AgentFailure | None) -> None:
        self._run = run
        self._failure = failure if failure and failure.agent == agent else None
        self._calls = (call for call in run.typed_calls() if getattr(call, "agent", None) == agent and not call.error)

    def ask_all(self, requests: Sequence[Request]) -> list[Reply]:
        # Requests that were made together were recorded in the order of their replies.
        labels = requests[0].labels
        calls = itertools.islice(self._calls, len(requests))
        of_the_step = (call for call in calls if getattr(call, "step", None) == labels["step"])
        replies = {call.purpose: call.reply for call in of_the_step if call.reply}
        if all(request.purpose in replies for request in requests):
            return [replies[request.purpose] for request in requests]
        if self._failure and _has_failed_call(self._run, self._failure, **labels):
            raise AgentFault(self._failure.message)
        raise RecordError(f"step {labels['step']} has no recorded reply")


class _RecordedNavigation(Mind):
    """Replays the navigator's recorded actions, so that a record verifies whatever a later navigator would do."""

    def __init__(self, run: Run, agent: EmbodiedAgent, failure: AgentFailure | None) -> None:
        super().__init__(agent.mind.settings)
        self._run = run
        name = agent.config.name
        self._failure = failure if failure and failure.agent == name else None
        self._events = (event for event in run.typed_events(DecisionEvent) if event.agent == name and not event.driven)

    def decide(self, seen: Percept, source: ReplySource) -> Proposal:
        if event := next(self._events, None):
            reading = interpret(event.raw_text.partition(": ")[2], self.settings.interpreter, seen.awaited)
            return Proposal(event.raw_text, reading, round(event.inference_wall_ms), navigation=event.navigation)
        if self._failure and _has_failed_call(self._run, self._failure, agent=seen.agent, step=seen.step):
            raise AgentFault(self._failure.message)
        raise RecordError(f"step {seen.step} has no recorded action")


def stored_config(run: Run, scene_path: str | None) -> TwinConfig:
    """Reads a record's config. `scene_path` says where its scene is now, if it has moved."""
    config = check(TwinConfig, run.config(), str(run.path / CONFIG))
    # A record that lacks these keys was made before the camera had them.
    lacking = {"ambient_occlusion", "sky"} - config.camera.model_fields_set
    config = config.with_values("camera", **dict.fromkeys(lacking, False))
    path = scene_path or run.typed_details(TwinDetails).scene_path(config.scene.usd_path)
    return config.model_copy(update={"scene": config.scene.model_copy(update={"usd_path": path})})


def differences(run: Run, scene_path: str | None = None) -> Iterator[str]:
    """Stops at the first decision that differs, since all that follows from it would differ too."""
    details = run.typed_details(TwinDetails)
    config = stored_config(run, scene_path)
    scene = reopen_scene(config, details)
    shape = {"triangles", "bounds"}
    if not (
        details.scene and _same(details.scene.model_dump(include=shape), summary_of(scene).model_dump(include=shape))
    ):
        yield f"the scene {config.scene.usd_path} is not the one that the run was made in"
        return
    if details.scene.sha256 not in (None, scene.sha256):
        yield f"the scene {config.scene.usd_path}, or a file that it reads, has changed since the run was made in it"
        return
    session = Session(config, scene, is_replay=True)
    try:
        for agent, recorded in zip(session.details().agents, details.agents, strict=True):
            if not _same(recorded.shortest_path_m, agent.shortest_path_m, PATH_TOLERANCE_M):
                yield f"{agent.name}'s shortest path is {agent.shortest_path_m} m, not {recorded.shortest_path_m} m"
        failure = _claimed_failure(run)
        yield from _event_differences(run, session, failure)
        if run.result:
            distance = functools.partial(_distance_to_goal, run, session)
            figures = score(run.typed_events(DecisionEvent), details, failure, distance).model_dump(mode="json")
            stated = run.result.outcome
            keys = figures | dict.fromkeys(("cause", "soft_spl", "distance_to_goal_m"))
            wrong = [key for key in keys if not _same(stated.get(key), figures.get(key))]
            yield from (f"the outcome's {key} does not follow from the events" for key in wrong)
    except RecordError as error:
        yield str(error)
    except (KeyError, ValueError, OSError) as error:
        yield f"the record's parts do not fit together: {error}"


def _distance_to_goal(run: Run, session: Session, name: str, feet: Point) -> float | None:
    """Measures it again. The record's figure stands if it is as close as two processors' paths are."""
    rows = run.parse(list[AgentOutcome], run.result.outcome.get("agents") if run.result else [], RESULT)
    stated = next((row.distance_to_goal_m for row in rows if row.name == name), None)
    measured = session.distance_to_goal(name, feet)
    return stated if _same(stated, measured, PATH_TOLERANCE_M) else measured


def _claimed_failure(run: Run) -> AgentFailure | None:
    if not run.result or run.status != "finished":
        return None
    rows = run.parse(list[AgentOutcome], run.result.outcome.get("agents"), RESULT)
    return next((AgentFailure(row.name, row.cause, run.result.message or "") for row in rows if row.cause), None)


def _has_failed_call(run: Run, failure: AgentFailure, **fields: object) -> bool:
    """True if a call with these fields failed as the failure's message says."""
    failed = (call for call in run.typed_calls() if call.error and call.error in failure.message)
    return any(fields.items() <= dict(call).items() for call in failed)


def replayed(run: Run, session: Session) -> Iterator[tuple[DecisionEvent, Percept]]:
    """Makes the record's decisions again in a session opened with `is_replay`, and yields each with what it saw."""
    details = run.typed_details(TwinDetails)
    failure = _claimed_failure(run)
    is_outside = details.agents[0].model.startswith(OUTSIDE_AGENT)
    driver = OUTSIDE_AGENT if is_outside else OPERATOR
    interventions = {
        (event.agent, event.step): OperatorInput(event.new_task, event.raw_text if event.driven else None, driver)
        for event in run.typed_events(DecisionEvent)
        if event.new_task or event.driven
    }
    for agent in session.agents.values():
        if agent.config.action_mode == "navigate":
            agent.recorded_mind = _RecordedNavigation(run, agent, failure)
    return session.simulation.decisions(
        {name: _RecordedReplies(run, name, failure) for name in session.agents},
        lambda seen: interventions.get((seen.agent, seen.step), OperatorInput()),
    )


def _event_differences(run: Run, session: Session, failure: AgentFailure | None) -> Iterator[str]:
    if failure and not any(run.events()) and _has_failed_call(run, failure, purpose=VISION_CHECK):
        return
    replay = replayed(run, session)
    for event in run.typed_events(DecisionEvent):
        where = f"step {event.step} of {event.agent}"
        if (decision := next(replay, None)) is None:
            yield f"{where} comes after the replay has ended"
            return
        recorded, again = (version.model_dump(mode="json", exclude=_NOT_REPLAYED) for version in (event, decision[0]))
        if wrong := [key for key, value in again.items() if not _same(recorded.get(key), value)]:
            yield from (f"{where}: {key} is {recorded.get(key)!r}, but replays as {again[key]!r}" for key in wrong)
            return
        if event.frame and not same_picture(run.read(event.frame), decision[1].rgb):
            yield f"{where}: {event.frame} is not the view from its pose"
            return
        for name, picture in itertools.zip_longest(event.more_frames, decision[1].pictures if event.frame else ()):
            if not (name and picture and same_picture(run.read(name), picture.rgb)):
                yield f"{where}: {name or 'a picture that is missing'} is not what the agent would be given"
                return
    # An agent that calls tools may stop at any time.
    if run.status == "finished" and not run.has_tool_calls and next(replay, None) is not None:
        yield "the replay goes on after the record's last decision"
    elif failure and not session.simulation.failure:
        yield f"the outcome blames {failure.agent}, but the replay ends with no fault"


def _same(a: object, b: object, tolerance: float = TOLERANCE) -> bool:
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=0, abs_tol=tolerance)
    return a == b


def same_picture(png: bytes, rgb: np.ndarray) -> bool:
    """True if a saved picture is this one, but for what another processor rounds differently."""
    image = Image.open(io.BytesIO(png))
    if image.size != rgb.shape[1::-1]:
        return False
    return bool(np.abs(np.asarray(image.convert("RGB"), np.int16) - rgb).mean() <= MEAN_PIXEL_TOLERANCE)
