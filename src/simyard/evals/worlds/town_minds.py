"""The minds of a town trial. Rules that stood in for a failing model would earn it their score, so none do."""

from typing import Any

from simyard.errors import SimyardError
from simyard.evals.worlds.town_tasks import ErrandTest, Test
from simyard.models import BudgetExceeded
from simyard.town import Town
from simyard.town.minds.mind import Mind
from simyard.town.minds.questions import Answer, Question

FLOOR, CEILING = "indifferent baseline (stand-in)", "oracle baseline (privileged stand-in)"
_INDIFFERENT: dict[str, Answer] = {
    "errand": {"steps": []},
    "invitation": {"accept": False, "say": "No."},
    "chat": {"say": "Hm."},
    "talk": {"say": "Hm."},
}


class Examined(Mind):
    """Answers the test's thoughts with the agent's model. An invalid answer counts as an indifferent one."""

    def __init__(self, town: Town, test: Test) -> None:
        super().__init__(town.mind.config, town.store, town.world.meta.seed, lambda call: town.on_call(call))
        self._town, self._test = town, test

    def answer(self, question: Question) -> dict[str, Any]:
        if question.kind not in self._test.thoughts or question.settled is not None:
            return {"thought": question.thought, "by": "rules", "answer": question.settled}
        return self._examine(question)

    def answer_offline(self, question: Question, cause: str = "") -> dict[str, Any]:
        status = self.status()
        if status["state"] != "live":
            raise (BudgetExceeded if status["state"] == "capped" else SimyardError)(status["last_error"])
        return {"thought": question.thought, "by": f"nobody ({cause})", "answer": _INDIFFERENT[question.kind]}

    def _examine(self, question: Question) -> dict[str, Any]:
        return super().answer(question)


class Indifferent(Examined):
    """The floor: it understands nothing, agrees to nothing and passes nothing on."""

    def _examine(self, question: Question) -> dict[str, Any]:
        return {"thought": question.thought, "by": FLOOR, "answer": _INDIFFERENT[question.kind]}


class Oracle(Examined):
    """The ceiling: it has read the test. It still has to walk, meet and speak like anyone else."""

    def _examine(self, question: Question) -> dict[str, Any]:
        world, test = self._town.world, self._test
        if question.kind == "errand":
            assert isinstance(test, ErrandTest)
            answer: Answer = {"steps": test.steps_in(self._town)}
        else:
            known = world.people[question.resident].knows
            fact = next((key for key in known if world.facts[key].text == test.text), None)
            answer = {"say": "Certainly." if question.kind == "invitation" else "Listen.", "accept": True, "fact": fact}
        return {"thought": question.thought, "by": CEILING, "answer": answer}
