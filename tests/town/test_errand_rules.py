"""What the world checks before it calls a step done."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.town import HOUR, done, events, until

from simyard.errors import SimyardError
from simyard.town import Town, load_scenario
from simyard.town.play import asking
from simyard.town.rules.errands.kinds import ERRAND_KINDS
from simyard.town.rules.errands.kinds.follow import NEAR
from simyard.town.rules.errands.wording import step_forms
from simyard.town.scenario.files import scenario_from

SCENARIO = load_scenario()
HOMES = {person.id: person.home for person in SCENARIO.residents}


def _give(town, resident, *steps):
    return town.command(type="assign", resident=resident, steps=list(steps))["errand"]


def _told_to_player(town):
    return [event["text"] for event in events(town, "speech") if event["to"] == "visitor"]


@pytest.mark.parametrize(
    ("resident", "text"), [("samir", "Go home"), ("tove", "Head to your home"), ("maya", "Go home")]
)
def test_home_is_the_residents_own(town, resident, text):
    assert done(town, resident, text)["status"] == "completed"
    assert town.world.grid.is_in(town.setting.places[HOMES[resident]], town.world.people[resident].tile)


def test_whoever_has_no_home_cannot_be_sent_there():
    data = SCENARIO.as_data()
    del data["people"][1]["home"]
    with Town(None, scenario_from(data, "town.yaml")) as town:
        assert "Samir has no home" in done(town, "Samir", "Go home")["blocker"]


def test_a_towns_own_action_keeps_a_name_that_a_built_in_step_has_too():
    action = {"id": "follow", "phrases": ["follow the news"], "doing": "Reading", "evidence": "The paper was read."}
    with Town(None, scenario_from(SCENARIO.as_data() | {"actions": [action]}, "town.yaml")) as town:
        assert done(town, "Samir", "Follow the news")["evidence"][0]["text"] == "The paper was read."


def test_a_message_reaches_the_memory_of_its_hearer_alone(town):
    until(town, _give(town, "Samir", {"kind": "message", "person": "Tove", "text": "The key is under the mat."}))
    knowers = {key for key in HOMES if any("under the mat" in m.text for m in town.store.memories(key, limit=100))}
    assert knowers == {"samir", "tove"}


@pytest.mark.parametrize(("asked", "knows"), [("tove", True), ("elena", False)])
def test_the_answer_that_comes_back_is_what_that_person_knows(town, asked, knows):
    errand = until(town, _give(town, "Samir", {"kind": "ask", "person": asked, "text": "Any news?"}))
    assert [proof["kind"] for proof in errand["evidence"]] == ["answered", "reported"]
    (reply,) = (event["text"] for event in events(town, "speech") if (event["actor"], event["to"]) == (asked, "samir"))
    assert reply in _told_to_player(town)[-1] and ("otter" in reply) == knows


def test_a_look_around_reports_who_is_there_and_a_closure(town):
    town.command(type="close", place="cafe")
    until(town, _give(town, "Samir", {"kind": "look_around", "place": "cafe"}))
    assert "The Copper Kettle. It was closed." in _told_to_player(town)[-1]
    until(town, _give(town, "Samir", {"kind": "look_around", "place": "waterfront"}))
    assert "Who was there: Tove" in _told_to_player(town)[-1]


def test_a_follower_keeps_up_with_a_player_who_walks(town):
    key = _give(town, "Noah", {"kind": "follow", "person": "me", "minutes": 10})
    until(town, key, "running")
    for place in ("conservatory", "studio"):
        town.command(type="walk", place=place)
        town.run(240)
        assert town.world.grid.sees(town.world.people["noah"].tile, town.world.people["visitor"].tile, NEAR)
    assert until(town, key)["status"] == "completed"


@pytest.mark.parametrize("comes", [True, False])
def test_a_meeting_with_the_player_needs_the_player_there(town, comes):
    key = _give(town, "Tove", {"kind": "meet_at", "person": "me", "place": "cafe", "when": "08:40"})
    until(town, key, "running")
    town.command(type="walk", place="cafe" if comes else "park")
    errand = until(town, key)
    assert (errand["status"], errand["blocker"]) == (
        ("completed", "") if comes else ("failed", "Alex did not come to The Copper Kettle.")
    )
    assert errand["ended"] >= 8 * HOUR + 40 * 60


def test_a_projects_gathering_is_held_where_and_when_it_was_asked_for(town):
    until(town, _give(town, "Maya", {"kind": "picnic", "place": "park", "when": "09:00"}))
    (served,) = events(town, "served")
    assert "Village Green" in served["text"] and 9 * HOUR <= served["time"] < 9.5 * HOUR


# For each sort of blank, what the builder can put in it.
PEOPLE = st.sampled_from(["me", *HOMES])
BLANKS = {
    "person": PEOPLE,
    "guests": st.lists(st.sampled_from(list(HOMES)), min_size=1, max_size=2),
    "place": st.sampled_from([place.id for place in SCENARIO.places]),
    "item": st.sampled_from(["coffee", "parcel", "candles", "seeds"]),
    "thing": st.sampled_from(["easel", "bench", "piano"]),
    "minutes": st.integers(1, 3),
    "when": st.sampled_from(["in 15 minutes", "in 20 minutes"]),
    "text": st.text(min_size=1, max_size=12).filter(lambda text: text.isprintable() and text.strip()),
}


@pytest.mark.parametrize(
    "form", [form for form in step_forms(SCENARIO) if form["kind"] in ERRAND_KINDS], ids=lambda form: form["kind"]
)
@settings(max_examples=3)
@given(st.data(), st.sampled_from(list(HOMES)), st.integers(0, 99))
def test_any_step_that_can_be_built_is_refused_at_once_or_done_in_person(form, data, resident, seed):
    step = {slot["field"]: data.draw(BLANKS[slot["field"]]) for slot in form["slots"]} | {"kind": form["kind"]}
    with Town(None, SCENARIO, seed=seed) as town:
        world = town.world
        if resident in (step.get("person"), *step.get("guests", ())) or (step["kind"], step.get("person")) == (
            "ask",
            "me",
        ):
            with pytest.raises(SimyardError):
                asking.ask(town, resident, None, [step])
            return
        report = asking.ask(town, resident, None, [step])
        assert report["status"] == "completed" and not world.people[resident].errand
        log = {event["id"]: event for event in town.store.events(limit=10**6)}
        proofs = report["steps"][0]["evidence"]
        assert proofs
        for proof in proofs:
            tile = log[proof["event"]]["tile"]
            assert "to_tile" not in proof or world.grid.sees(
                tile, proof["to_tile"], NEAR if step["kind"] == "follow" else 1
            )
            assert "place" not in proof or world.grid.is_in(town.setting.places[proof["place"]], tile)
