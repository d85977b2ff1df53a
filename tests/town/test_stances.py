"""A stance is stated, a model makes its own beliefs, and claims spread on a feed."""

import json

import pytest
from support.fitting_answers import answering
from support.town import HOUR, events

from simyard.town import Town, load_scenario, views
from simyard.town.minds.settings import MindSettings
from simyard.town.rules.commands import CommandRefused
from simyard.town.rules.social.beliefs import maker_of, stance_of
from simyard.town.state.scenario import Scenario

RATS = "There are rats in the cafe."
SECRET_ID = "fake_treatment"


def _larkmead(**changes):
    return Scenario.model_validate(load_scenario().as_data() | changes)


def _studied(server, scenario=None, **mind):
    model = {"backend": "ollama", "model": "m", "base_url": server.url}
    settings = {"model": model, "plans": False, "reflections": False, "rules_stand_in": False} | mind
    return Town(None, scenario or _larkmead(news=[]), mind=MindSettings.model_validate(settings))


def _stances(town, key):
    return [stance_of(person, key) for person in town.world.residents]


@pytest.mark.parametrize(
    ("fields", "cure"),
    [
        ({"fact": "rats", "text": "The health office has debunked the story about rats in the cafe."}, "add `stance`"),
        ({"text": "The rat story was made up."}, "rats, .* `fact`, and `stance`"),
        ({"fact": "mice", "stance": "denies", "text": "Inspectors found it spotless."}, "`claim_text`"),
    ],
)
@pytest.mark.parametrize("kind", ["announce", "tell"])
def test_an_unclear_stance_is_refused_with_the_key_to_add(town, kind, fields, cure):
    town.command(type="announce", fact="rats", resident="noah", text=RATS)
    before = town.state_hash()
    with pytest.raises(CommandRefused, match=cure):
        town.command(type=kind, resident="maya", **fields)
    assert town.state_hash() == before


def test_a_correction_spreads_no_rumour(town):
    town.command(type="announce", fact="rats", resident="noah", text=RATS)
    town.command(type="announce", fact="rats", stance="Denies", text="Inspectors found it spotless.")
    assert _stances(town, "rats").count("denies") >= len(town.world.residents) - 1


def test_news_of_another_bridge_is_another_claim(town):
    north = town.command(type="announce", text="The north bridge is shut.")["fact"]
    assert town.command(type="announce", text="The south bridge is open.")["fact"] != north
    assert set(_stances(town, north)) == {"believes"}


def test_a_denial_before_the_news_is_a_denial_of_that_claim(town):
    town.command(type="announce", fact="rats", stance="denies", claim_text=RATS, text="Inspectors found it spotless.")
    assert town.world.facts["rats"].text == RATS and set(_stances(town, "rats")) == {"denies"}
    assert town.command(type="announce", text=RATS)["fact"] == "rats"


def test_a_denial_sent_while_the_player_is_on_the_way_is_of_the_same_claim(town):
    news = town.command(type="tell", resident="noah", text="A circus is coming to town.")["fact"]
    assert town.command(type="tell", resident="maya", text="The news about the circus is false")["fact"] == news
    town.run(2 * HOUR, lambda: not town.world.people["visitor"].requests)
    assert town.world.facts[news].text == "A circus is coming to town."
    assert [said["stance"] for said in events(town, "speech") if said["actor"] == "visitor"] == ["believes", "denies"]


def test_those_who_know_of_a_gathering_or_hear_it_announced_are_invited():
    party = {"id": "party", "text": "Maya gives a party.", "known_by": ["maya", "noah"]}
    with Town(None, _larkmead(news=[party | {"gathering": {"place": "cafe", "at": "17:00"}}])) as town:
        (meeting,) = town.world.meetings.values()
        town.run(60)
        assert meeting.invited == [*meeting.accepted, *meeting.declined] == ["noah"]
        town.command(type="announce", fact="party", text=party["text"])
        others = sorted(person.id for person in town.world.residents if person.id != "maya")
        assert sorted([*meeting.accepted, *meeting.declined]) == others


