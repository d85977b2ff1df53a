"""Conversations with a player: their transcript, what a model is shown, and what its replies may say and do."""

import pytest
from support.command_line import simyard_json
from support.fake_model_server import Answer
from support.town import HOUR, done, events, until

from simyard.town import MindSettings, Town, views
from simyard.town.play.speaking import chat, say_in_person
from simyard.town.rules.social.beliefs import stance_of


def _say(town, resident, *lines):
    return [chat(town, resident, line)["reply"] for line in lines][-1]


def _modelled(server, kind="remark", say="Hello there.", order="other", **settings):
    """A town whose stand-in model takes each line to be of one kind, and always says the same."""

    def answer(body):
        task = body["messages"][0]["content"]
        return Answer(kind if "in one word" in task else order if "orders something. Say which" in task else say)

    server.answers = [answer]
    model = {"backend": "ollama", "model": "m", "base_url": server.url}
    return Town(mind=MindSettings(model=model, plans=False, **settings))


def _speech_prompts(server):
    prompts = (request.body["messages"][-1]["content"] for request in server.received)
    return [prompt for prompt in prompts if prompt.startswith("You are")]


def test_say_goes_on_with_the_conversation_in_its_database():
    simyard_json("town", "say", "maya", "Do you know Samir?", "--database", "t.db")
    assert "Bell Cottage" in simyard_json("town", "say", "maya", "Where does he live?", "--database", "t.db")["reply"]


def test_a_conversation_ends_after_a_long_silence(town):
    _say(town, "maya", "Do you know Samir?")
    town.run(4 * HOUR)
    assert '"he"' in _say(town, "maya", "Where does he live?")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("wat time is it", "It is 08:"),
        ("My dog died", 'not sure what to say about "dog"'),
        ("Where does Samir's sister live?", '"sister" is where you lose me'),
        ("Who is Kim?", "Kim is a visitor"),
    ],
)
def test_offline_answers_or_names_the_word_that_stopped_it(town, line, expected):
    town.command(type="join", name="Kim")
    assert expected in _say(town, "maya", line)


@pytest.mark.parametrize("resident", ["maya", "samir", "tove"])
def test_offline_has_an_answer_to_whatever_it_suggests(town, resident):
    said = []
    while len(said) < 12 and (suggestions := views.conversation(town, "Alex", resident, 2**62, 1)["suggestions"]):
        said.append(_say(town, resident, suggestions[0]))
    assert len(said) > 5 and not [reply for reply in said if "lose me" in reply or "not sure" in reply]


@pytest.mark.parametrize(
    ("between", "answer", "bought"),
    [((), "Yes please", True), ((), "No thanks", False), (("Where do you live?",), "Yes", False)],
)
def test_a_sale_happens_only_on_a_yes_to_its_price(town, between, answer, bought):
    assert "2 credits" in _say(town, "samir", "How much are the candles?")
    _say(town, "samir", *between, answer)
    player = town.world.people["visitor"]
    assert (player.inventory, player.credits) == (({"candles": 1}, 23) if bought else ({}, 25))


def test_a_sale_is_off_if_its_price_has_changed(town):
    _say(town, "samir", "How much are the candles?")
    town.command(type="price", item="candles", price=20)
    assert "has changed" in _say(town, "samir", "Yes please") and town.world.people["visitor"].credits == 25


def test_yes_please_starts_the_errand_that_was_offered(town):
    _say(town, "noah", "Could you bring me a parcel?", "Yes please")
    assert until(town, *town.world.errands)["status"] == "completed"


def test_a_model_gets_the_transcript_what_bears_on_the_line_and_a_prefix_that_holds(server):
    with _modelled(server) as town:
        _say(town, "maya", "Do you know Samir?", "and whereabouts might his humble home be", "Lovely.")
    _, second, third = _speech_prompts(server)
    assert "Alex: Do you know Samir?\nMaya: Hello there.\n" in second and "Samir lives at Bell Cottage" in second
    assert "Alex only a little" in second and "Bell Cottage" not in third
    assert third.startswith(second[: second.index("(Maya knows")])


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Maya: I am fine. My brother Gustav is too.", "I am fine."),
        ("I am fine. Here you go, on the house.", "I am fine."),
        ("I did not win it, but my yacht came second.", "I did not win it."),
        ("Coffee is 9 credits.", None),
        ('{"say": "Hello"}', None),
    ],
)
def test_what_a_model_invents_or_promises_is_not_spoken(server, written, spoken):
    with _modelled(server, say=written) as town:
        said = chat(town, "maya", "Did you win the regatta?")
    assert (said["reply"], said["stand_in"]) == (spoken or "I do not know about that, I am afraid.", not spoken)


