"""Meta-World's suites and tasks."""

from dataclasses import dataclass

from simyard.errors import require_extra
from simyard.robot.benchmarks.task import Task
from simyard.robot.specs.presets import METAWORLD, METAWORLD_SUITES

STEPS_PER_SECOND = 80


@dataclass(frozen=True)
class MetaWorldTask(Task):
    """Named as Meta-World names it, such as pick-place-v3."""

    @property
    def instruction(self) -> str:
        """Meta-World has no sentences for its tasks."""
        return self.name.removesuffix("-v3").replace("-", " ")


def metaworld_suite(name: str) -> str | None:
    """The suite's own name, if it is one of Meta-World's. `metaworld` alone is all fifty tasks."""
    suite = name.strip().lower().replace("-", "_").replace("meta_world", METAWORLD)
    known = {alias: each for each in METAWORLD_SUITES for alias in (each, each.removeprefix(f"{METAWORLD}_"))}
    return (known | {METAWORLD: METAWORLD_SUITES[-1]}).get(suite)


def list_metaworld_tasks(suite: str) -> list[MetaWorldTask]:
    require_extra("metaworld")
    from metaworld import env_dict

    names = env_dict.MT10_V3 if suite == METAWORLD_SUITES[0] else env_dict.MT50_V3
    return [MetaWorldTask(suite, index, name) for index, name in enumerate(names)]
