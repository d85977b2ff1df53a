"""Finds the user's checkout of an extension.

Its code is run, so only the user's environment names it, and never a record or an evaluation file.
"""

import functools
import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from simyard.errors import SimyardError
from simyard.file_digests import file_digest
from simyard.robot.specs.extensions import Extension

PACKAGE = Path("libero", "libero")
PARTS = ("envs/env_wrapper.py", "envs/bddl_base_domain.py", "envs/problems", "bddl_files", "init_files")
MAX_FILES_NAMED = 3


@dataclass(frozen=True)
class Checkout:
    """A clone of an extension's repository."""

    extension: Extension
    root: Path

    @property
    def package(self) -> Path:
        return self.root / PACKAGE

    @property
    def assets(self) -> Path:
        """The folder in which its code looks for meshes and textures. LIBERO-Plus's is a download of its own."""
        return self.package / "assets"

    @functools.cached_property
    def code_digest(self) -> str:
        files = sorted((self.package / "envs").rglob("*.py"))
        return hashlib.sha256("".join(map(file_digest, files)).encode()).hexdigest()

    def uses_own_assets(self, named: str | Path | None) -> bool:
        """False if other assets take the place of its own: it has none, or the user named a folder."""
        return not named and self.assets.is_dir()

    def require(self, paths: Iterable[Path], cure: str = "") -> None:
        """Refuses a checkout that lacks any of these files or folders."""
        missing = [str(path.relative_to(self.root)) for path in dict.fromkeys(paths) if not path.exists()]
        if not missing:
            return
        more = f" and {len(missing) - MAX_FILES_NAMED:,} more" if len(missing) > MAX_FILES_NAMED else ""
        raise self.refusal(f"it lacks {', '.join(missing[:MAX_FILES_NAMED])}{more}", cure)

    def refusal(self, problem: str, cure: str = "") -> SimyardError:
        """Makes the error for a wrong or partial checkout. By default, the cure is a new clone."""
        name = self.extension.name
        cure = cure or f"set {self.extension.variable} to a clone of {self.extension.repository}"
        return SimyardError(f"{self.root} is not a whole copy of {name}: {problem}; {cure}")


def find_checkout(extension: Extension) -> Checkout:
    named = os.environ.get(extension.variable, "").strip()
    if not named:
        raise SimyardError(
            f"{extension.name} runs from your own copy: clone {extension.repository}, "
            f"and set {extension.variable} to its folder"
        )
    root = Path(named).expanduser().absolute()
    if not root.is_dir():
        raise SimyardError(f"{extension.variable} names {root}, which is not a folder")
    checkout = Checkout(extension, root)
    checkout.require(checkout.package / part for part in PARTS)
    return checkout
