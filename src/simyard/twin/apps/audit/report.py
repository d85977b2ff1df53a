"""Runs an audit, and writes its page, its table and its BCF findings."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.outputs import note_written, refuse_to_lose
from simyard.scenes.building.lookup import GLOBAL_ID
from simyard.scenes.load import load_scene
from simyard.spatial.access.survey import AccessSurvey
from simyard.spatial.collision_world import CollisionWorld
from simyard.spreadsheets import spreadsheet_cell
from simyard.twin.apps.audit.drawing import pictures
from simyard.twin.apps.audit.results import NOTICE, AuditResults, audited
from simyard.twin.apps.plan.floor_plan import floor_plans
from simyard.twin.apps.report_files import write_page, write_results, write_whole
from simyard.twin.config import TwinConfig

TABLE, FINDINGS = "audit.csv", "findings.bcf"
FILES = ("report.html", "results.json", TABLE, FINDINGS)
COLUMNS = (
    *("kind", "id", "number", "name", "storey", "area_m2", "exit_distance_m", "step_free", "exit_sign_share"),
    *("clear_width_m", "clear_way_m", "is_exit", "findings"),
)
LOOKED_AT_M = 1.0  # above the floor


@dataclass(frozen=True)
class WrittenAudit:
    results: AuditResults
    report: Path
    csv: Path
    bcf: Path


def run_audit(config: TwinConfig, folder: Path, *, force: bool = False) -> WrittenAudit:
    """Audits the config's scene into a folder. It replaces an earlier audit there, unless that was edited."""
    if folder.exists() and not folder.is_dir():
        raise SimyardError(f"{folder} is a file; name a folder")
    for name in () if force else FILES:
        refuse_to_lose(folder / name)
    space = CollisionWorld(load_scene(config.scene))
    survey = AccessSurvey(space, config.audit)
    title = ", ".join(Path(file).name for file in (config.scene.usd_path, *config.scene.linked))
    results = audited(survey, config.audit, title, space.scene.warnings)
    drawn = list(pictures(floor_plans(space), survey, results))
    write_results(folder, results)
    write_whole(folder / TABLE, _table(results).encode("utf-8-sig", "replace"))  # Excel needs the mark to see UTF-8
    _write_bcf(results, folder / FINDINGS)
    page = write_page(folder, "audit/report.html", results=results, pictures=drawn)
    for name in FILES:
        note_written(folder / name)
    return WrittenAudit(results, page, folder / TABLE, folder / FINDINGS)


def _table(results: AuditResults) -> str:
    """Lists each room and each door on a row."""
    kinds: dict[tuple[str, str], list[str]] = {}
    for finding in results.findings:
        kinds.setdefault((finding.id, finding.subject), []).append(finding.kind)
    rows = [
        room.model_dump() | {"kind": "room", "findings": kinds.get((room.id, room.label))} for room in results.rooms
    ]
    rows += [
        door.model_dump() | {"kind": "door", "findings": kinds.get((door.id, door.name))} for door in results.doors
    ]
    text = io.StringIO()
    table = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
    table.writeheader()
    for row in rows:
        row["findings"] = "; ".join(row["findings"] or ())
        table.writerow({column: spreadsheet_cell(cell) for column, cell in row.items()})
    return text.getvalue()


def _write_bcf(results: AuditResults, path: Path) -> None:
    """Writes BCF 2.1: a topic for each finding, whose viewpoint selects the room or the door by its GlobalId."""
    from bcf.v2.bcfxml import BcfXml

    findings = BcfXml.create_new(f"Audit of {_printable(results.scene)}")
    for finding in results.findings:
        title = _printable(f"{finding.kind.capitalize()}: {finding.subject}")
        topic = findings.add_topic(title, f"{finding.text}\n\n{NOTICE}", "Simyard", "Issue", "Open")
        at = np.add(finding.position, (0, 0, LOOKED_AT_M))
        topic.add_viewpoint_from_point_and_guids(at, *([finding.id] if GLOBAL_ID.fullmatch(finding.id) else []))
    with in_place_when_whole(path) as partial:
        findings.save(partial)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
