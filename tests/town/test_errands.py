import pytest
from support.town import HOUR, assign, done, events, until

from simyard.errors import SimyardError
from simyard.town import Town, load_scenario

EXAMPLES = {
    "Bring a coffee to Elena.": ["deliver"],
    "Deliver a parcel to Noah.": ["deliver"],
    "Visit the park.": ["visit"],
    "Meet Maya.": ["meet"],
    "Wait for 2 minutes.": ["wait"],
    "Bring coffee to Elena then report back.": ["deliver", "report"],
    "Invite Noah and Elena to the park at 4pm.": ["invite"],
    "Use the bed.": ["use"],
    "Inspect the bookshelf.": ["inspect"],
    "Visit Fountain Square": ["visit"],
    "Visit the conservatory": ["visit"],
    "Walk to the boardwalk": ["visit"],
    "Organize a picnic": ["picnic"],
    "Organize a lantern evening": ["lanterns"],
    "Plant vegetables then water vegetables then harvest vegetables": ["plant", "water", "harvest"],
    "Buy picnic supplies": ["buy"],
}


@pytest.mark.parametrize("where", ["default", "smallworld"])
@pytest.mark.parametrize(("text", "kinds"), EXAMPLES.items())
def test_each_example_request_is_completed_with_evidence(request, where, text, kinds):
    file = (
        request.getfixturevalue("shared_data") / "town/smallworld/neighborhood.json" if where == "smallworld" else None
    )
    with Town(None, load_scenario(file)) as town:
        errand = done(town, "Samir", text)
    assert (errand["status"], [step["kind"] for step in errand["steps"]]) == ("completed", kinds)
    assert {each["step"] for each in errand["evidence"]} == set(range(len(kinds)))


def test_a_delivery_moves_one_real_item_at_arms_length(town):
    errand = done(town, "samir", "Bring a coffee to Elena")
    (handed,) = events(town, "delivered")
    assert (
        town.world.grid.distance(handed["tile"], handed["to_tile"]) == 1
        and handed["id"] == errand["evidence"][-1]["event"]
    )
    assert (town.world.people["elena"].inventory, town.world.sites["cafe"].stock) == ({"coffee": 1}, {"coffee": 29})
    assert events(town, "speech")[0]["heard_by"] == ["samir"]


def test_a_closed_cafe_blocks_until_it_opens(town):
    town.command(type="close", place="the cafe")
    key = assign(town, "Samir", "Bring a coffee to Elena")
    assert until(town, key, "blocked")["blocker"] == "The cafe is closed."
    town.run(600)
    assert not town.world.people["elena"].inventory and len(events(town, "errand_blocked")) == 1
    town.command(type="open", place="cafe")
    assert until(town, key)["status"] == "completed"


@pytest.mark.parametrize(
    ("text", "blocker"),
    [
        ("Harvest vegetables", "must be watered first"),
        ("Prepare picnic food", "needs vegetables"),
        ("Bring a lantern to Noah", "no shop has any"),
    ],
)
def test_what_stays_blocked_fails_in_the_end_with_its_cause(town, text, blocker):
    errand = done(town, "Maya", text)
    assert errand["status"] == "failed" and blocker in errand["blocker"] and not town.world.people["maya"].errand


def test_a_paused_errand_frees_the_resident_and_keeps_its_item(town):
    key = assign(town, "Samir", "Bring a coffee to Tove")
    town.run(HOUR, lambda: bool(town.world.people["samir"].inventory))
    with pytest.raises(SimyardError, match="is busy"):
        assign(town, "Samir", "Visit the park")
    town.command(type="pause_errand", errand=key)
    assert done(town, "Samir", "Visit the park")["status"] == "completed" and not town.world.people["tove"].inventory
    town.command(type="resume_errand", errand=key)
    assert until(town, key)["status"] == "completed" and town.world.sites["cafe"].stock == {"coffee": 29}


