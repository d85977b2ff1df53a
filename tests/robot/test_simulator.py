import numpy as np
import pytest
from support.robot import needs_gl

from simyard.errors import SimyardError
from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.stock import stock_environment
from simyard.robot.benchmarks.libero.tasks import find_task, list_tasks
from simyard.robot.specs.actions import SETTLE

NO_CAMERAS = {"use_camera_obs": False, "has_offscreen_renderer": False}


def _assert_same(stock, ours):
    assert stock.keys() == ours.keys()
    assert [key for key in stock if not np.array_equal(stock[key], ours[key])] == []


def _compare(task, episodes, steps, images):
    env = stock_environment(task, **({"camera_heights": 256, "camera_widths": 256} if images else NO_CAMERAS))
    env.seed(7)
    dice = np.random.default_rng(0)
    with LiberoSimulator(task) as simulator:
        for number in range(episodes):
            env.reset()
            simulator.reset(number, settle=False)
            _assert_same(env.set_init_state(task.init_states()[number]), simulator.observe(images=images))
            assert np.array_equal(env.sim.model.body_pos, simulator.physics.model.body_pos)
            for action in dice.uniform(-1.2, 1.2, (steps, 7)) - (0, 0, 0.6, 0, 0, 0, 0):
                observation, _, success, _ = env.step(action)
                assert simulator.step(action) == success
            _assert_same(observation, simulator.observe(images=images))
    env.close()


def test_motion_and_fixtures_are_those_of_stock_libero():
    _compare(find_task("libero_10", 3), episodes=3, steps=60, images=False)  # a drawer that starts open


@needs_gl
def test_pixels_are_those_of_stock_libero():
    _compare(find_task("libero_10", 8), episodes=2, steps=3, images=True)  # a stove that glows


@pytest.mark.parametrize("preset", ["lerobot", "groot-n1.6"])
def test_a_presets_episode_begins_as_in_its_own_project(preset):
    task = find_task("libero_10", 3)
    env = stock_environment(task, **NO_CAMERAS)
    if preset == "lerobot":
        env.reset()
        env.seed(1002)
        env.reset()
        env.set_init_state(task.init_states()[2])
        for _ in range(10):
            observation, *_ = env.step(SETTLE)
    else:
        env.seed(0)
        observation = [env.reset() for _ in range(3)][-1]
    with LiberoSimulator(task, RobotConfig(preset=preset)) as simulator:
        simulator.reset(2)
        _assert_same(observation, simulator.observe(images=False))
        assert np.array_equal(env.sim.model.body_pos, simulator.physics.model.body_pos)
        for action in np.random.default_rng(0).uniform(-1, 1, (5, 7)):
            simulator.step(action)
            _assert_same(env.step(action)[0], simulator.observe(images=False))


def test_an_episode_does_not_depend_on_those_run_before_it():
    def state_of(simulator, number):
        simulator.reset(number)
        simulator.step([1, 0, -1, 0.3, 0, 0, 1])
        return simulator.state_hash(), simulator.physics.model.body_pos.tobytes()

    np.random.seed(1)
    with LiberoSimulator(find_task("libero_90", 39)) as simulator:
        first = state_of(simulator, 4)
        assert state_of(simulator, 9) != first == state_of(simulator, 4)
        with pytest.raises(SimyardError, match="0 to 49"):
            simulator.reset(50)
    assert np.random.random() == np.random.RandomState(1).random()


def test_tasks_are_those_of_liberos_own_benchmark_class():
    stock_environment(find_task("libero_90", 20), **NO_CAMERAS)
    from libero.libero.benchmark import get_benchmark

    assert len(list_tasks()) == 130
    for task in list_tasks():
        if task.index == 0:
            suite = get_benchmark(task.suite)()
            assert np.array_equal(suite.get_task_init_states(0), task.init_states())
        assert (suite.get_task(task.index).name, suite.get_task(task.index).language) == (task.name, task.instruction)


@pytest.mark.parametrize(
    ("suite", "task", "message"),
    [
        ("libero_spacial", 0, "nearest are: libero_spatial"),
        ("goal", 10, "0 to 9"),
        ("goal", "-1", "0 to 9"),
        ("GOAL", "turn on the stov", "7: turn_on_the_stove"),
        ("90", "turn on the stove", "several tasks(.|\n)*20: KITCHEN_SCENE3(.|\n)*44: KITCHEN_SCENE9"),
    ],
)
def test_an_unknown_suite_or_task_lists_near_matches(suite, task, message):
    with pytest.raises(SimyardError, match=message):
        find_task(suite, task)


def test_a_wrong_assets_folder_is_named(tmp_path):
    with pytest.raises(SimyardError, match="lacks scenes"):
        assets_folder(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("task", list_tasks(), ids=lambda task: f"{task.suite}-{task.index}")
def test_every_task_resets_steps_and_is_understood_as_its_goal(task):
    from simyard.robot.skills.language import read
    from simyard.robot.skills.scene_model import SceneModel

    with LiberoSimulator(task) as simulator:
        simulator.reset(49)
        assert not simulator.step(SETTLE)
        world = SceneModel(simulator.items.layout)
        world.update(simulator.scene_state())
        moved = {step.item.name for step in read(world, task.instruction, None) if step.item}
        assert moved == {goal.split()[1] for goal in simulator.goal.predicates if goal.startswith(("on ", "in "))}


@needs_gl
def test_the_fast_camera_changes_no_motion_and_few_pixels():
    def last_moment(fast_camera):
        with LiberoSimulator(find_task("libero_goal", 0), RobotConfig(fast_camera=fast_camera)) as simulator:
            simulator.reset(1)
            for _ in range(5):
                simulator.observe(images=fast_camera)
                simulator.step([0.3, 0, -0.3, 0, 0, 0, 1])
            return simulator.state_hash(), np.array(list(simulator.cameras.pictures().values()), int)

    (exact_state, exact), (fast_state, fast) = last_moment(False), last_moment(True)
    assert exact_state == fast_state and 0 < np.abs(exact - fast).mean() < 8
