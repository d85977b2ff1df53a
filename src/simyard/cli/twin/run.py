"""simyard twin run"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from simyard.cli.options.assignments import ModelOptions
from simyard.cli.options.server import Port
from simyard.cli.output import BAD_INPUT, INTERRUPTED, AsJson, plain_errors, show, tell, warn
from simyard.cli.twin import inspect as twin_inspect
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
    flags_of,
    read_config,
)
from simyard.errors import SimyardError, require_extra
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.runs import RunSummary
    from simyard.twin.config import TwinConfig
    from simyard.twin.events import AgentOutcome, DecisionEvent, TwinOutcome
    from simyard.web.twin.live import LiveViewer

SHOWN_REPLY_CHARS = 160  # two lines of a terminal
_VERDICTS = {True: "goal reached", False: "goal not reached", None: "no goal"}

Instruction = Annotated[
    str | None, typer.Option("--instruction", "--task", metavar="TEXT", help="What the agent is told to do.")
]


class RunCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Lets --inspect-usd come with no value, which typer's own options cannot."""
        following = [*args[1:], "-"]
        bare = [arg == "--inspect-usd" and after.startswith("-") for arg, after in zip(args, following, strict=False)]
        return super().parse_args(ctx, [f"{arg}=" if is_bare else arg for arg, is_bare in zip(args, bare, strict=True)])


def run(
    context: typer.Context,
    config: ConfigFile = None,
    scene: SceneFile = None,
    model: ModelName = None,
    backend: Backend = None,
    base_url: BaseUrl = None,
    model_option: ModelOptions = None,
    task: Instruction = None,
    goal: Annotated[str | None, typer.Option(metavar="NAME", help="A prim to reach, by name or path.")] = None,
    episode: Annotated[int | None, typer.Option(help="Take the start and goal of this generated episode.")] = None,
    episode_kind: Annotated[str | None, typer.Option(metavar="KIND", help="reach, see or visit.")] = None,
    baseline: Baseline = None,
    action_mode: ActionMode = None,
    blind: Blind = None,
    movement: Annotated[str | None, typer.Option(metavar="MODE", help="walk, fly or bounds.")] = None,
    duration: Annotated[int | None, typer.Option(help="The most decisions that each agent makes.")] = None,
    seed: Seed = None,
    output_dir: Annotated[str | None, typer.Option(metavar="DIR", help="Where the run's new folder is made.")] = None,
    save_frames: Annotated[bool | None, typer.Option(help="Keep what the model saw.")] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Serve no live view.")] = False,
    paused: Annotated[bool, typer.Option("--paused", help="Wait until the live view resumes the run.")] = False,
    port: Port = 0,
    replay: Annotated[bool, typer.Option("--replay", help="Also export the run as replay.html.")] = False,
    inspect_usd: Annotated[str | None, typer.Option(metavar="[PATH]", help="Describe a scene, and do not run.")] = None,
    as_json: AsJson = False,
    up_axis: UpAxis = None,
    scale: Scale = None,
    labels: LabelsFile = None,
    start: Annotated[str | None, typer.Option(metavar="ROOM", help="The room to start in.")] = None,
    question: Annotated[str | None, typer.Option(metavar="TEXT", help='Such as "Is the exit clear?"')] = None,
    needs_done: Annotated[bool, typer.Option("--needs-done", help="The agent must say done at --goal.")] = False,
    preset: Annotated[str | None, typer.Option(metavar="NAME", help="Defaults to start from: habitat.")] = None,
    episodes_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="Habitat's episodes, for --episode.")
    ] = None,
    scenes_dir: Annotated[str | None, typer.Option(metavar="DIR", help="Where that file's scenes are.")] = None,
) -> None:
    """Run agents in a scene, and record the run."""
    if inspect_usd is not None:
        return twin_inspect.inspect(
            [inspect_usd] if inspect_usd else scene,
            config=config,
            up_axis=up_axis,
            scale=scale,
            labels=labels,
            as_json=as_json,
        )
    overrides = flags_of(context) | {
        # A new goal makes the file's prompt wrong, so a blank one has it written anew.
        "task.prompt": "" if (goal or question) and task is None else task,
        "preset": preset,
        "task.look_for": "" if goal or question or task else None,
        "task.goal": {"reach": goal, "needs_done": needs_done or None} if goal else None,
        "visualization.show_window": False if headless else None,
    }
    with plain_errors(as_json):
        if needs_done and not goal:
            raise SimyardError("--needs-done goes with --goal; in a file, set task.goal.needs_done")
        settings = read_config(config, overrides, model_option)
        require_extra("twin")
        tell("Preparing the scene. The first run also compiles the renderer, which takes up to a minute.")
        summary, viewer = _run(settings, port, paused)
        if replay:
            from simyard.viewer.pages import open_view
            from simyard.web.export import DEFAULT_NAME, export

            page = summary.run_dir / DEFAULT_NAME
            export(open_view(summary.run_dir), page)
            tell(f"Replay: {page}")
    return _conclude(summary, viewer, as_json)


