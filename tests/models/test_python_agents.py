"""A user's function in place of a model."""

import pytest
from pydantic import BaseModel

from simyard.errors import AgentFault
from simyard.models import Model, ModelConfig, ModelError


class Prompt(BaseModel):
    text: str


@pytest.fixture
def agent(tmp_path):
    def agent(statement):
        file = tmp_path / "agent.py"
        file.write_text(
            "import json, sys, numpy\nfrom simyard.models import ModelError, Reply\n"
            f"def act(request, seed):\n    {statement}\n"
        )
        return Model(ModelConfig(backend="python", model=f"{file}:act"))

    return agent


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("1 / 0", "raised ZeroDivisionError"),
        ("sys.exit(0)", r"called sys\.exit\(0\)"),
        ("raise MemoryError", "raised MemoryError"),
        ("return 5", "not text or a Reply"),
        ("return Reply(None)", "a Reply with a wrong text"),
    ],
)
def test_a_crash_is_the_agents_fault(agent, statement, message):
    with pytest.raises(AgentFault, match=message) as raised:
        agent(statement).ask("hello")
    assert raised.value.cause == "crashed"


@pytest.mark.parametrize("kind", ["ConnectionRefusedError", "TimeoutError", "ModelError"])
def test_a_server_that_the_agent_cannot_reach_is_not_its_fault(agent, kind):
    with pytest.raises(ModelError, match="down") as raised:
        agent(f"raise {kind}('down')").ask("hello")
    assert not isinstance(raised.value, AgentFault)


def test_its_scores_may_be_numpy_numbers(agent):
    scores = agent("return Reply('A', scores={'A': numpy.float32(0.5)})").ask("hello").scores
    assert scores == {"A": 0.5} and type(scores["A"]) is float


def test_it_gets_the_prompt_with_no_schema_added(agent):
    model = agent("return json.dumps({'text': request.messages[-1].text})")
    assert model.ask_structured("hello", Prompt).text == "hello"


def test_an_invalid_answer_is_asked_for_again_at_once(agent, waits):
    model = agent(
        """act.seeds = {*vars(act).get('seeds', ()), seed}; return '{"text": "ok"}' * (len(act.seeds) == 3)"""
    )
    assert model.ask_structured("hello", Prompt).text == "ok" and waits == []