def test_chat_only_proposes_an_errand(town):
    town.command(type="chat", resident="Noah", text="Could you bring me a parcel?")
    town.run(900)
    (errand,) = town.world.errands.values()
    assert errand.status == "proposed" and not town.world.people["noah"].errand
    town.command(type="accept", errand=errand.id)
    assert until(town, errand.id)["status"] == "completed" and town.world.people["visitor"].inventory == {"parcel": 1}


def test_only_those_who_accept_and_come_attend(town):
    first = assign(town, "Maya", "Invite Noah to the market at 4pm")
    town.run(900)
    with pytest.raises(SimyardError, match="fixed time"):
        town.command(type="pause_errand", errand=first)
    second = assign(town, "Samir", "Invite Noah, Elena and Tove to the park at 4:15pm")
    town.run(7.5 * HOUR)
    assign(town, "Tove", "Wait for 2 hours")
    evidence = until(town, second)["evidence"][-1]
    assert (evidence["accepted"], evidence["declined"], sorted(evidence["attended"])) == (
        ["elena", "tove"],
        ["noah"],
        ["elena", "samir"],
    )
    assert 16.25 * HOUR <= evidence["time"] < 16.75 * HOUR


def test_a_thing_is_used_by_one_person_at_a_time(town):
    keys = [assign(town, name, "Wait 1 minute then use the piano") for name in ("Noah", "Maya", "Tove")]
    users = []
    town.run(HOUR, lambda: users.append([each.doing for each in town.world.people.values()].count("Using the piano")))
    assert max(users) == 1 and {town.errand(key)["status"] for key in keys} == {"completed"}


def test_the_picnic_survives_a_refusal_and_rain_and_costs_what_it_should(town):
    assign(town, "Maya", "Wait for 15 minutes")
    key = assign(town, "Samir", "Organize a picnic")
    town.command(type="weather", weather="rain")
    assert "Rain" in until(town, key, "blocked")["blocker"]
    town.run(HOUR)
    town.command(type="weather", weather="clear")
    errand, world = until(town, key), town.world
    kinds = [each["kind"] for each in errand["evidence"]]
    assert kinds[:2] == ["help_refused", "help_accepted"] and kinds[-1] == "served" and errand["status"] == "completed"
    assert (world.sites["market"].stock, world.people["noah"].credits) == ({"supplies": 11}, 22)
    assert world.sites["garden"].stock == {"seeds": 12 - world.meta.used["seeds"]}  # Elena plants some of her own
    assert events(town, "harvest")[0]["time"] - events(town, "water")[0]["time"] >= 180
    assert world.meta.used["picnic_food"] == len(errand["evidence"][-1]["served"]) == 4


def test_cancelling_a_picnic_cancels_the_helpers_errand(town):
    key = assign(town, "Samir", "Organize a picnic")
    town.run(HOUR, lambda: bool(town.world.errands[key].helper_errand))
    helping = town.errand(key)["helper_errand"]
    with pytest.raises(SimyardError, match="on its own"):
        town.command(type="pause_errand", errand=helping)
    town.command(type="cancel", errand=key)
    assert town.errand(helping)["status"] == "cancelled" and not any(each.errand for each in town.world.people.values())


def test_credits_and_seeds_run_out(town):
    for _ in range(2):
        errand = until(town, assign(town, "Noah", " then ".join(["buy picnic supplies"] * 6)), "blocked")
    assert "has 1 credit," in errand["blocker"] and town.world.people["noah"].inventory == {"supplies": 8}
    for _ in range(2):
        done(town, "Elena", " then ".join(["buy seeds"] * 6))
    assert "run out of seeds" in done(town, "Maya", "Plant vegetables")["blocker"]


def test_old_errands_leave_the_state_and_keep_their_evidence(town):
    keys = [done(town, "Elena", "Visit the park")["id"] for _ in range(55)]
    assert keys[0] not in town.world.errands and town.errand(keys[0])["evidence"]
