"""Writes a run as one HTML file: the viewer's page, with every resource that it would ask for."""

import base64
import gzip
import html
import itertools
import secrets
from pathlib import Path

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.outputs import note_written
from simyard.viewer.pages import resource_of
from simyard.viewer.records import damage_explained, damage_of
from simyard.viewer.tool_calls import tool_resource_names
from simyard.web.pages import STATIC
from simyard.worlds.views import NotFound, Resource, RunView

DEFAULT_NAME = "replay.html"
# Browsers cannot open a page that is much larger.
MAX_BYTES = 500_000_000


def export(view: RunView, path: Path) -> None:
    nonce = secrets.token_hex(12)
    page = RunView.page if view.run.has_tool_calls else view.page  # only that app shows the calls
    policy = f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:"
    if damage := damage_of(view.run):
        view.warnings.append(f"the record is damaged, as the page says: {damage}")
    with in_place_when_whole(path) as partial, partial.open("w", encoding="utf-8") as file:
        file.write(
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Simyard</title>'
            f'<meta http-equiv="content-security-policy" content="{policy}">'
            f'<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
            f'<style>{(STATIC / f"{page}.css").read_text("utf-8")}</style><div id="app"></div>\n'
        )
        file.write(_element("summary", resource_of(view, "summary")))
        with damage_explained(view.run.path):
            for name in itertools.chain(tool_resource_names(view.run), view.exported_names()):
                try:
                    file.write(_element(name, resource_of(view, name)))
                except SimyardError as error:
                    if not (isinstance(error, NotFound) or name.startswith("frames/")):
                        raise
                    view.warnings.append(f"left out: {error}")
                if file.tell() > MAX_BYTES:
                    raise SimyardError(f"the page would pass the limit of {MAX_BYTES:,} bytes; make a video instead")
        script = base64.b64encode((STATIC / f"{page}.js").read_bytes()).decode()
        file.write(f'<script type="module" nonce="{nonce}" src="data:text/javascript;base64,{script}"></script>\n')
        file.write(f"<template>{html.escape((STATIC / f'{page}-licences.txt').read_text('utf-8'))}</template>\n")
    note_written(path)


def _element(name: str, resource: Resource) -> str:
    """Embeds a resource as base64, in which no text can be markup."""
    is_picture = resource.media_type.startswith("image/")
    content = base64.b64encode(resource.content if is_picture else gzip.compress(resource.content, 6)).decode()
    about = f'data-name="{html.escape(name)}" data-type="{resource.media_type}"'
    return f'<script type="text/plain" {about}>{content}</script>\n'
