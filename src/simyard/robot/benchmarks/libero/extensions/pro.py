"""Lists LIBERO-PRO's tasks. Each kind has a folder for each suite, whose files have the names of LIBERO's."""

import itertools

from simyard.robot.benchmarks.libero.extensions.checkout import Checkout
from simyard.robot.benchmarks.libero.extensions.task import ExtendedTask
from simyard.robot.benchmarks.libero.tasks import list_tasks
from simyard.robot.specs.extensions import ENVIRONMENT, ExtendedSuite

TASKS_DOWNLOAD = "https://huggingface.co/datasets/zhouxueyang/LIBERO-Pro"


def list_pro_tasks(checkout: Checkout, suite: ExtendedSuite) -> list[ExtendedTask]:
    tasks = []
    for index, (kind, original) in enumerate(itertools.product(suite.kinds, list_tasks(suite.base))):
        folder = f"{suite.base}_{kind.variant}"
        task = ExtendedTask(
            suite=suite.name,
            index=index,
            # Among several kinds, the folder tells the forms of one task apart.
            name=original.name if suite.kind else f"{folder}/{original.name}",
            kind=kind,
            original=original.name,
            checkout=checkout,
            problem_file=checkout.package / "bddl_files" / folder / f"{original.name}.bddl",
            states_file=checkout.package / "init_files" / folder / f"{original.name}.pruned_init",
            published_words=None,
        )
        tasks.append(task)
    return tasks


def require_pro_files(checkout: Checkout, tasks: list[ExtendedTask]) -> None:
    """Refuses tasks whose files the checkout lacks, and says where those come from."""
    checkout.require([checkout.assets, checkout.package / "envs/objects/self_designed_object.py"])
    for kind, alike in itertools.groupby(tasks, lambda task: task.kind):
        files = [file for task in alike for file in (task.problem_file, task.states_file)]
        if kind == ENVIRONMENT:
            cure = "generate its Env tasks with its perturbation.py"
        else:
            cure = f"its {kind.heading} tasks are at {TASKS_DOWNLOAD}, and go into bddl_files and init_files"
        checkout.require((file.parent for file in files), cure)
        checkout.require(files, cure)