def _run(config: "TwinConfig", port: int, paused: bool) -> "tuple[RunSummary[TwinOutcome], LiveViewer | None]":
    from simyard.twin.runner import run_session
    from simyard.twin.session import Session, open_scene

    viewer = None
    if config.visualization.show_window:
        from simyard.web.twin.live import LiveViewer

        viewer = LiveViewer(config, port, tell, paused=paused)
    elif paused:
        raise SimyardError("--paused needs the live view, which --headless or show_window: false turns off")
    run_to_the_end = viewer.run if viewer else run_session
    return run_to_the_end(Session(config, open_scene(config), warn), _announce, _narrate), viewer


def _announce(config: "TwinConfig", run_dir: Path) -> None:
    from simyard.twin.agents.given import label_of

    for agent in config.agent_configs:
        task = " ".join((agent.task.prompt or "").split())
        tell(f"{agent.name}: {label_of(agent)}, {agent.action_mode} mode. Task: {task}")
    tell(f"Recording to {run_dir}")


def _narrate(event: "DecisionEvent") -> None:
    pose = event.pose_after
    reply = " ".join(event.raw_text.split())
    hit = event.collided_with and f"hit {event.collided_with}"
    marks = [event.parse_status, "clamped" if event.clamped else None, hit]
    ending = f"...{reply[-SHOWN_REPLY_CHARS:]}" if len(reply) > SHOWN_REPLY_CHARS else reply
    tell(
        f"{event.step:>3} {event.agent}{' (stand-in)' if event.stand_in else ''}: {ending}\n"
        f"    {event.as_text()} [{', '.join(filter(None, marks))}] -> ({pose.x:.2f}, {pose.y:.2f}, "
        f"{pose.z:.2f}) heading {round(pose.yaw)}, {event.inference_wall_ms / 1000:.1f} s"
    )


def _conclude(summary: "RunSummary[TwinOutcome]", viewer: "LiveViewer | None", as_json: bool) -> None:
    outcome = summary.typed_outcome
    if outcome.cause:
        tell(f"failed: {summary.message}")
    elif summary.message:
        tell(f"{'error' if summary.status == 'error' else 'stopped'}: {summary.message}")
    lines = [_verdict(agent) for agent in outcome.agents]
    if outcome.operated:
        lines.append(f"An operator drove, or changed the task, in {counted(outcome.operated, 'decision')}.")
    show(summary.as_json(), [*lines, f"Record: {summary.run_dir}"], as_json)
    has_quit = bool(viewer and viewer.operator.has_quit)
    if viewer and (has_quit or summary.status != "interrupted"):
        viewer.linger()
    if summary.status == "interrupted":
        # A model may still be computing in another thread, and must not be waited for.
        os._exit(0 if has_quit else INTERRUPTED)
    if summary.status == "error" or outcome.cause:
        raise typer.Exit(BAD_INPUT)


def _verdict(agent: "AgentOutcome") -> str:
    facts = [f"failed ({agent.cause.words})" if agent.cause else _VERDICTS[agent.success]]
    if agent.truth is not None and not agent.cause:
        said = (
            "no answer" if agent.answer is None else f"{'right' if agent.success else 'wrong'} answer {agent.answer!r}"
        )
        facts = [f"{said} (the truth is {agent.truth})"]
    facts += [
        f"{counted(agent.decisions, 'decision')}",
        f"{agent.path_m:.1f} m",
        f"{counted(agent.collisions, 'collision')}",
    ]
    if agent.spl is not None:
        facts.append(f"SPL {agent.spl:.2f}")
    if agent.distance_to_goal_m is not None and not agent.success:
        facts.append(f"{agent.distance_to_goal_m:.1f} m from the goal")
    if agent.parse_rate is not None:
        facts.append(f"{agent.parse_rate:.0%} of replies read ({agent.action_mode} mode)")
    return f"{agent.name}, {agent.model}: {', '.join(facts)}"
