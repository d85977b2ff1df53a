from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.town import HOUR, events

from simyard.town import Town, load_scenario, views
from simyard.town.rules.commands import CommandRefused
from simyard.town.rules.social.senses import EARSHOT
from simyard.town.scenario.files import scenario_from
from simyard.town.scenario.generate.growth import with_population
from simyard.town.state.rows import hash_of

SCENARIO = with_population(load_scenario(), 14)
RESIDENTS = st.sampled_from(["maya", "samir", "elena", "noah"])
REQUESTS = st.sampled_from(
    [
        *(
            "Bring a coffee to Elena then report back",
            "Organize a picnic",
            "Organize a lantern evening",
            "Meet Noah then use the bed",
        ),
        *(
            "Buy picnic supplies then bring picnic supplies to Maya",
            "Plant vegetables",
            "Invite Maya and me to the cafe in 5 minutes",
            "hello",
        ),
    ]
)
COMMANDS = st.one_of(
    st.fixed_dictionaries(
        {"type": st.sampled_from(["assign", "assign", "chat", "tell"]), "resident": RESIDENTS, "text": REQUESTS}
    ),
    st.fixed_dictionaries(
        {"type": st.sampled_from(["cancel", "pause_errand", "resume_errand", "accept"]), "errand": st.integers(0, 9)}
    ),
    st.fixed_dictionaries(
        {"type": st.sampled_from(["open", "close", "walk"]), "place": st.sampled_from(["cafe", "market", "home"])}
    ),
    st.fixed_dictionaries({"type": st.just("weather"), "weather": st.sampled_from(["rain", "clear"])}),
    st.fixed_dictionaries({"type": st.just("join"), "name": st.sampled_from(["Kim", "Maya"])}),
)


def _wealth(world):
    items = Counter(world.meta.used)
    for holding in (
        *(each.inventory for each in world.people.values()),
        *(each.stock for each in world.sites.values()),
    ):
        assert all(count > 0 for count in holding.values())
        items.update(holding)
    items.subtract(world.meta.made)
    return +items, sum(each.credits for each in (*world.people.values(), *world.sites.values()))


def _watch(town):
    """Checks, after every change, what must always hold."""
    world, wealth, tiles, seen = town.world, _wealth(town.world), {}, {}

    def check(happened, entry):
        assert _wealth(world) == wealth
        assert len({person.tile for person in world.people.values()}) == len(world.people)
        for person in world.people.values():
            before = tiles.get(person.id, person.tile)
            assert person.tile in (before, *world.grid.neighbours(before))
            tiles[person.id] = person.tile
        for event in happened.events:
            if event["kind"] == "speech":
                seen[event["fact"]] = event
            elif event["kind"] == "learned" and event["how"] == "heard":
                speech, source = seen[event["fact"]], world.people[event["source"]]
                assert event["actor"] in speech["heard_by"] and world.facts[event["fact"]].text in speech["text"]
                # Either may still take this tick's step afterwards.
                assert speech["actor"] == source.id and event["fact"] in source.knows
                assert world.grid.distance(source.tile, world.people[event["actor"]].tile) <= EARSHOT + 2

    town.on_saved = check


@settings(max_examples=40)
@given(st.integers(0, 99), st.lists(st.tuples(COMMANDS, st.sampled_from([0, 30, 240, 900])), min_size=4, max_size=10))
def test_whatever_players_do_goods_are_conserved_news_has_a_source_and_the_file_matches(seed, script):
    with Town(None, SCENARIO, seed=seed) as town:
        _watch(town)
        for command, seconds in script:
            if "errand" in command:
                keys = list(town.world.errands) or ["none"]
                command = command | {"errand": keys[command["errand"] % len(keys)]}
            before = town.state_hash()
            try:
                town.command(**command)
            except CommandRefused:
                assert town.state_hash() == before
            town.run(seconds)
        now, _, tables = town.store.state_at()
        assert hash_of(now, tables) == town.state_hash()
        learned = {(event["actor"], event["fact"]) for event in events(town, "learned")}
        for person in town.world.people.values():
            for key, knowledge in person.knows.items():
                (memory,) = town.store.memories_numbered(person.id, [knowledge["memory"]])
                assert (person.id, key) in learned and town.world.facts[key].text in memory.text


def test_news_spreads_from_mouth_to_mouth_and_residents_sleep_and_reflect():
    with Town(None, SCENARIO) as town:
        _watch(town)
        fact = town.command(type="tell", resident="Noah", text="The ferry is for sale.")["fact"]
        town.run(19 * HOUR)
        assert all(each.asleep for each in town.world.people.values() if not each.player)
        town.run(16 * HOUR)
        knowers = views.spread(town.world, fact)["knowers"]
        assert [each["through"] for each in knowers[:2]] == [[], ["visitor"]] and max(
            len(each["through"]) for each in knowers
        ) > 1
        reflection = next(each for each in views.memories(town, "noah", 10**9, 1000) if each["kind"] == "reflection")
        assert reflection["sources"] and all(
            each["resident"] == "noah" and each["kind"] != "reflection" for each in reflection["sources"]
        )


def test_someone_walled_off_learns_nothing():
    data = load_scenario().as_data()
    data["people"][1] |= {
        "routine": [{"at": "00:00", "place": "shop", "activity": "Dozing", "asleep": True}],
        "home": "shop",
    }
    with Town(None, scenario_from(data, "test")) as town:
        town.command(type="close", place="market")
        town.run(12 * HOUR)
        assert (
            town.world.people["samir"].knows == {} and sum(bool(each.knows) for each in town.world.people.values()) > 2
        )


@settings(max_examples=15)
@given(st.integers(0, 999))
def test_two_crowds_pass_through_one_long_doorway(seed):
    places = [{"id": side, "name": side, "x": x, "y": 2} for side, x in (("west", 2), ("east", 12))]
    people = [
        {
            "id": f"p{x}-{y}",
            "name": "P",
            "x": x,
            "y": y,
            "routine": [{"at": "00:00", "place": "east" if x < 7 else "west", "activity": "Idle", "asleep": True}],
        }
        for x in (0, 1, 3, 11, 13, 14)
        for y in range(5)
    ]
    terrain = [".....#####....."] * 2 + ["." * 15] + [".....#####....."] * 2
    with Town(None, scenario_from({"terrain": terrain, "places": places, "people": people}, "test"), seed=seed) as town:
        _watch(town)
        town.run(HOUR)
        assert all(
            (person.tile % 15 > 7) == (int(key[1:].split("-")[0]) < 7) for key, person in town.world.people.items()
        )


def test_walls_stop_sight_and_steps(town):
    grid = town.world.grid
    inside, outside, door, step = (grid.tile(*xy) for xy in ((4, 7), (4, 8), (5, 7), (5, 8)))
    assert not grid.sees(inside, outside) and outside not in grid.neighbours(inside) and step in grid.neighbours(door)
    assert grid.path(inside, outside) == [door, step, outside]
    with pytest.raises(CommandRefused, match="no way to"):
        town.command(type="walk", x=20, y=28)
    assert not town.world.people["visitor"].path
