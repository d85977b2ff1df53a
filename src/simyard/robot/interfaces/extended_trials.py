"""Finds the task of the user's checkout that an evaluation's task stands for."""

from simyard.file_digests import file_digest
from simyard.robot.benchmarks.libero.extensions.benchmark import require_whole, tasks_of
from simyard.robot.benchmarks.libero.extensions.task import ExtendedTask
from simyard.robot.specs.extensions import EXTENDED_SUITES
from simyard.worlds.trials import Suite, digest


def extended_task(suite: Suite, number: int) -> ExtendedTask | None:
    """Gives the task, if the suite is one of LIBERO-Plus's or LIBERO-PRO's."""
    if suite.kind not in EXTENDED_SUITES:
        return None
    part, index = EXTENDED_SUITES[suite.kind].locate(number)
    return tasks_of(part)[index]


def content_of(task: ExtendedTask) -> str:
    """Hashes what the checkout gives a task, less its meshes and textures. It refuses a task that is not whole."""
    require_whole([task])
    checkout = task.checkout
    files = [file_digest(task.problem_file), file_digest(task.states_file)]
    return digest([task.name, *files, checkout.code_digest, checkout.assets.is_dir()])
