import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.mangling import mangled

from simyard.town import load_scenario
from simyard.town.rules.errands.request_parser import RequestParser
from simyard.town.rules.errands.step_checker import StepChecker

SCENARIO = load_scenario()
PARSER = RequestParser(
    SCENARIO, {person.id: person.name for person in SCENARIO.people} | {"a": "Ada Ashby", "b": "Ada Oakley"}
)
COFFEE = {"kind": "deliver", "item": "coffee", "person": "elena"}
CLEAR = {
    "  PLEASE bring Elena a cup of coffee!": [COFFEE],
    "Samir, could you take a coffee to Elena, then come back?": [COFFEE, {"kind": "report"}],
    "Ｖisit the café.": [{"kind": "visit", "place": "cafe"}],
    "go to Odds and Ends and wait half an hour": [{"kind": "visit", "place": "shop"}, {"kind": "wait", "minutes": 30}],
    "give Ada Oakley a package": [{"kind": "deliver", "item": "parcel", "person": "b"}],
    "wait ten minutes. Go home.": [{"kind": "wait", "minutes": 10}, {"kind": "go_home"}],
    "invite Noah, me and Tove to the pier at 12 a.m. tomorrow": [
        {
            "kind": "invite",
            "place": "waterfront",
            "guests": ("noah", "visitor", "tove"),
            "at": "00:00",
            "tomorrow": True,
        }
    ],
    "invite Maya to the plaza in 20 minutes and report back": [
        {"kind": "invite", "place": "plaza", "guests": ("maya",), "minutes": 20},
        {"kind": "report"},
    ],
}


def _parse(text):
    steps = PARSER.parse(text, "samir", "visitor")
    return steps and [step.model_dump(exclude_defaults=True) for step in steps]


@pytest.mark.parametrize(("text", "steps"), CLEAR.items())
def test_clear_requests_are_read(text, steps):
    assert _parse(text) == steps


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Don’t bring coffee to Elena",
            "Never visit the park",
            "Visit the park, not the cafe",
            "do not wait 2 minutes",
        ),
        *(
            "Bring coffee to Zed",
            "Bring tea to Elena",
            "Bring coffee to Elen",
            "Meet Ada",
            "Meet Samir",
            "Visit the moon",
        ),
        *(
            "Bring coffee to Elena if she is tired",
            "Bring two coffees to Elena",
            "Visit the park then dance",
            "I will visit the park",
        ),
        *("Invite Noah to the park at 4", "Invite Noah to the park at 13pm", "Invite Noah and Zed to the park at 4pm"),
        *(
            "Wait for 0 minutes",
            "Wait for -2 minutes",
            "Wait for 2.5 minutes",
            "Wait for minutes",
            "Wait 9999 hours",
            "",
            "and",
            "?",
        ),
        " then ".join(["visit the park"] * 7),
    ],
)
def test_anything_else_is_left_unread(text):
    assert _parse(text) is None


@given(
    st.sampled_from(list(CLEAR)), st.sampled_from(["not", "never", "don't", "zorblax", "unless"]), st.integers(0, 12)
)
def test_one_negation_or_unknown_word_anywhere_leaves_a_request_unread(text, word, at):
    words = text.split()
    assert _parse(" ".join([*words[:at], word, *words[at:]])) is None


@given(st.lists(st.sampled_from(" ".join(CLEAR).split()) | st.text(max_size=4), max_size=12))
def test_any_text_gives_at_most_six_steps_about_known_people(words):
    steps = _parse(" ".join(words)) or []
    assert len(steps) <= 6 and {step.get("person", "a") for step in steps} <= {
        "a",
        "b",
        "maya",
        "elena",
        "noah",
        "tove",
        "visitor",
    }


@given(st.sampled_from(list(CLEAR)).flatmap(mangled))
def test_a_request_that_is_mangled_is_unread_or_possible(text):
    known = StepChecker.of(SCENARIO, {"a", "b", *(person.id for person in SCENARIO.people)})
    assert not any(map(known.fault_in, PARSER.parse(text, "samir", "visitor") or ()))
