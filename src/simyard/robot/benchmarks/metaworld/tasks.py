"""Meta-World's suites and tasks."""

from dataclasses import dataclass

from simyard.errors import require_extra
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.specs.presets import METAWORLD_SUITES

STATE = "metaworld_state"  # the sensor that holds Meta-World's own 39 numbers


@dataclass(frozen=True)
class MetaWorldTask(BenchmarkTask):
    """A Meta-World task, named as Meta-World names it, such as pick-place-v3."""

    @property
    def instruction(self) -> str:
        """The name as words, since Meta-World has no sentences for its tasks."""
        return self.name.removesuffix("-v3").replace("-", " ")


def list_metaworld_tasks(suite: str) -> list[MetaWorldTask]:
    require_extra("metaworld")
    from metaworld import env_dict

    names = env_dict.MT10_V3 if suite == METAWORLD_SUITES[0] else env_dict.MT50_V3
    return [MetaWorldTask(suite, index, name) for index, name in enumerate(names)]
