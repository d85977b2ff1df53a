"""Names the suites of LIBERO-Plus and LIBERO-PRO, and gives their published sizes. Their files are the user's."""

from collections.abc import Iterator
from dataclasses import dataclass

BASE_SUITES = ("libero_spatial", "libero_object", "libero_goal", "libero_10")
_TEN_EACH = (10, 10, 10, 10)


@dataclass(frozen=True)
class Kind:
    """One kind of perturbation."""

    variant: str  # the end of its suites' names
    heading: str  # of its column in the paper
    sizes: tuple[int, ...]  # its tasks in each of BASE_SUITES
    has_own_words: bool = False  # its instructions are what it changes


@dataclass(frozen=True)
class Extension:
    """A project that adds perturbed tasks to LIBERO."""

    name: str
    repository: str
    variable: str  # names the folder of the user's checkout
    variant: str  # the end of the name of a suite with several kinds
    kinds: tuple[Kind, ...]  # in the order of the paper's table
    episodes: int  # of each task, in its protocol


LAYOUT = Kind("plus_layout", "Layout", (385, 403, 425, 312))
NOISE = Kind("plus_noise", "Noise", (351, 422, 379, 449))
LIGHT = Kind("plus_light", "Light", (292, 297, 279, 274))
BACKGROUND = Kind("plus_background", "Background", (258, 248, 281, 289))
# The tasks of LAYOUT that move the target and add no object. They are no column of the paper's table.
DISPLACED = Kind("plus_displaced", "Layout", (177, 195, 185, 139))
PLUS = Extension(
    name="LIBERO-Plus",
    repository="https://github.com/sylvestf/LIBERO-plus",
    variable="SIMYARD_LIBERO_PLUS",
    variant="plus",
    kinds=(
        Kind("plus_camera", "Camera", (376, 396, 408, 419)),
        Kind("plus_robot", "Robot", (350, 398, 409, 393)),
        Kind("plus_language", "Language", (390, 354, 410, 383), has_own_words=True),
        LIGHT,
        BACKGROUND,
        NOISE,
        LAYOUT,
    ),
    episodes=1,
)
# LIBERO-PRO has its users generate these files, so they run only when asked for by name.
ENVIRONMENT = Kind("env", "Env", _TEN_EACH)
PRO = Extension(
    name="LIBERO-PRO",
    repository="https://github.com/Zxy-MLlab/LIBERO-PRO",
    variable="SIMYARD_LIBERO_PRO",
    variant="pro",
    kinds=(
        Kind("object", "Obj", _TEN_EACH),
        Kind("swap", "Pos", _TEN_EACH),
        Kind("lan", "Sem", _TEN_EACH, has_own_words=True),
        Kind("task", "Task", _TEN_EACH, has_own_words=True),
        ENVIRONMENT,
    ),
    episodes=50,
)


@dataclass(frozen=True)
class ExtendedSuite:
    """An extension's tasks, narrowed to one of LIBERO's suites, to one kind, to both or to neither."""

    extension: Extension
    base: str | None
    kind: Kind | None

    @property
    def variant(self) -> str:
        return self.kind.variant if self.kind else self.extension.variant

    @property
    def name(self) -> str:
        return f"{self.base or 'libero'}_{self.variant}"

    @property
    def bases(self) -> tuple[str, ...]:
        return (self.base,) if self.base else BASE_SUITES

    @property
    def kinds(self) -> list[Kind]:
        return [self.kind] if self.kind else [kind for kind in self.extension.kinds if kind is not ENVIRONMENT]

    @property
    def size(self) -> int:
        return sum(kind.sizes[BASE_SUITES.index(base)] for kind in self.kinds for base in self.bases)

    def locate(self, number: int) -> tuple["ExtendedSuite", int]:
        """Gives the part with one base suite that holds a task, and the task's number there."""
        for base in self.bases:
            part = ExtendedSuite(self.extension, base, self.kind)
            if number < part.size:
                return part, number
            number -= part.size
        raise IndexError(f"{self.name} has {self.size} tasks")


def _suites() -> Iterator[ExtendedSuite]:
    for base in (None, *BASE_SUITES):
        yield from (ExtendedSuite(PLUS, base, kind) for kind in (None, *PLUS.kinds, DISPLACED))
        yield ExtendedSuite(PRO, base, None)
    # LIBERO-PRO reports each base suite apart, and these are its own names.
    yield from (ExtendedSuite(PRO, base, kind) for base in BASE_SUITES for kind in PRO.kinds)


EXTENDED_SUITES = {suite.name: suite for suite in _suites()}


def extended_suite(name: str) -> ExtendedSuite | None:
    """Gives the suite of that name, if it is one of LIBERO-Plus's or LIBERO-PRO's."""
    return EXTENDED_SUITES.get(name.strip().lower().replace("-", "_").replace("libero_long", "libero_10"))
