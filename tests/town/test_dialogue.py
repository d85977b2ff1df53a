import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command_line import simyard, simyard_json
from support.fitting_answers import answering

from simyard.errors import SimyardError
from simyard.town import MindConfig, Town, load_config
from simyard.town.minds.dialogue import reply_to
from simyard.town.play.speaking import chat

LINES = yaml.safe_load(Path(__file__).with_name("ordinary_lines.yaml").read_text())


@pytest.fixture(scope="module")
def replies():
    found = []
    for resident, line, _ in LINES:
        with Town() as town:
            found.append(chat(town, resident, line)["reply"])
    return found


def test_nine_in_ten_ordinary_lines_get_a_fitting_answer(replies):
    unfit = [
        (line, reply) for (_, line, fit), reply in zip(LINES, replies, strict=True) if not re.search(fit, reply, re.I)
    ]
    assert len(LINES) == 60 and len(unfit) <= 6, unfit


def test_no_answer_has_a_name_or_a_price_that_the_town_lacks(replies, town):
    scenario = town.setting.scenario
    known, prices = scenario.model_dump_json(), {price for shop in scenario.shops for price in shop.prices.values()}
    for (_, line, _), reply in zip(LINES, replies, strict=True):
        assert all(name in known + line for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", reply)), reply
        assert {int(price) for price in re.findall(r"for (\d+) credit", reply)} <= prices, reply


@pytest.mark.parametrize(
    ("resident", "line", "expected"),
    [
        ("noah", "Where do you work?", "Village Green"),
        ("tove", "Have you seen anything interesting?", "otter"),
        ("samir", "What's in your shop?", "candles for 2 credits"),
        ("elena", "Where's the train station?", "do not know"),
        ("elena", "Does Tove like me?", 'do not know how to answer that: "me"'),
        ("elena", "Does Noah like Maya?", '"(Noah|Maya)" is where'),
        ("elena", "I don't like coffee", 'about "don\'t"'),
        ("maya", "Is there an otter?", "do not know|could not say"),  # only Tove has heard
        ("maya", "Who sent the heron parcel?", "do not know"),  # and only Tove remembers
    ],
)
def test_an_answer_comes_from_what_the_resident_knows(town, resident, line, expected):
    assert re.search(expected, chat(town, resident, line)["reply"])


def test_directions_and_prices_follow_the_town(town):
    town.command(type="price", item="coffee", price=7)
    assert "coffee for 7 credits" in chat(town, "maya", "How much is a coffee?")["reply"]
    assert "south-east" in chat(town, "maya", "How do I get to the waterfront?")["reply"]


def test_say_makes_a_database_in_which_the_resident_remembers():
    said = simyard_json("town", "say", "Noah", "My sister marries on Sunday.", "--database", "new/t.db")
    assert said["stand_in"] and "I will remember it" in said["reply"]
    assert (
        "Sunday" in simyard_json("town", "say", "noah", "When does my sister marry?", "--database", "new/t.db")["reply"]
    )
    assert "did you mean Noah" in simyard("town", "say", "Noha", "Hello", expect=2).stderr


@settings(max_examples=100)
@given(st.text(max_size=60) | st.lists(st.sampled_from([line for _, line, _ in LINES]), max_size=5).map(" ".join))
def test_any_line_gets_some_reply_and_changes_nothing(text):
    with Town() as town:
        before, people = town.state_hash(), town.world.people
        reply = reply_to(town.world, people["maya"], people["visitor"], text)
        assert (reply.text or reply.otherwise) and town.state_hash() == before


def _ollama(server):
    return MindConfig(provider="ollama", model="m", base_url=server.url)


def _prompts(server):
    return [each.body["messages"][-1]["content"] for each in server.received]


def test_a_talk_prompt_has_the_goal_the_relationship_and_the_other_person(server):
    server.answers = answering()
    with Town(mind=_ollama(server)) as town:
        town.command(type="assign", resident="Samir", text="Meet Maya")
        town.run(900)
    prompt = next(each for each in _prompts(server) if "(Samir knows" in each)
    assert all(
        part in prompt for part in ("who sent the heron parcel", "Maya is a good friend", "Maya is a cafe owner")
    )


def test_a_template_replaces_a_prompt_and_braces_in_a_line_stay_text(server):
    server.answers, model = answering(), {"backend": "ollama", "model": "m", "base_url": server.url}
    templates = {"chat": "{other} sagt: {text}", "persona": "Du bist {name}."}
    with Town(mind=load_config(None, {"mind": {"model": model, "prompts": templates}}).mind) as town:
        chat(town, "maya", "Hallo {persona}")
    assert any(each == "Du bist Maya.\nAlex sagt: Hallo {persona}" for each in _prompts(server))
    with pytest.raises(SimyardError, match=r"no \{nmae\}; its fields are: name"):
        load_config(None, {"mind.prompts": {"persona": "{nmae}"}})


@pytest.mark.parametrize(
    ("question", "answer"), [("From 1 to 5, how is your day?", "5"), ("Who?", "I left a galley. " * 30)]
)
def test_an_interview_keeps_a_long_answer_and_does_not_flag_a_point_on_its_scale(server, question, answer):
    server.answers = answering(interview={"say": answer})
    with Town(mind=_ollama(server)) as town:
        result = town.interview("maya", question)
    assert (result["answer"], result["supported"]) == (answer.strip(), True)
