"""What the twin's commands have in common."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.arguments import argument_or_flag
from simyard.cli.options.assignments import parse_assignments
from simyard.cli.output import BAD_INPUT, INTERRUPTED, show, tell

if TYPE_CHECKING:
    from simyard.twin.apps.checklist import ChecklistResults
    from simyard.twin.apps.layouts.results import LayoutResults
    from simyard.twin.config import TwinConfig

DEFAULT_CONFIG = Path("config.yaml")
BACKEND_HELP = "transformers, detector, ollama, openai_compatible, openai, scripted or python."
SCENE_HELP = (
    "USD, glTF, OBJ, COLLADA, PLY, IFC, a Gazebo world or builtin:building:SEED. Default: the flat. "
    "Several IFC files are one building."
)

ConfigFile = Annotated[Path | None, typer.Option("--config", "-c", help="Config file. Default: config.yaml, if any.")]
SceneFile = Annotated[list[str] | None, typer.Option("--scene", "--usd", metavar="PATH", help=SCENE_HELP)]
SceneArgument = Annotated[list[str] | None, typer.Argument(metavar="[SCENE]...", help="The same as --scene.")]
UpAxis = Annotated[str | None, typer.Option(metavar="y|z", help="Which of the file's axes points up.")]
Scale = Annotated[float | None, typer.Option(help="Metres for each of the file's units, such as 0.001.")]
LabelsFile = Annotated[str | None, typer.Option("--labels", metavar="FILE", help="Names for rooms and things.")]
Seed = Annotated[int | None, typer.Option(help="Random seed.")]
ModelName = Annotated[str | None, typer.Option(metavar="NAME", help="An Ollama name, a hub id or a folder.")]
Backend = Annotated[str | None, typer.Option(metavar="NAME", help=BACKEND_HELP)]
BaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="The model server's address.")]
Baseline = Annotated[str | None, typer.Option(metavar="NAME", help="random, or the oracle shortest_path.")]
ActionMode = Annotated[str | None, typer.Option(metavar="MODE", help="text, choice or navigate.")]
Blind = Annotated[bool | None, typer.Option("--blind", help="Give the agent a grey picture in place of its view.")]
Workers = Annotated[int | None, typer.Option(help="Processes that run at once. Default: 1.")]
ReportDir = Annotated[str | None, typer.Option(metavar="DIR", help="Where the report's folder is made.")]
# The config's key for each option that sets one, by the name of its parameter.
_KEYS = {
    **{name: f"scene.{name}" for name in ("labels", "up_axis", "scale")},
    **{name: f"vlm.{name}" for name in ("model", "backend", "base_url")},
    **{name: f"agents.{name}" for name in ("start", "baseline", "action_mode", "blind", "movement")},
    **{name: f"task.{name}" for name in ("question", "episode", "episode_kind", "episodes_file", "scenes_dir")},
    **{name: f"simulation.{name}" for name in ("duration", "seed")},
    **{name: f"visualization.{name}" for name in ("output_dir", "save_frames")},
}


def flags_of(context: typer.Context) -> dict[str, object]:
    """Gives the command's options that set a key of the config, by that key."""
    flags = {key: context.params.get(name) for name, key in _KEYS.items()}
    return flags | scene_flags(context.params.get("named"), context.params.get("scene"))


def scene_flags(arguments: Sequence[str] | None, flags: Sequence[str] | None) -> dict[str, object]:
    """Gives the config's keys for the scene's files, which are either arguments or follow --scene."""
    files = list(argument_or_flag(arguments or None, flags or None, "scene") or ())
    return {"scene.usd_path": files[0] if files else None, "scene.linked": files[1:] or None}


def show_report(results: "ChecklistResults | LayoutResults", report: Path, lines: list[str], as_json: bool) -> None:
    """Ends a command that has written a report, with a bad exit code if it stopped early."""
    if results.message:
        tell(f"{'error' if results.status == 'error' else 'stopped'}: {results.message}")
    show({"report": str(report)} | results.model_dump(mode="json"), [*lines, f"Report: {report}"], as_json)
    if results.status != "finished":
        raise typer.Exit(BAD_INPUT if results.status == "error" else INTERRUPTED)


def read_config(path: Path | None, flags: dict[str, object], model_options: list[str] | None = None) -> "TwinConfig":
    """Loads the config file, with the environment and the flags that were given laid over it."""
    from simyard.config.layers import given
    from simyard.twin.config import load_changed

    if path is None and DEFAULT_CONFIG.is_file():
        path = DEFAULT_CONFIG
        tell(f"Using {path}")
    changes = {f"vlm.{name}": value for name, value in parse_assignments(model_options, "--model-option").items()}
    return load_changed(path, changes | given(flags))
