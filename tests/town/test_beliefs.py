import pytest
from support.fitting_answers import answering
from support.town import HOUR, events

from simyard.people import claims
from simyard.town import MindConfig, Town, load_scenario, views
from simyard.town.play.speaking import say_in_person
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.scenario.generate.growth import with_population


@pytest.mark.parametrize(
    ("words", "stance"),
    [
        ("Somebody spotted an otter down by the pier!", "believes"),
        ("You won't believe it, there is an otter under the boardwalk.", "believes"),
        ("That otter story is a lie.", "denies"),
        ("There is no otter under the pier.", "denies"),
        ("I doubt that there was an otter at the pier.", "doubts"),
        ("Is there an otter under the pier?", None),
        ("The pier needs a coat of paint.", None),
    ],
)
def test_words_assert_doubt_or_deny_a_claim(town, words, stance):
    found = claims.stated_in(town.world.setting.vocabulary, words, town.world.facts.values())
    assert (found and found.stance) == stance


def _after_tove_says(server, **line):
    server.answers = answering(talk=line)
    with Town(mind=MindConfig(provider="ollama", model="m", base_url=server.url, plans=False)) as town:
        town.command(type="assign", resident="Tove", text="Meet Elena")
        town.run(HOUR, lambda: "otter" in town.world.people["elena"].knows)
        return stance_of(town.world.people["elena"], "otter"), views.news(town.world)[0], events(town, "speech")


def test_a_tagged_denial_passes_on_the_denial_and_gets_nothing_appended(server):
    stance, counts, speech = _after_tove_says(server, say="That otter story is a lie.")
    assert stance == "denies" and counts["known_by"] == 0 and counts["denied_by"] == counts["heard_by"] >= 2
    assert not any("under the pier" in each["text"] for each in speech)


def test_a_paraphrase_with_no_tag_counts(server):
    stance, counts, _ = _after_tove_says(server, say="They say an otter lives beneath the pier.", fact="none")
    assert stance == "believes" and counts["known_by"] >= 2


def test_a_players_denial_is_about_the_same_claim_and_is_passed_on(town):
    assert say_in_person(town, "visitor", "tell", "noah", "There is no otter under the pier.") == "otter"
    assert stance_of(town.world.people["noah"], "otter") == "denies"
    town.run(30 * HOUR)
    assert any(each["actor"] == "noah" and each.get("stance") == "denies" for each in events(town, "speech"))


def test_a_sceptic_has_heard_and_does_not_believe():
    scenario = load_scenario()
    people = tuple(each.model_copy(update={"scepticism": float(each.id == "elena")}) for each in scenario.people)
    with Town(None, scenario.model_copy(update={"people": people})) as town:
        fact = town.command(type="announce", text="The bridge is shut.")["fact"]
        spread = views.spread(town.world, fact)
    assert [each["id"] for each in spread["sceptics"]] == ["elena"] and len(spread["knowers"]) == 5


def test_in_a_day_residents_buy_cook_and_keep_and_break_promises():
    with Town(None, with_population(load_scenario(), 25)) as town:
        liking, falls = {key: dict(each.relationships) for key, each in town.world.people.items()}, []
        town.run(24 * HOUR)
        assert all(events(town, kind) for kind in ("bought", "made", "promise_kept", "promise_broken"))
        for key, before in liking.items():
            falls += [other for other, level in before.items() if town.world.people[key].relationships[other] < level]
        assert falls and set(falls) <= {each["actor"] for each in events(town, "promise_broken")}


@pytest.mark.parametrize(
    "change", [{"type": "price", "item": "coffee", "price": 9}, {"type": "announce", "text": "The cafe has rats."}]
)
def test_prices_and_news_change_what_residents_buy(change):
    def cups(*commands):
        with Town(None, with_population(load_scenario(), 12)) as town:
            for command in commands:
                town.command(**command)
            town.run(12 * HOUR)
            return sum(each["item"] == "coffee" for each in events(town, "bought"))

    assert cups(change) < cups() / 2
