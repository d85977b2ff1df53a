"""Writes the files of a checklist's or a comparison's report."""

from pathlib import Path

import jinja2
from pydantic import BaseModel

from simyard.atomic import in_place_when_whole


def write_results(folder: Path, results: BaseModel) -> None:
    write_whole(folder / "results.json", results.model_dump_json(indent=2).encode(errors="replace"))


def write_page(folder: Path, template: str, **values: object) -> Path:
    """Fills in a template of this package, and returns the page."""
    loader = jinja2.PackageLoader(__package__, ".")
    pages = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    page = folder / "report.html"
    write_whole(page, pages.get_template(template).render(values).encode(errors="replace"))
    return page


def write_whole(path: Path, content: bytes) -> None:
    with in_place_when_whole(path) as partial:
        partial.write_bytes(content)