def test_the_model_decides_belief_at_first_and_when_contradicted(server):
    with _studied(server) as town:
        server.answers = answering(belief={"claim_is": "false"})
        town.command(type="announce", fact="rats", text=RATS)
        assert set(_stances(town, "rats")) == {None}
        town.settle_thoughts()
        assert set(_stances(town, "rats")) == {"denies"}
        assert {maker_of(person, "rats") for person in town.world.residents} == {town.mind.label}
        server.answers = answering(belief={"claim_is": "doubtful"})
        town.command(type="announce", fact="rats", stance="confirms", text="A photograph shows them.")
        town.settle_thoughts()
        assert set(_stances(town, "rats")) == {"doubts"}


def test_with_no_usable_answer_a_belief_is_unmade_in_a_study_and_named_as_the_rules_in_a_game(server):
    server.answers = answering(belief={"claim_is": "perhaps"})
    for rules_stand_in, stance in ((False, None), (True, "believes")):
        with _studied(server, rules_stand_in=rules_stand_in) as town:
            town.command(type="announce", fact="rats", resident="noah", text=RATS)
            town.settle_thoughts()
            noah = town.world.people["noah"]
            assert stance_of(noah, "rats") == stance and views.news(town.world)[0]["heard_by"] == 1
            assert len(events(town, "unmade")) == (not rules_stand_in)
            assert maker_of(noah, "rats") == (stance and "rules (fallback: the model's answer was invalid)")


def test_news_that_the_model_never_passes_on_stays_where_it_is_past_the_hourly_limit(server):
    server.answers = answering(belief={"claim_is": "true"}, telling={"fact": "none"}, post={"fact": "none"})
    with _studied(server, _larkmead(news=[], feed={"every_minutes": 10}), requests_per_hour=2) as town:
        for name in ("noah", "maya"):
            town.command(type="announce", fact="rats", resident=name, text=RATS)
        town.run(3 * HOUR)
        assert {person.id for person in town.world.people.values() if "rats" in person.knows} == {"noah", "maya"}
        assert {"telling", "post"} <= {event["how"] for event in events(town, "unmade")}


def test_a_belief_past_the_limit_waits_for_the_model_and_no_prompt_has_the_claims_id(server):
    server.answers = answering(belief={"claim_is": "true"})
    with _studied(server, _larkmead(news=[], feed={"every_minutes": 10}), requests_per_hour=9, plans=True) as town:
        town.command(type="announce", fact=SECRET_ID, resident="noah", text="A band plays in the cafe.")
        for person in town.world.residents:
            person.thought_times = [] if person.id == "noah" else [town.world.now] * 9
        town.run(HOUR, lambda: any(person.waiting for person in town.world.residents))
        waiter = next(person for person in town.world.residents if person.waiting)
        assert SECRET_ID in waiter.knows and stance_of(waiter, SECRET_ID) is None
        town.run(2 * HOUR, lambda: not waiter.waiting)
        assert maker_of(waiter, SECRET_ID) == town.mind.label
    sent = json.dumps([request.body for request in server.received])
    assert "A band plays" in sent and SECRET_ID not in sent


def test_a_feed_carries_a_claim_and_its_stance_and_is_off_by_default():
    def lived(**changes):
        with Town(None, _larkmead(news=[], **changes)) as town:
            town.command(type="announce", resident="noah", fact="rats", stance="denies", claim_text=RATS, text="No.")
            town.run(2 * HOUR)
            readers = [person for person in town.world.residents if person.knows.get("rats", {}).get("how") == "read"]
            return {stance_of(person, "rats") for person in readers}, len(events(town, "posted")), town.state_hash()

    stances, posts, ending = lived(feed={"every_minutes": 10})
    assert stances == {"denies"} and posts
    assert lived(feed={"every_minutes": 10})[2] == ending
    assert lived()[:2] == (set(), 0)
