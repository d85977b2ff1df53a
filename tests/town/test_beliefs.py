import pytest
from support.town import HOUR, events

from simyard.town import Town, load_scenario, views
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.scenario.generate.growth import with_population


def test_a_players_denial_is_about_the_same_claim_and_is_passed_on(town):
    town.command(type="tell", resident="noah", fact="otter", stance="denies", text="That otter story is a lie.")
    town.run(HOUR, lambda: not town.world.people["visitor"].requests)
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
    "change",
    [
        {"type": "price", "item": "coffee", "price": 9},
        {"type": "announce", "text": "The cafe has rats.", "avoid": "cafe"},
    ],
)
def test_prices_and_news_change_what_residents_buy(change):
    def cups(*commands):
        with Town(None, with_population(load_scenario(), 12)) as town:
            for command in commands:
                town.command(**command)
            town.run(12 * HOUR)
            return sum(each["item"] == "coffee" for each in events(town, "bought"))

    assert cups(change) < cups() / 2
