"""The random baseline and the privileged oracle. They write text, which is read and carried out like any model's."""

import random
from collections.abc import Sequence

from simyard.embodied.language.command import Command
from simyard.models import ModelError, Reply, Request
from simyard.models.messages import Embeddings
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.oracle import Oracle

DONE_CHANCE = 0.05  # so that it has walked about 20 steps, half of a task's decisions
STEPS_BEFORE_A_GUESS = 5


class _Baseline:
    def __init__(self, agent: EmbodiedAgent) -> None:
        self._agent = agent

    def prepare(self) -> bool:
        return True

    def chat(self, request: Request, seed: int) -> Reply:
        return Reply(self._text())

    def embed(self, texts: Sequence[str]) -> Embeddings:
        raise ModelError("a baseline makes no embeddings")

    def _text(self) -> str:
        raise NotImplementedError


class RandomWalker(_Baseline):
    """The random baseline: any turn up to 90 degrees, then any distance. It says `done` and answers at random."""

    def __init__(self, agent: EmbodiedAgent, seed: int) -> None:
        super().__init__(agent)
        self._rng = random.Random(f"{seed}/{agent.config.name}")
        # Tasks that share a seed must not all get the same guess.
        self._guesses = random.Random(f"{seed}/{agent.config.name}/{agent.config.task.prompt}/{agent.pose}")

    def _text(self) -> str:
        agent = self._agent
        if agent.judge.question and (agent.step >= STEPS_BEFORE_A_GUESS or agent.decisions_left == 1):
            return _answer(self._guesses.choice(agent.judge.question.choices or ("unknown",)))
        if agent.judge.goal and agent.judge.goal.config.needs_done and self._guesses.random() < DONE_CHANCE:
            return "done"
        if actions := agent.config.discrete:
            forward, left, right, *_ = actions.moves
            return self._rng.choice((forward, left, right)).as_text()
        reach = agent.config.max_translation
        vertical = self._rng.uniform(-reach, reach) / 2 if agent.body.flies else 0.0
        return Command(self._rng.uniform(0, reach), yaw_delta=self._rng.uniform(-90, 90), vertical=vertical).as_text()


class ShortestPathWalker(_Baseline):
    """The oracle. It is privileged: it knows the map, where the goal is and the true answer."""

    def __init__(self, agent: EmbodiedAgent) -> None:
        super().__init__(agent)
        self._oracle = Oracle(agent)

    def _text(self) -> str:
        return self._oracle.next_move().as_text()


def _answer(words: str) -> str:
    return f'answer "{words}"'
