"""simyard twin checklist"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.assignments import ModelOptions
from simyard.cli.output import BAD_INPUT, INTERRUPTED, AsJson, plain_errors, prints_to_stderr, show, tell, warn
from simyard.cli.twin.options import (
    ActionMode,
    Backend,
    Baseline,
    BaseUrl,
    Blind,
    ConfigFile,
    LabelsFile,
    ModelName,
    Scale,
    SceneFile,
    Seed,
    UpAxis,
    read_config,
)
from simyard.errors import require_extra

if TYPE_CHECKING:
    from simyard.twin.apps.checklist import ChecklistRow


def checklist(
    file: Annotated[Path, typer.Argument(help="YAML, or a .txt file with a question on each line.")],
    scene: SceneFile = None,
    config: ConfigFile = None,
    labels: LabelsFile = None,
    up_axis: UpAxis = None,
    scale: Scale = None,
    model: ModelName = None,
    backend: Backend = None,
    base_url: BaseUrl = None,
    model_option: ModelOptions = None,
    baseline: Baseline = None,
    action_mode: ActionMode = None,
    blind: Blind = False,
    duration: Annotated[int | None, typer.Option(help="The most decisions for each question.")] = None,
    seed: Seed = None,
    output_dir: Annotated[str | None, typer.Option(metavar="DIR", help="Where the new folder is made.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have an agent answer your questions about a building, and report its answers beside the truth."""
    flags: dict[str, object] = {
        "scene.usd_path": scene,
        "scene.labels": labels,
        "scene.up_axis": up_axis,
        "scene.scale": scale,
        "vlm.model": model,
        "vlm.backend": backend,
        "vlm.base_url": base_url,
        "agents.baseline": baseline,
        "agents.action_mode": action_mode,
        "agents.blind": blind or None,
        "simulation.duration": duration,
        "simulation.seed": seed,
        "visualization.output_dir": output_dir,
    }
    with plain_errors(as_json), prints_to_stderr():
        settings = read_config(config, flags, model_option)
        require_extra("twin")
        from simyard.twin.apps.checklist import read_checklist, run_checklist

        results, report = run_checklist(settings, read_checklist(file), warn, _narrate)
    if results.message:
        tell(f"{'error' if results.status == 'error' else 'stopped'}: {results.message}")
    unmet = [row for row in results.questions if row.as_expected is False]
    lines = [f"Not as expected: {row.question} It is {row.truth}, not {row.expected}." for row in unmet]
    lines += [f"{results.agent}: {results.score}", f"Report: {report}"]
    show({"report": str(report)} | results.model_dump(mode="json"), lines, as_json)
    if results.status == "interrupted":
        os._exit(INTERRUPTED)  # a model may still be computing in another thread
    if results.status == "error":
        raise typer.Exit(BAD_INPUT)


def _narrate(row: "ChecklistRow") -> None:
    tell(f"{row.question}\n    truth: {row.truth}; agent: {row.answer or '-'} ({row.outcome})")
