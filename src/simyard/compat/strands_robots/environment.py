"""A suite as an environment that a program steps by itself, with strands-robots-sim's names."""

from collections import Counter
from typing import Any

from simyard.config.settings import check
from simyard.errors import SimyardError, UnknownName, did_you_mean
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.tasks import LiberoTask, list_tasks
from simyard.robot.benchmarks.task import find_among, nearest_tasks, tasks_called
from simyard.robot.config import RobotConfig
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.session import Session
from simyard.robot.specs.actions import checked_action
from simyard.robot.specs.observations import STATE_KEYS, Sensors, for_policies
from simyard.robot.specs.presets import DEFAULT_PRESET, preset_named
from simyard.robot.specs.suites import INIT_STATES, suite_named

LISTED_TASKS = 10
_NOT_BEGUN = "no episode has begun; call reset first"
_SETTINGS = ("task_suite", "seed", "assets", "preset", "fast_camera", "policy", "policy_options", "output_dir")
MOCK_TASKS = (
    "pick up the red block and put it in the drawer",
    "put the book on the bookshelf",
    "stack the blocks",
    "open the drawer",
    "close the microwave",
)


class LiberoEnvironment:
    """A LIBERO suite with async `reset` and `step`. It has no step limit, and records nothing."""

    is_mock = False

    def __init__(
        self,
        task_suite: str = "libero_spatial",
        seed: int | None = None,
        assets: str | None = None,
        *,
        preset: str = DEFAULT_PRESET.name,
        fast_camera: bool = False,
        **unknown: Any,
    ) -> None:
        for name in unknown:
            raise UnknownName(f"there is no setting {name}; {did_you_mean(name, _SETTINGS)}")
        self.fast_camera = fast_camera
        self.task_suite = task_suite
        self.preset = preset_named(preset)
        self.assets = assets
        self.seed = self.preset.seed if seed is None else seed
        self.available_tasks: list[str] = []
        self.task_name: str | None = None
        self.current_task_name: str | None = None
        self.is_initialized = False
        self._simulators = SimulatorCache()
        self._session: Session | None = None
        self._episodes: Counter[LiberoTask] = Counter()

    async def initialize(self) -> bool:
        self.read_tasks()
        return True

    def set_task_name(self, task_name: str) -> bool:
        """Chooses the task for resets that name none. False if there is no such task."""
        if self.task_called(task_name):
            self.task_name = task_name
        return self.task_name == task_name

    async def reset(self, task_name: str | None = None) -> Sensors:
        """Starts an episode.

        By default, of the chosen task or the suite's first. A task's k-th episode has its initial state k.
        """
        task = self.task_for(task_name) if task_name or self.task_name else self._tasks()[0]
        return self.begin(task, self.config()).observe(objects=True)

    async def step(self, action: object) -> tuple[Sensors, float, bool, dict[str, bool]]:
        if not self._session:
            raise SimyardError(_NOT_BEGUN)
        success = self._session.act(action)
        space = self._session.simulator.physics.action_space
        is_out_of_range = bool(space.excess(checked_action(action, space)).any())
        info = {"success": success, "stand_in": self.is_mock, "out_of_range": is_out_of_range}
        return await self.get_observation(), float(success), success, info

    async def get_observation(self) -> Sensors:
        if not self._simulators.current:
            raise SimyardError(_NOT_BEGUN)
        return for_policies(self._simulators.current.observe())

    def get_robot_state_keys(self) -> list[str]:
        return list(STATE_KEYS)

    async def cleanup(self) -> None:
        self.close()

    def close(self) -> None:
        self._session = None
        self._simulators.close()

    def read_tasks(self) -> None:
        """Lists each task by its instruction, or by its name where an earlier task has the same instruction."""
        self.available_tasks = []
        for task in self._tasks():
            self.available_tasks.append(task.name if task.instruction in self.available_tasks else task.instruction)
        self.is_initialized = True

    def config(self, source: str = "the environment", **settings: object) -> RobotConfig:
        """Builds a config from the environment's own settings, and any others that a tool adds."""
        settings |= {"suite": self.task_suite, "preset": self.preset.name, "seed": self.seed}
        settings |= {"assets": self.assets and str(self.assets), "mock_environment": self.is_mock}
        settings["fast_camera"] = self.fast_camera
        return check(RobotConfig, settings, source)

    def task_for(self, task_name: str | None, instruction: str = "") -> LiberoTask:
        """Picks the named task; else the chosen one; else the one that the instruction is, word for word."""
        name = task_name or self.task_name
        if found := self.task_called(name or instruction):
            return found
        if name and self.is_mock:
            advice = did_you_mean(name[:100], MOCK_TASKS)
            raise UnknownName(f"the mock environment has no task {name[:100]!r}; {advice}")
        if name:
            return find_among(self._tasks(), name)
        if self.is_mock:  # its tasks all have one goal
            return self._tasks()[0]
        near = nearest_tasks(self._tasks(), instruction) if instruction.strip() else self._tasks()[:LISTED_TASKS]
        problem = (
            f"no task of {self.task_suite} is {instruction[:200]!r}" if instruction.strip() else "no task is named"
        )
        listed = "".join(f"\n  {task.name}" for task in near)
        raise UnknownName(f"{problem}, so its goal is not known; give a task_name, such as:{listed}")

    def task_called(self, text: str) -> LiberoTask | None:
        """Finds a task by its name or its instruction. Of several scenes that share one, it takes the first."""
        return next(iter(tasks_called(self._tasks(), text)), None)

    def load(self, task: LiberoTask) -> Simulator:
        self.read_tasks()
        self._session = None
        self.current_task_name = task.instruction
        return self._simulators.of(task, self.config())

    def begin(self, task: LiberoTask, config: RobotConfig, recorder: RobotRecorder | None = None) -> Session:
        """Starts the task's next episode."""
        self._session = Session(self.load(task), config, self._episodes[task] % INIT_STATES, recorder)
        self._episodes[task] += 1
        return self._session

    def _tasks(self) -> list[LiberoTask]:
        return list_tasks(self.task_suite)


class MockLiberoEnvironment(LiberoEnvironment):
    """A mock with made-up tasks, which needs no simulator."""

    is_mock = True

    def __init__(self, task_suite: str = "libero_spatial", **options: Any) -> None:
        super().__init__(task_suite, **options)
        self.available_tasks = list(MOCK_TASKS)

    def _tasks(self) -> list[LiberoTask]:
        suite = suite_named(self.task_suite)
        return [LiberoTask(suite, index, words.replace(" ", "_")) for index, words in enumerate(MOCK_TASKS)]


def create_simulation_environment(env_type: str, **kwargs: Any) -> LiberoEnvironment:
    """Makes the environment that `env_type` names: libero or mock_libero."""
    kinds: dict[str, type[LiberoEnvironment]] = {"libero": LiberoEnvironment, "mock_libero": MockLiberoEnvironment}
    if env_type not in kinds:
        raise UnknownName(f"unknown environment type {env_type!r}; {did_you_mean(env_type, kinds)}")
    return kinds[env_type](**kwargs)
