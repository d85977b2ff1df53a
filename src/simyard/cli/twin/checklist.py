"""simyard twin checklist"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.assignments import ModelOptions
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, tell, warn
from simyard.cli.twin.options import (
    ActionMode,
    Backend,
    Baseline,
    BaseUrl,
    Blind,
    ConfigFile,
    LabelsFile,
    ModelName,
    ReportDir,
    Scale,
    SceneFile,
    Seed,
    UpAxis,
    Workers,
    flags_of,
    read_config,
    show_report,
)
from simyard.errors import require_extra

if TYPE_CHECKING:
    from simyard.twin.apps.checklist import ChecklistRow


def checklist(
    context: typer.Context,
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
    blind: Blind = None,
    duration: Annotated[int | None, typer.Option(help="The most decisions for each question.")] = None,
    seed: Seed = None,
    output_dir: ReportDir = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Have an agent answer your questions about a building, and report its answers beside the truth."""
    with plain_errors(as_json), prints_to_stderr():
        settings = read_config(config, flags_of(context), model_option)
        require_extra("twin")
        from simyard.experiments.twin.checklist import run_checklist
        from simyard.twin.apps.checklist import read_checklist

        results, report = run_checklist(settings, read_checklist(file), warn, _narrate, workers)
    unmet = [row for row in results.questions if row.as_expected is False]
    lines = [f"Not as expected: {row.question} It is {row.truth}, not {row.expected}." for row in unmet]
    show_report(results, report, [*lines, f"{results.agent}: {results.score}"], as_json)


def _narrate(row: "ChecklistRow") -> None:
    tell(f"{row.question}\n    truth: {row.truth}; agent: {row.answer or '-'} ({row.outcome})")
