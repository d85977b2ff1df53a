"""A user's own list of questions about one building: its file, its truths and its report."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from simyard.config.settings import Settings, check
from simyard.config.text_files import read_text
from simyard.config.yaml_reader import MAX_FILE_BYTES, read_yaml
from simyard.embodied.language.question import QuestionConfig
from simyard.errors import SimyardError
from simyard.runs.format import Status
from simyard.runs.rates import in_words
from simyard.runs.thumbnails import thumbnail_url
from simyard.twin.agents.given import label_of
from simyard.twin.apps.report_files import write_page, write_results
from simyard.twin.config import TaskConfig, TwinConfig, VersionedFile
from simyard.twin.session import Session, open_scene
from simyard.twin.sim.starts import Warn
from simyard.twin.tasks.questions.answers import Question
from simyard.worlds.outcomes import AnswerEvidence

MAX_QUESTIONS = 500
_LIST_MARK = re.compile(r"^(?:\(?\d+(?:\.\d+)*[.):]?|[a-zA-Z][.)]|[-*•–]( \[[ xX]?\])?)\s+")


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


class Checklist(VersionedFile):
    """A checklist file."""

    name: str = ""
    questions: tuple[ChecklistItem, ...] = Field(min_length=1, max_length=MAX_QUESTIONS)


class ChecklistRow(AnswerEvidence):
    """One question's result. `as_expected` is about the building, and `outcome` is about the agent."""

    outcome: Literal["right", "wrong", "no answer", "error", "not run"] = "not run"
    expected: str | None = None
    as_expected: bool | None = None
    warning: str | None = None
    message: str | None = None
    record: str | None = None  # its run folder, from the report's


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
    lines = [_LIST_MARK.sub("", line.strip()) for line in read_text(path, MAX_FILE_BYTES).splitlines()]
    items = [
        check(ChecklistItem, line, f"{path}, line {number}")
        for number, line in enumerate(lines, 1)
        if line and not line.startswith("#")
    ]
    return check(Checklist, {"name": path.stem, "questions": items}, str(path))


def plan_questions(config: TwinConfig, checklist: Checklist, warn: Warn) -> tuple[list[TwinConfig], ChecklistResults]:
    """Checks every question. Returns the config of each one's run, and results that hold only the truths."""
    scene = open_scene(config)
    configs, rows, warnings = [], [], []
    for number, item in enumerate(checklist.questions, 1):
        own = config.model_copy(update={"task": TaskConfig(question=item.question)})
        if item.start:
            own = own.with_values("agents", start=item.start, start_x=None, start_y=None, start_z=None)
        try:
            session = Session(own, scene)
        except SimyardError as error:
            raise SimyardError(f"question {number}: {str(error).removeprefix('task.question: ')}") from None
        (agent,) = session.agents.values()
        assert agent.judge.question
        if item.expected is not None and agent.judge.question.form.read(item.expected) is None:
            wanted = agent.judge.question.form.in_words
            raise SimyardError(f"question {number}: expected is {item.expected!r}, and must be {wanted}")
        configs.append(own.with_values("simulation", duration=session.config.simulation.duration))
        rows.append(_row(agent.judge.question, item.expected))
        warnings += session.warnings
    for warning in dict.fromkeys(warnings):
        warn(warning)
    return configs, ChecklistResults(
        name=checklist.name,
        scene=config.scene.usd_path,
        agent=label_of(agent.config),
        stand_in=bool(agent.config.stand_in),
        questions=rows,
    )


def _row(question: Question, expected: str | None) -> ChecklistRow:
    is_met = None if expected is None else question.is_right(expected)
    return ChecklistRow(
        question=question.text, truth=question.truth, expected=expected, as_expected=is_met, warning=question.warning
    )


def write_report(results: ChecklistResults, folder: Path) -> Path:
    """Writes results.json and the page, and returns the page."""
    write_results(folder, results)
    return write_page(
        folder,
        "checklist.html",
        results=results,
        thumbnail=lambda row, frame: thumbnail_url(folder / row.record / frame.file),
    )
