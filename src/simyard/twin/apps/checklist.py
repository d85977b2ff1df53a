"""A user's own list of questions about one building, each answered in a run of its own, with one report."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import jinja2
from pydantic import BaseModel, BeforeValidator, Field, model_validator

from simyard.atomic import in_place_when_whole
from simyard.config.settings import Settings, check
from simyard.config.text_files import read_text
from simyard.config.yaml_reader import MAX_FILE_BYTES, read_yaml
from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.runs.format import Status
from simyard.runs.rates import in_words
from simyard.runs.thumbnails import thumbnail_url
from simyard.twin.agents.given import label_of
from simyard.twin.config import TaskConfig, TwinConfig
from simyard.twin.episode.evidence import evidence_for
from simyard.twin.events import DecisionEvent
from simyard.twin.language.question import QuestionConfig
from simyard.twin.runner import run_session
from simyard.twin.session import Session, open_scene
from simyard.twin.sim.loaded_scene import LoadedScene
from simyard.twin.sim.starts import Warn, ignore
from simyard.twin.tasks.questions.answers import Question
from simyard.twin.tasks.questions.truth import ask
from simyard.worlds.outcomes import Evidence

CHECKLIST_VERSION = 1
MAX_QUESTIONS = 500
REPORT, RESULTS = "report.html", "results.json"


def _as_words(value: object) -> object:
    """Turns an expected true or false into yes or no."""
    return ("no", "yes")[value] if isinstance(value, bool) else value


class ChecklistItem(Settings):
    """A question, and what its answer ought to be."""

    question: QuestionConfig
    expected: Annotated[str | None, BeforeValidator(_as_words)] = None
    start: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _may_be_a_bare_question(cls, data: object) -> object:
        is_whole = isinstance(data, dict) and not data.keys().isdisjoint(cls.model_fields)
        return data if is_whole else {"question": data}


class Checklist(Settings):
    """A checklist file."""

    version: int = Field(CHECKLIST_VERSION, ge=1)
    name: str = ""
    questions: tuple[ChecklistItem, ...] = Field(min_length=1, max_length=MAX_QUESTIONS)

    @model_validator(mode="before")
    @classmethod
    def _is_not_newer(cls, data: object) -> object:
        if isinstance(data, dict) and isinstance(version := data.get("version"), int) and version > CHECKLIST_VERSION:
            raise ValueError(f"version {version} is newer than this Simyard reads ({CHECKLIST_VERSION}); upgrade it")
        return data


class ChecklistRow(Evidence):
    """One question's result. `as_expected` is about the building, and `outcome` is about the agent."""

    outcome: Literal["right", "wrong", "no answer", "error", "not run"] = "not run"
    expected: str | None = None
    as_expected: bool | None = None
    warning: str | None = None
    message: str | None = None
    record: str | None = None  # its run folder, beside the report


class ChecklistResults(BaseModel):
    """The contents of a checklist's results.json."""

    format_version: int = 1
    name: str
    scene: str
    agent: str
    stand_in: bool
    status: Status = "finished"
    message: str | None = None
    questions: list[ChecklistRow]

    @property
    def score(self) -> str:
        outcomes: list[str] = [row.outcome for row in self.questions]
        scored = sum(map(outcomes.count, ("right", "wrong", "no answer")))
        return in_words(outcomes.count("right"), scored, outcomes.count("error"))


def read_checklist(path: Path) -> Checklist:
    """Reads a checklist from YAML, or from a .txt file with a question on each line."""
    if path.suffix.lower() != ".txt":
        checklist = check(Checklist, read_yaml(path), str(path))
        return checklist.model_copy(update={"name": checklist.name or path.stem})
    lines = [line.strip() for line in read_text(path, MAX_FILE_BYTES).splitlines()]
    items = [
        check(ChecklistItem, line, f"{path}, line {number}")
        for number, line in enumerate(lines, 1)
        if line and not line.startswith("#")
    ]
    return check(Checklist, {"name": path.stem, "questions": items}, str(path))


def run_checklist(
    config: TwinConfig, checklist: Checklist, on_warning: Warn = ignore, on_row: Callable[[ChecklistRow], None] = ignore
) -> tuple[ChecklistResults, Path]:
    """Returns the results and the report's path. An error or Ctrl+C ends the list, and the report is kept."""
    if config.agents.team:
        raise SimyardError("a checklist is for one agent; remove agents.team")
    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-checklist-{secrets.token_hex(3)}"
    folder = Path(config.visualization.output_dir).expanduser().absolute() / name
    scene = open_scene(config)
    config = config.with_values("visualization", output_dir=str(folder))
    # Every question is checked before any is run.
    planned = [_planned(config, item, number, scene) for number, item in enumerate(checklist.questions, 1)]
    for warning in dict.fromkeys(warning for session, _ in planned for warning in session.warnings):
        on_warning(warning)
    where = config.scene.usd_path
    rows = [row for _, row in planned]
    (agent,) = planned[0][0].config.agent_configs
    results = ChecklistResults(
        name=checklist.name, scene=where, agent=label_of(agent), stand_in=bool(agent.stand_in), questions=rows
    )
    try:
        for number in range(len(rows)):
            session, row = planned.pop(0)  # so that its model can be freed
            summary = run_session(session)
            (walker,) = session.agents.values()
            events = list(open_run(summary.run_dir).typed_events(DecisionEvent))
            outcome = (
                "right" if summary.typed_outcome.success else "no answer" if walker.judge.answer is None else "wrong"
            )
            outcome = {"finished": outcome, "budget": outcome, "error": "error"}.get(summary.status, "not run")
            found = dict(evidence_for(walker, events) or {})
            ending = {"outcome": outcome, "message": summary.message, "record": summary.run_dir.name}
            results.questions[number] = row.model_copy(update=found | ending)
            on_row(results.questions[number])
            if summary.status in ("error", "interrupted"):
                results.status = summary.status
                results.message = summary.message
                break
    except KeyboardInterrupt:
        results.status = "interrupted"
        results.message = "the checklist was interrupted"
    return results, _write_report(results, folder)


def _planned(config: TwinConfig, item: ChecklistItem, number: int, scene: LoadedScene) -> tuple[Session, ChecklistRow]:
    config = config.model_copy(update={"task": TaskConfig(question=item.question)})
    if item.start:
        config = config.with_values("agents", start=item.start, start_x=None, start_y=None, start_z=None)
    try:
        question = ask(item.question, scene.space)
        session = Session(config, scene)
    except SimyardError as error:
        raise SimyardError(f"question {number}: {str(error).removeprefix('task.question: ')}") from None
    return session, _row(question, item.expected)


def _row(question: Question, expected: str | None) -> ChecklistRow:
    as_expected = None if expected is None else question.is_right(expected)
    return ChecklistRow(
        question=question.text,
        truth=question.truth,
        expected=expected,
        as_expected=as_expected,
        warning=question.warning,
    )


def _write_report(results: ChecklistResults, folder: Path) -> Path:
    pages = jinja2.Environment(loader=jinja2.PackageLoader("simyard.twin.apps", "."), autoescape=True)
    page = pages.get_template("checklist.html").render(
        results=results, thumbnail=lambda row, frame: thumbnail_url(folder / row.record / frame.file)
    )
    for name, text in ((RESULTS, results.model_dump_json(indent=2)), (REPORT, page)):
        with in_place_when_whole(folder / name) as partial:
            partial.write_text(text, "utf-8", "replace")
    return folder / REPORT
