"""Changes a labels file one label at a time, so that edits made by hand or on another page are kept."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from simyard.config.settings import Settings, check
from simyard.errors import SimyardError
from simyard.scenes.building.labels import Kind, Label, Labels, Name, load_labels, write_labels
from simyard.scenes.config import BUILT_IN
from simyard.twin.interfaces.viewer.mesh import ShownRegion

SUFFIXES = (".yaml", ".yml")
LOCK_PATIENCE_S = 30


class LabelEdit(Settings):
    """A change to the labels: only `new` adds one, only `old` deletes one, and both replace one."""

    kind: Kind
    old: Label | None = None
    new: Label | None = None


class CategoryEdit(Settings):
    """A correction to the category of the things of one id, path or name. With no category, it is taken back."""

    thing: str
    category: Name | None = None

    @classmethod
    def of(cls, thing: str, category: str) -> "CategoryEdit":
        return check(cls, {"thing": thing, "category": category.strip() or None}, "--category")


class SavedLabel(ShownRegion):
    """A region with its label as the file has it, by which an edit names it."""

    label: Label


class LabelsFile:
    """The one file that a plan's page writes. It is read anew for each request, and need not exist yet."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in SUFFIXES:
            raise SimyardError(f"{path}: the name of a labels file that is to be written must end in .yaml")
        self.path = path.expanduser().absolute()

    def read(self) -> Labels:
        return load_labels(self.path) if self.path.exists() else Labels()

    def listed(self) -> list[SavedLabel]:
        labels = self.read()
        pairs = zip((*labels.rooms, *labels.things), labels.regions, strict=True)
        return [SavedLabel(label=label, **ShownRegion.of(region).model_dump()) for label, region in pairs]

    def apply(self, edit: LabelEdit) -> None:
        """Makes the edit in the file. A file that cannot be read is left as it is."""
        with self._alone():
            before = self.read()
            lists = {"rooms": list(before.rooms), "things": list(before.things)}
            labels = lists[f"{edit.kind}s"]
            if edit.old and edit.old not in labels:
                raise SimyardError(f"{edit.old.name} has changed in {self.path.name} since this page read it")
            place = labels.index(edit.old) if edit.old else len(labels)
            labels[place : place + 1] = [edit.new] if edit.new else []
            if (after := check(Labels, dict(before) | lists, str(self.path))) != before:
                write_labels(self.path, after)

    def correct(self, edit: CategoryEdit) -> None:
        with self._alone():
            before = self.read()
            categories = {
                key: own for key, own in ((before.categories or {}) | {edit.thing: edit.category}).items() if own
            }
            if (after := check(Labels, dict(before) | {"categories": categories or None}, str(self.path))) != before:
                write_labels(self.path, after)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Keeps other pages, of this process or of another, from saving between our reading and our writing."""
        file = self.path.resolve()
        lock = file.with_name(f".{file.name}.lock")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(lock, timeout=LOCK_PATIENCE_S):
                try:
                    yield
                finally:
                    with suppress(OSError):
                        lock.unlink()  # whoever is waiting notices, and makes a new one
        except OSError as error:
            cause = error.strerror or "another process is saving it"
            raise SimyardError(f"cannot write {self.path}: {cause}") from None


def default_labels_path(usd_path: str) -> Path:
    """Names a labels file in the working folder, since a scene's own folder is often shared or read-only."""
    name = re.sub(r"\W", "-", usd_path.removeprefix(BUILT_IN)) if usd_path.startswith(BUILT_IN) else Path(usd_path).stem
    return Path(f"{name}.labels.yaml")
