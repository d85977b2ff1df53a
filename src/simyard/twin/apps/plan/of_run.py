"""Opens the plan of the scene that a recorded run was made in."""

from pathlib import Path

from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.runs import Run
from simyard.twin.apps.plan.editor import PlanEditor
from simyard.twin.apps.plan.label_edits import SUFFIXES
from simyard.twin.apps.plan.recipe import BODY_KEYS
from simyard.twin.config import BodySettings
from simyard.twin.interfaces.viewer.building import scene_config_of
from simyard.twin.interfaces.viewer.playback import TwinPlayback


def editor_of_run(run: Run, moved_to: str | None) -> PlanEditor:
    """Opens the editor on a run's scene, for the body of the run's `agents` section."""
    if run.manifest.world != "twin":
        raise SimyardError(f"a {run.manifest.world} run has no floor plan")
    playback = TwinPlayback(run)
    scene = scene_config_of(playback, moved_to)
    agents = playback.config.get("agents") or {}
    # A record may be a stranger's, so it can name a labels file that exists, but never where a new file goes.
    if scene.labels and not (Path(scene.labels).is_file() and Path(scene.labels).suffix.lower() in SUFFIXES):
        scene = scene.model_copy(update={"labels": None})
    return PlanEditor(scene, check(BodySettings, {key: agents.get(key) for key in BODY_KEYS}, str(run.path)))
