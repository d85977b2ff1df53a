"""Reads Replica's annotations: info_semantic.json, and the labelled mesh beside it."""

from pathlib import Path

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.config import SceneConfig
from simyard.scenes.formats.habitat.annotations import Annotations
from simyard.scenes.formats.habitat.documents import Document, read_document
from simyard.scenes.formats.habitat.labelled_ply import labelled_faces


class SemanticClass(Document):
    """A category, and the number that objects name it by."""

    id: int
    name: str


class _Object(Document):
    id: int
    class_id: int


class _Info(Document):
    classes: list[SemanticClass]
    objects: list[_Object]


def read_replica(listing: Path, mesh: Path, config: SceneConfig) -> Annotations:
    """Reads an info_semantic.json and its mesh_semantic.ply. Replica marks no rooms."""
    info = read_document(listing, _Info)
    names = {own.id: own.name for own in info.classes}
    labels = {own.id: names.get(own.class_id, "") for own in info.objects}
    return Annotations(*labelled_faces(mesh, SceneBuilder(config).to_world(1.0, "z")), labels)
