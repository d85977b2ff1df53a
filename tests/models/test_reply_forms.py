"""A right answer is taken in whatever form it comes, and Gemini's replies are read as it means them."""

import json
from typing import Literal

import pytest
from pydantic import BaseModel, ConfigDict, create_model
from support.fake_model_server import Answer

from simyard.errors import AgentFault
from simyard.models import BudgetExceeded, Model, ModelConfig

SIDES, SCALE, YES_NO = Literal["support", "oppose"], Literal[1, 2, 3, 4, 5], Literal["yes", "no"]
compatible = pytest.mark.parametrize("backend", ["openai_compatible"])


class Step(BaseModel):
    hour: Literal[8, 9]
    place: Literal["cafe", "park"] | None


def _read(kind, text):
    shape = create_model("Survey", __config__=ConfigDict(extra="forbid"), answer=(kind, ...))
    return Model(ModelConfig(replies=(text,), retries=0)).ask_structured("hello", shape).answer


@pytest.mark.parametrize(
    ("kind", "text", "answer"),
    [
        (SIDES, '{"answer": "Oppose"}', "oppose"),
        (SIDES, '{"Answer": " \'OPPOSE\'. ", "reason": "I drive."}', "oppose"),
        (SIDES, "Here you are: {'answer': 'oppose'}", "oppose"),
        (SIDES, "**Oppose.**", "oppose"),
        (SCALE, '{"answer": "5"}', 5),
        (SCALE, '{"answer": "4.0"}', 4),
        (SCALE, "3", 3),
        (YES_NO, '{"answer": false}', "no"),
        (Literal["1", "2"], '{"answer": 2}', "2"),
        (Literal["US", "us"], '{"answer": "us", "why": ""}', "us"),
        (float, '{"answer": "\'-2.5\'"}', -2.5),
        (bool, '{"answer": "Yes."}', True),
        (str, '{"answer": 12}', "12"),
        (list[Step], '{"answer": [{"hour": "9", "place": "Park"}]}', [Step(hour=9, place="park")]),
    ],
)
def test_a_right_answer_in_another_form_is_taken(kind, text, answer):
    assert _read(kind, text) == answer


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (SIDES, '{"answer": "I do not oppose"}'),
        (SIDES, "support or oppose"),
        (SIDES, '{"answer": "support"} or {"answer": "oppose"}'),
        (SCALE, '{"answer": "6"}'),
        (SCALE, '{"answer": 4.5}'),
        (SCALE, '{"answer": ".5"}'),
        (Literal["US", "us"], '{"answer": "Us"}'),
        (float, '{"answer": "1,200"}'),
        (str, "plain words"),
    ],
)
def test_an_answer_that_would_take_a_guess_is_unusable(kind, text):
    with pytest.raises(AgentFault, match="does not fit"):
        _read(kind, text)


def _gemini(**choice):
    usage = {"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 525}
    return [Answer(raw=json.dumps({"choices": [choice], "usage": usage}).encode())]


@compatible
def test_thinking_that_shows_only_in_the_total_counts_against_the_budget(connect, server):
    server.answers = _gemini(message={"content": "Hello."}, finish_reason="stop")
    model = connect(max_total_tokens=500)
    assert model.ask("hello").output_tokens == 505
    with pytest.raises(BudgetExceeded):
        model.ask("hello")


@compatible
def test_a_block_with_no_message_is_a_refusal_that_names_its_cause(connect, server):
    server.answers = _gemini(finish_reason="content_filter: PROHIBITED_CONTENT")
    model = connect()
    with pytest.raises(AgentFault, match="refused to answer: content filter: PROHIBITED_CONTENT"):
        model.ask("hello")
    assert (model.budget.requests, model.budget.input_tokens) == (1, 20)


@compatible
def test_a_reply_that_was_all_thinking_and_has_no_message_is_cut_off(connect, server):
    server.answers = _gemini(finish_reason="length")
    with pytest.raises(AgentFault, match="cut off at max_tokens"):
        connect(retries=0).ask("hello")
