"""The twin, as the evaluator, the viewer, `verify` and outside agents find it."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from simyard.errors import require_extra
from simyard.runs import Run
from simyard.runs import format as fmt
from simyard.twin.events import AgentSummary, TwinDetails, TwinOutcome
from simyard.wording import counted
from simyard.worlds import Locations, RunDescription, Suite, TrialRunner, World
from simyard.worlds.tools import Toolset

if TYPE_CHECKING:
    from simyard.twin.config import TwinConfig
    from simyard.worlds.views import RunView

SUITES = {
    **{f"twin_{kind}": Suite(kind, tasks=20, version=4, is_endless=True) for kind in ("reach", "see", "visit", "talk")},
    **{f"twin_{kind}": Suite(kind, tasks=40, version=2, is_endless=True) for kind in ("find", "answer")},
    "twin_approach": Suite("approach", tasks=100, is_endless=True),
    **{
        f"twin_find_{goal}": Suite(f"find_{goal}", tasks=20, version=1, is_endless=True)
        for goal in ("room", "colour", "near", "passed")
    },
}


class TwinWorld(World):
    """Vision-language agents in a 3D building."""

    suites = SUITES

    def trial_runner(self) -> TrialRunner:
        require_extra("twin")
        from simyard.twin.interfaces.trials import TwinTrialRunner

        return TwinTrialRunner()

    def describe(self, run: Run) -> RunDescription:
        agents = run.typed_details(TwinDetails).agents
        words = ""
        verdict = None
        if outcome := run.typed_outcome(TwinOutcome):
            words = f"{counted(outcome.decisions, 'decision')}{', with an operator' if outcome.operated else ''}"
            if run.status == "finished" and outcome.success is not None:
                verdict = "success" if outcome.success else "failure"
        return RunDescription(
            ", ".join(dict.fromkeys(member.model for member in agents)), agents[0].task, words, verdict
        )

    def differences(self, run: Run, locations: Locations, warn: Callable[[str], None]) -> Iterator[str]:
        require_extra("twin")
        from simyard.twin.replay import differences

        return differences(run, locations.scene)

    def has_current_rules(self, run: Run) -> bool:
        return run.typed_details(TwinDetails).has_current_rules

    def replay_size(self, run: Run) -> dict[str, int]:
        return {"decisions": sum(1 for _ in run.events())}

    def view(self, run: Run, locations: Locations) -> "RunView":
        from simyard.twin.interfaces.viewer.view import TwinView

        return TwinView(run, locations)

    def toolset(self, config: "TwinConfig | None", output_dir: str) -> Toolset:
        from simyard.twin.interfaces.tools import TwinTools

        return TwinTools(config, output_dir)

    def open_foreign_run(self, folder: Path) -> Run | None:
        """Opens a folder of SD-AgentFoundry-3D, which writes only run.jsonl, its config and the frames."""
        if (folder / fmt.MANIFEST).exists() or (folder / fmt.CALLS).exists() or not (folder / fmt.EVENTS).is_file():
            return None
        created = datetime.fromtimestamp((folder / fmt.EVENTS).stat().st_mtime, UTC).isoformat(timespec="seconds")
        manifest = fmt.Manifest(
            format_version=0, world="twin", created=created, stand_in=False, config_sha256="", versions={}, details={}
        )
        run = Run(folder, manifest, fmt.Result(status="finished", message=None, outcome={}, last_hashes={}))
        vlm = run.parse(dict[str, object], run.config().get("vlm") or {}, fmt.CONFIG)
        is_mock = vlm.get("backend") == "scripted"
        model = "scripted (stand-in)" if is_mock else f"{vlm.get('backend', 'ollama')}:{vlm.get('model')}"
        details = TwinDetails(agents=[AgentSummary(name="agent", model=model, stand_in=is_mock)]).model_dump()
        known = {"details": details, "stand_in": is_mock, "stand_in_kinds": (fmt.StandIn.MOCK,) if is_mock else ()}
        return Run(folder, manifest.model_copy(update=known), run.result)

    def self_checks(self) -> dict[str, Callable[[], str]]:
        return {"twin": _draw_the_flat}


def _draw_the_flat() -> str:
    require_extra("twin")
    from simyard.render.threads import THREADS
    from simyard.twin.config import TwinConfig
    from simyard.twin.episode.setup import FLAT_START
    from simyard.twin.session import open_scene

    config = TwinConfig()
    if (open_scene(config).renderer.render(config.camera, FLAT_START).prim_ids < 0).all():
        raise RuntimeError("the renderer drew an empty picture of the flat")
    return f"drew the flat on the CPU with {THREADS} threads; usd-core {version('usd-core')}, numba {version('numba')}"
