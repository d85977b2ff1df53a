"""The files that a trial reads. They count in its key by content, and travel to workers that share no disk."""

import functools
import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from simyard.config.user_code.sources import files_named_in, modules_beside, variables_named_in
from simyard.errors import SimyardError
from simyard.file_digests import digest_of, file_digest


@dataclass(frozen=True, eq=False)
class Bundle:
    root: Path
    digests: dict[str, str]  # by path from the root; the first file is the one that is opened
    found: int = 1  # how many of them the first one leads to, itself included
    carried: tuple[str, ...] = ()  # files that travel too, and count only if the trial does not write them
    variables: str = ""  # a hash of the environment variables that code names

    @classmethod
    def of(cls, main: Path, others: Iterable[Path] = ()) -> "Bundle":
        files = [main.resolve(), *sorted({file.resolve() for file in others} - {main.resolve()})]
        root = Path(os.path.commonpath([file.parent for file in files]))
        try:
            return cls(root, {file.relative_to(root).as_posix(): file_digest(file) for file in files})
        except OSError as error:
            raise SimyardError(f"{error.filename}: {error.strerror}") from None

    @classmethod
    def of_code(cls, files: list[Path], others: Iterable[Path] = ()) -> "Bundle":
        """Gathers Python files, the modules beside them that they import, and the data files that those name."""
        modules = [module for file in files for module in modules_beside(file.resolve())]
        bundle = cls.of(files[0], [*modules, *others])
        named = [file.relative_to(bundle.root) for file in files_named_in(modules) if file.is_relative_to(bundle.root)]
        carried = tuple(name.as_posix() for name in named if name.as_posix() not in bundle.digests)
        return replace(bundle, carried=carried, variables=_hash_of(variables_named_in(modules)))

    @functools.cached_property
    def digest(self) -> str:
        return _hash_of([list(self.digests.items()), self.variables])

    @functools.cached_property
    def copy_name(self) -> str:
        """Names the folder that holds it on another machine. Equal code may carry other data."""
        return _hash_of([self.digest, [(name, digest_of(self.root / name)) for name in self.carried]])

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.digests, *self.carried)

    @property
    def main(self) -> Path:
        return self.root / self.names[0]

    def edited_file(self, root: Path) -> Path | None:
        """Gives a file that no longer holds what it did when the bundle was made."""
        return next((root / name for name, was in self.digests.items() if digest_of(root / name) != was), None)


def _hash_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
