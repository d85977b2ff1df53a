"""The minds of a town trial. Rules never answer for a failing model, since that would earn it their score."""

from simyard.runs import StandIn
from simyard.town.interfaces.trials.tasks import ErrandTest, TownTest
from simyard.town.minds.mind import Mind
from simyard.town.minds.questions import MindQuestion
from simyard.town.rules.social.senses import BY_RULES
from simyard.town.session import Town
from simyard.town.state.values import Answer, Decision

_NULL_ANSWERS: dict[str, Answer] = {
    "errand": {"steps": []},
    "invitation": {"accept": False, "say": "No."},
    "chat": {"say": "Hm."},
    "talk": {"say": "Hm."},
}


class EvaluatedMind(Mind):
    """Answers the test's thoughts with the agent's model. An invalid answer counts as NullMind's."""

    baseline: StandIn | None = None
    baseline_label = ""

    def __init__(self, town: Town, test: TownTest) -> None:
        seed = town.world.meta.seed
        super().__init__(town.mind.config, town.store, seed, lambda call: town.on_call(call), may_fall_back=False)
        self._town = town
        self._test = test

    def answer_all(self, questions: list[MindQuestion]) -> list[Decision]:
        decisions = {question.thought: _decision(question, BY_RULES, question.settled) for question in questions}
        tested = (question for question in questions if question.kind in self._test.thoughts)
        for decision in self._decide([question for question in tested if question.settled is None]):
            decisions[decision["thought"]] = decision
        return list(decisions.values())

    def answer_offline(self, question: MindQuestion, cause: str = "") -> Decision:
        return _decision(question, f"nobody ({cause})", _NULL_ANSWERS[question.kind])

    def _decide(self, questions: list[MindQuestion]) -> list[Decision]:
        return super().answer_all(questions)


class NullMind(EvaluatedMind):
    """The mind in the random baseline's place. It understands nothing, agrees to nothing and passes nothing on."""

    baseline = StandIn.RANDOM
    baseline_label = "indifferent baseline (stand-in)"

    def _decide(self, questions: list[MindQuestion]) -> list[Decision]:
        return [_decision(question, self.baseline_label, _NULL_ANSWERS[question.kind]) for question in questions]


class OracleMind(EvaluatedMind):
    """The privileged oracle, which has read the test. It still has to walk, meet and speak like anyone else."""

    baseline = StandIn.ORACLE
    baseline_label = "oracle baseline (privileged stand-in)"

    def _decide(self, questions: list[MindQuestion]) -> list[Decision]:
        return [_decision(question, self.baseline_label, self._right_answer(question)) for question in questions]

    def _right_answer(self, question: MindQuestion) -> Answer:
        world = self._town.world
        test = self._test
        if question.kind == "errand":
            assert isinstance(test, ErrandTest)
            return {"steps": test.steps_in(self._town)}
        known = world.people[question.resident].knows
        fact = next((key for key in known if world.facts[key].text == test.text), None)
        return {"say": "Certainly." if question.kind == "invitation" else "Listen.", "accept": True, "fact": fact}


def _decision(question: MindQuestion, by: str, answer: Answer | None) -> Decision:
    return Decision(thought=question.thought, by=by, answer=answer)