def test_one_items_price_is_not_taken_for_anothers(server):
    with _modelled(server, say="Candles are free.") as town:
        assert "candles for 2 credits" in _say(town, "samir", "What do you sell?")


def test_the_check_can_be_turned_off_for_another_language(server):
    with _modelled(server, say="Guten Morgen, mein Freund.", check_replies=False) as town:
        assert _say(town, "maya", "Hallo") == "Guten Morgen, mein Freund."


def test_an_order_that_the_model_hears_is_offered_and_then_sold(server):
    with _modelled(server, kind="purchase", order="Candles") as town:
        assert "2 credits" in _say(town, "samir", "candles would be grand")
        assert not town.world.people["visitor"].inventory
        _say(town, "samir", "hand them over")
        assert town.world.people["visitor"].inventory == {"candles": 1} and events(town, "sold")


@pytest.mark.parametrize("kind", ["purchase", "yes"])
def test_a_question_closes_no_sale_whatever_the_model_takes_it_for(server, kind):
    with _modelled(server, kind="purchase") as town:
        _say(town, "samir", "candles would be grand")
        server.answers = [lambda body: Answer(kind)]
        _say(town, "samir", "What would the candles set me back?")
        assert not town.world.people["visitor"].inventory and not events(town, "sold")


def test_an_order_for_something_else_is_not_taken_for_the_item_last_spoken_of(server):
    with _modelled(server, kind="purchase", order="other") as town:
        _say(town, "samir", "candles would be grand")
        assert "cannot sell you that" in _say(town, "samir", "and an umbrella")
        assert not town.world.people["visitor"].inventory


def test_a_resident_who_does_not_sell_what_is_ordered_offers_to_fetch_it(server):
    with _modelled(server, kind="purchase") as town:
        assert "Shall I fetch it" in _say(town, "tove", "a coffee would be grand")
        assert [errand.status for errand in town.world.errands.values()] == ["proposed"]


def test_news_passes_to_a_player_when_the_model_chooses_it(server):
    with _modelled(server, kind="news_1") as town:
        assert "An otter has been seen under the pier." in _say(town, "tove", "seen any wildlife")
        assert "otter" in town.world.people["visitor"].knows


def test_typed_talk_neither_plants_nor_denies_a_rumour(town):
    _say(town, "tove", "That otter story is a lie.", "The bridge is shut.")
    assert list(town.world.facts) == ["otter"] and stance_of(town.world.people["tove"], "otter") == "believes"


def test_the_reply_to_news_gives_the_residents_stance(town):
    say_in_person(town, "visitor", "tell", "maya", "The bridge is shut.")
    assert 'this is so: "The bridge is shut."' in town.store.events(player="visitor")[-1]["text"]


def test_every_line_with_one_resident_can_be_paged_through(town):
    for number in range(4):
        _say(town, "maya", f"Line {number}")
        _say(town, "samir", "Hello")
    newest = views.conversation(town, "Alex", "Maya", 2**62, 6)
    oldest = views.conversation(town, "Alex", "Maya", newest["lines"][0]["id"], 6)
    own = [line["text"] for line in oldest["lines"] + newest["lines"] if line["actor"] == "visitor"]
    assert (own, newest["has_earlier"], oldest["has_earlier"]) == ([f"Line {n}" for n in range(4)], True, False)


def test_a_question_in_chinese_is_answered_from_memory(town):
    _say(town, "maya", "我把备用钥匙放在红色花盆下面。", "我小时候住在海边。")
    assert "红色花盆" in _say(town, "maya", "备用钥匙放在哪里？")


def test_rules_that_speak_for_a_refused_line_keep_to_the_models_choice_to_tell_nothing(server):
    server.answers = [lambda body: Answer('{"fact": "none"}' if "format" in body else "Gustav says hello.")]
    model = {"backend": "ollama", "model": "m", "base_url": server.url}
    with Town(mind=MindSettings(model=model, plans=False, requests_per_hour=20)) as town:
        assert done(town, "Tove", "Meet Samir")["status"] == "completed"
        assert "otter" not in town.world.people["samir"].knows
