"""Turns a run's decisions into rows and pictures. What the record lacks is drawn again by replaying it."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from simyard.errors import SimyardError
from simyard.runs import RecordError, Run
from simyard.runs.integrity import alterations
from simyard.spatial.pose import wrapped
from simyard.twin.agents.minds.base import WHOLE_VIEW, Percept
from simyard.twin.apps.dataset.rows import DatasetRow, RunOutcome, chat
from simyard.twin.config import TwinConfig
from simyard.twin.events import OUTSIDE_AGENT, DecisionEvent, TwinDetails, TwinOutcome
from simyard.twin.replay import TOLERANCE, replayed, same_picture, stored_config
from simyard.twin.sensors.masks import masks_png
from simyard.twin.sensors.reading import SensorReading, calibration, depth_png
from simyard.twin.session import Session, reopen_scene
from simyard.twin.sim.loaded_scene import LoadedScene

_OUTCOMES: dict[bool | None, RunOutcome] = {True: "success", False: "failure", None: "no goal"}
_AS_RECORDED = ("command", "parse_status", "pose_after", "action_mode", "stand_in", "agent", "step")


@dataclass(frozen=True)
class _Decision:
    event: DecisionEvent
    pngs: list[bytes]  # its view, and then the other pictures that it was given
    sensors: SensorReading | None


class DecisionReader:
    """Turns runs into rows. It keeps the latest scene loaded, since runs in one scene mostly come together."""

    def __init__(self, sensors: Sequence[str], scene_path: str | None, *, only_successes: bool) -> None:
        self._sensors = tuple(sensors)
        self._scene_path = scene_path
        self._only_successes = only_successes
        self._loaded: dict[str, LoadedScene] = {}

    def rows(self, run: Run, folder: str) -> Iterator[tuple[DatasetRow, dict[str, bytes]]]:
        """Yields each row, with the files that it names in `folder`. An altered record is refused."""
        if altered := next(alterations(run), None):
            raise RecordError(f"{run.path} is damaged: {altered}")
        details = run.typed_details(TwinDetails)
        config = stored_config(run, self._scene_path)
        agents = {agent.name: agent for agent in config.agent_configs}
        outcomes = _outcomes(run, details)
        wanted = {name for name, outcome in outcomes.items() if outcome == "success" or not self._only_successes}
        if not wanted:
            return
        tasks = {agent.name: agent.task for agent in details.agents}
        prompts = _prompts(run)
        labels = {agent.name: agent.model for agent in details.agents}
        for number, decision in enumerate(self._decisions(run, config, details)):
            event = decision.event
            agent = agents[event.agent]
            tasks[event.agent] = task = event.new_task or tasks[event.agent]
            if event.agent not in wanted:
                continue
            stem = f"{folder}/{number:05d}"
            files = {f"{stem}{f'_{n + 1}' if n else ''}.png": png for n, png in enumerate(decision.pngs)}
            names = list(files)
            # An outside agent's prompt is not ours to know, and `looking` asks only about parts of the picture.
            # The navigator's moves, and an answer picked from a menu, are no reply to the decision's first request.
            is_reply = not (event.navigation or (event.choice and event.answer is not None))
            prompt = prompts.get((event.agent, event.step)) if is_reply else None
            reply = event.as_text() if (event.choice or event.navigation) and prompt is None else event.raw_text
            decided_by = labels[event.agent] if event.model == OUTSIDE_AGENT else event.model
            eye = replace(event.pose_before, z=event.pose_before.z + agent.eye_height)
            intrinsics, camera_to_world = calibration(config.camera, eye)
            row = DatasetRow(
                file_name=names[0],
                file_names=names,
                messages=chat(prompt or task, len(names), reply),
                task=task,
                prompt=prompt or task,
                reply=event.raw_text,
                action=event.as_text(),
                collided=event.collided_with is not None,
                pose=event.pose_before,
                intrinsics=intrinsics.tolist(),
                camera_to_world=camera_to_world.tolist(),
                outcome=outcomes[event.agent],
                success=outcomes[event.agent] == "success",
                decided_by=decided_by,
                stand_in_kind=(event.stand_in and agent.stand_in) or "",
                privileged="(privileged)" in decided_by or (event.stand_in and agent.baseline == "shortest_path"),
                run=run.path.resolve().name,
                scene=config.scene.usd_path,
                **{key: getattr(event, key) for key in _AS_RECORDED},
            )
            yield _with_sensors(row, files, stem, decision.sensors)

    def _decisions(self, run: Run, config: TwinConfig, details: TwinDetails) -> Iterator[_Decision]:
        events = run.typed_events(DecisionEvent)
        if config.visualization.save_frames and not self._sensors:
            for event in events:
                yield _Decision(event, [run.read(name or "") for name in (event.frame, *event.more_frames)], None)
            return
        config = config.with_sensors(self._sensors, "the training set")
        scene = self._scene(run, config, details)
        session = Session(config, scene, is_replay=True)
        mismatch = f"{run.path} does not replay in {config.scene.usd_path}, so its views cannot be drawn again"
        advice = "`simyard verify` says what differs"
        if not details.has_current_rules:
            release = run.manifest.versions["simyard"]
            advice = f"other rules made it, so export it with Simyard {release}, or with its saved frames alone"
        if details.scene and not details.scene.fits(scene.space.scene.triangle_count, scene.sha256):
            other_scene = f"{mismatch}: that is not the scene that it was made in"
            raise RecordError(other_scene if details.has_current_rules else f"{other_scene}; {advice}")
        replay = replayed(run, session)
        for event in events:
            try:
                again, seen = next(replay, (None, None))
            except RecordError as error:
                raise RecordError(f"{mismatch}: {error}; {advice}") from None
            if not (again and seen and _is_the_same_view(event, again, seen, run)):
                raise RecordError(f"{mismatch}; {advice}")
            if not details.has_current_rules:  # today's body may stop elsewhere, and today's goal be met sooner
                agent = session.agents[event.agent]
                agent.pose = event.pose_after
                agent.judge.stops_done = event.stops_done
            yield _Decision(event, [seen.png, *(picture.png for picture in seen.pictures)], seen.sensors)

    def _scene(self, run: Run, config: TwinConfig, details: TwinDetails) -> LoadedScene:
        bodies = [(agent.eye_height, agent.wall_clearance) for agent in config.agent_configs]  # they size the figures
        key = f"{config.scene.model_dump_json()} {bodies} {details.rules_version} {details.labels}"
        if key not in self._loaded:
            self._loaded.clear()
            try:
                self._loaded[key] = reopen_scene(config, details)
            except SimyardError as error:
                raise SimyardError(f"{run.path} needs its scene: {error}; if it has moved, give --scene") from None
        return self._loaded[key]


def _outcomes(run: Run, details: TwinDetails) -> dict[str, RunOutcome]:
    """Says how each agent's run ended, by the agent's name."""
    outcome = run.typed_outcome(TwinOutcome)
    ended = {agent.name: _OUTCOMES[agent.success] for agent in outcome.agents} if outcome else {}
    ended = {name: ending for name, ending in ended.items() if ending != "failure" or run.status == "finished"}
    return {agent.name: ended.get(agent.name, "unfinished") for agent in details.agents}


def _prompts(run: Run) -> dict[tuple[object, object], str]:
    """Collects the recorded prompts, by agent and step."""
    calls = (call for call in run.typed_calls() if call.purpose == WHOLE_VIEW and not call.error)
    return {(getattr(call, "agent", None), getattr(call, "step", None)): call.prompt or "" for call in calls}


def _is_the_same_view(event: DecisionEvent, again: DecisionEvent, seen: Percept, run: Run) -> bool:
    offsets = np.subtract(astuple(again.pose_before), astuple(event.pose_before))
    offsets[3] = wrapped(offsets[3])  # a yaw of 180 is one of -180
    is_there = seen.agent == event.agent and bool(np.abs(offsets).max() <= TOLERANCE)
    return is_there and (not event.frame or same_picture(run.read(event.frame), seen.rgb))


def _with_sensors(
    row: DatasetRow, files: dict[str, bytes], stem: str, sensors: SensorReading | None
) -> tuple[DatasetRow, dict[str, bytes]]:
    if sensors and sensors.depth is not None:
        name = f"{stem}_depth.png"
        files[name] = depth_png(sensors.depth)
        row = row.model_copy(update={"depth_file_name": name})
    if sensors and sensors.masks is not None:
        name = f"{stem}_masks.png"
        files[name] = masks_png(sensors.masks)
        row = row.model_copy(update={"masks_file_name": name, "objects": list(sensors.objects or ())})
    return row, files
