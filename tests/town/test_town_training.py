"""The town for trainers: generated tasks, their splits, and a player's privileged signals."""

import pytest

from simyard.errors import SimyardError
from simyard.tools import TownParallelEnv
from simyard.town.interfaces.trials.tasks import task_from
from simyard.town.rules.errands.request_parser import RequestParser
from simyard.town.scenario.files import load_scenario
from simyard.town.world import TownWorld
from simyard.worlds.agents import AgentSpec
from simyard.worlds.registry import trial_runner
from simyard.worlds.splits import draw
from simyard.worlds.trials import Agent, Job, Task, Trial

EVERYTHING = ["progress", "reward", "oracle"]
PLAYER = "player_0"


def training_tests(name, count):
    suite = TownWorld.suites[name]
    return [task_from({}, suite.kind, draw(suite, "train", index).number).test for index in range(count)]


def play(env, seed, first_actions=()):
    """Takes these actions and then the oracle's. Returns the rewards' sum, and each step's info."""
    infos = [env.reset(seed=seed)[1][PLAYER]]
    waiting = list(first_actions)
    total = 0.0
    while env.agents:
        action = infos[-1]["privileged"]["oracle_action"]
        assert action in env.action_space(PLAYER)
        _, rewards, _, _, step_infos = env.step({PLAYER: action | waiting.pop(0) if waiting else action})
        total += rewards[PLAYER]
        infos.append(step_infos[PLAYER])
    return total, infos


@pytest.mark.parametrize("name", TownWorld.suites)
def test_training_never_draws_a_test_tasks_text(name):
    tested = {task_from({}, TownWorld.suites[name].kind, number).test.text for number in range(300)}
    trained = {test.text for test in training_tests(name, 300)}
    assert len(trained) > 200
    assert not trained & tested


@pytest.mark.parametrize("name", ["town_errands", "town_meetings"])
def test_the_local_rules_can_read_no_generated_request(name):
    scenario = load_scenario()
    parser = RequestParser(scenario, {resident.id: resident.name for resident in scenario.residents})
    assert [test.text for test in training_tests(name, 200) if parser.parse(test.text, test.resident, "asker")] == []


def test_a_wrong_errand_earns_nothing_and_the_oracle_recovers_from_it():
    env = TownParallelEnv(suite="town_errands", split="test", privileged=EVERYTHING)
    assert env.reset(seed=9)[0][PLAYER]["task"].startswith('You want to say this to Tove: "Samir needs coffee')
    total, infos = play(env, 9, [{"text": "go to the park"}])
    done = [info["privileged"]["subgoals_done"] for info in infos]
    assert (sorted(set(done)), sorted(done)) == ([0, 1, 2], done)
    assert [info["success"] for info in infos[-2:]] == [False, True]
    assert total == pytest.approx(3)


@pytest.mark.slow
@pytest.mark.parametrize("split", ["train", "test"])
@pytest.mark.parametrize("name", ["town_errands", "town_meetings"])
def test_the_oracle_solves_nearly_every_task(name, split):
    env = TownParallelEnv(suite=name, split=split, privileged=["oracle"])
    solved = [play(env, seed)[0] for seed in range(20)]
    assert sum(solved) >= 18


@pytest.mark.slow
@pytest.mark.parametrize("name", TownWorld.suites)
def test_the_evaluators_oracle_passes_training_tasks_and_its_floor_does_not(name, tmp_path):
    def successes(baseline):
        suite = TownWorld.suites[name]
        agent = Agent(baseline, AgentSpec(baseline=baseline))
        episodes = (draw(suite, "train", index) for index in range(5))
        trials = (Trial(Task("town", name, str(number), suite, number, {}), agent, seed) for number, seed in episodes)
        return sum(trial_runner("town").run(Job(trial, tmp_path)).status == "success" for trial in trials)

    assert successes("oracle") >= 4
    assert successes("random") == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"privileged": ["oracle"]}, "need a suite"),
        ({"suite": "town_news", "split": "train"}, "resident's own mind"),
        ({"suite": "town_errands", "split": "train", "players": 2}, "one player"),
    ],
)
def test_bad_arguments_are_refused(options, words):
    with pytest.raises(SimyardError, match=words):
        TownParallelEnv(**options)
