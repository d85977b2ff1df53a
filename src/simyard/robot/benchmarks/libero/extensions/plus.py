"""Lists LIBERO-Plus's tasks, and finds the files that their names stand for."""

import functools
import re
from collections import Counter
from pathlib import Path

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from simyard.robot.benchmarks.libero.extensions.checkout import Checkout
from simyard.robot.benchmarks.libero.extensions.task import ExtendedTask
from simyard.robot.benchmarks.libero.tasks import words_of_name
from simyard.robot.specs.extensions import BACKGROUND, BASE_SUITES, DISPLACED, LAYOUT, LIGHT, PLUS, ExtendedSuite, Kind

CLASSIFICATION = "benchmark/task_classification.json"
ASSETS_DOWNLOAD = "assets.zip from https://huggingface.co/datasets/Sylvest/LIBERO-plus"
# The classification's names for PLUS.kinds, in their order.
CATEGORIES = (
    "Camera Viewpoints",
    "Robot Initial States",
    "Language Instructions",
    "Light Conditions",
    "Background Textures",
    "Sensor Noise",
    "Objects Layout",
)
_KINDS = dict(zip(CATEGORIES, PLUS.kinds, strict=True))
_DISPLACEMENT = r"(_moved)?_level\d+_sample\d+"
_PERTURBATION = rf"(_(table|tb|light|add)_\d+|{_DISPLACEMENT}|(_language_\d+)?_view_.*)$"


class _Listed(BaseModel):
    name: str = Field(pattern=r"^[\w-]+$")
    category: str


def list_plus_tasks(checkout: Checkout, suite: ExtendedSuite) -> list[ExtendedTask]:
    """Lists the tasks in LIBERO-Plus's order, so that without a kind their numbers are its own."""
    assert suite.base
    listed = _classification(checkout)[suite.base]
    if suite.kind is DISPLACED:
        listed = [(name, kind) for name, kind in listed if _is_displaced(name)]
    elif suite.kind:
        listed = [(name, kind) for name, kind in listed if kind is suite.kind]
    if len(listed) != suite.size:
        raise checkout.refusal(f"it lists {len(listed)} tasks for {suite.name}, in place of {suite.size}")
    return [_task(checkout, suite, index, name, kind) for index, (name, kind) in enumerate(listed)]


def require_plus_files(checkout: Checkout, tasks: list[ExtendedTask]) -> None:
    """Refuses tasks whose files the checkout lacks, naming each kind that needs the download of assets."""
    files = (file for task in tasks for file in (task.problem_file, task.states_file))
    checkout.require(files, cure=f"clone {PLUS.repository} again")
    if headings := dict.fromkeys(task.kind.heading for task in tasks if _needs_download(task)):
        cure = f"its {', '.join(headings)} tasks need {ASSETS_DOWNLOAD}, unpacked in {checkout.package}"
        checkout.require([checkout.assets / "new_objects", checkout.assets / "scenes" / "lights"], cure)


def noise_level(task: ExtendedTask) -> int:
    """Gives the number that picks the blur or fog and its strength, or 0 for a task with none."""
    found = re.search(r"_initstate_\d+_noise_(\d+)$", task.name)
    return int(found[1]) if found else 0


def _needs_download(task: ExtendedTask) -> bool:
    return task.kind in (LIGHT, BACKGROUND, LAYOUT) and not _is_displaced(task.name)


def _is_displaced(name: str) -> bool:
    return bool(re.search(f"{_DISPLACEMENT}$", name))


def _task(checkout: Checkout, suite: ExtendedSuite, index: int, name: str, kind: Kind) -> ExtendedTask:
    base = str(suite.base)
    original = re.sub(_PERTURBATION, "", name)
    states = Path("libero_newobj", base, name) if kind is LAYOUT else Path(base, original)
    return ExtendedTask(
        suite=suite.name,
        index=index,
        name=name,
        kind=kind,
        original=original,
        checkout=checkout,
        # The camera, the robot's start and the noise are in the name alone.
        problem_file=checkout.package / "bddl_files" / base / f"{name.partition('_view_')[0]}.bddl",
        states_file=checkout.package / "init_files" / f"{states}.pruned_init",
        # LIBERO-Plus tells the policy the whole name, as in "turn on the stove light 3".
        published_words=None if kind.has_own_words else words_of_name(name),
    )


@functools.lru_cache(1)
def _classification(checkout: Checkout) -> dict[str, list[tuple[str, Kind]]]:
    """Reads each base suite's task names and their kinds."""
    file = checkout.package / CLASSIFICATION
    checkout.require([file])
    try:
        suites = TypeAdapter(dict[str, list[_Listed]]).validate_json(file.read_bytes())
    except (OSError, ValidationError):
        raise checkout.refusal(f"{CLASSIFICATION} is not its list of tasks") from None
    for number, base in enumerate(BASE_SUITES):
        counts = Counter(task.category for task in suites.get(base, []))
        published = Counter({category: kind.sizes[number] for category, kind in _KINDS.items()})
        for category in published | counts:
            if counts[category] != published[category]:
                found = f"{counts[category]} tasks of {category[:80]} for {base}"
                raise checkout.refusal(f"{CLASSIFICATION} lists {found}, in place of {published[category]}")
    return {base: [(task.name, _KINDS[task.category]) for task in suites[base]] for base in BASE_SUITES}
