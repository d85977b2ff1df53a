import json
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.fitting_answers import answering
from support.town import HOUR, done, events

from simyard.errors import SimyardError
from simyard.town import Action, MindConfig, Town, load_scenario
from simyard.town.play.live import LiveTown
from simyard.town.scenario.files import scenario_from

SHOPKEEPER = f"{Path(__file__).parents[2] / 'examples/town/shopkeeper.py'}:SetPrice"
VOTE = {
    "id": "vote",
    "phrases": ["cast a vote"],
    "doing": "Voting",
    "place": "plaza",
    "conditions": ["not me.voted"],
    "effects": {"me.voted": True, "town.votes": "town.votes + 1"},
    "evidence": "{name} voted.",
}


def _with_vote(**changes):
    state = {"town": {"votes": 0}, "me": {"voted": False}}
    return scenario_from(load_scenario().as_data() | {"state": state, "actions": [VOTE | changes]}, "ballot")


def test_everyone_votes_once_at_the_place():
    with Town(None, _with_vote()) as town:
        town.run(8 * HOUR)
        votes = events(town, "acted")
        assert town.world.meta.state == {"votes": 5} and len({each["actor"] for each in votes}) == len(votes) == 5
        assert all(town.world.grid.distance(each["tile"], town.setting.anchor("plaza")) <= 2 for each in votes)


def test_an_action_can_be_an_errand_with_evidence():
    with Town(None, _with_vote(appeal=-1)) as town:
        errand = done(town, "Maya", "Cast a vote")
        assert errand["status"] == "completed" and errand["evidence"][-1]["text"] == "Maya voted."
        assert town.world.meta.state == {"votes": 1}


def test_a_model_chooses_among_the_open_actions(server):
    server.answers = answering()  # always the last option, which is the vote while that is open
    with Town(None, _with_vote(appeal=-1), mind=MindConfig(provider="ollama", model="m", base_url=server.url)) as town:
        town.run(4 * HOUR)
        assert {each["by"] for each in events(town, "chose") if each["action"] == "vote"} == {"ollama:m"}
        assert 0 < town.world.meta.state["votes"] <= 5


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"conditions": ["me.votd"]}, "did you mean voted"),
        ({"conditions": ["open('x')"]}, "open means nothing here"),
        ({"conditions": ["me.__class__"]}, "an expression has only"),
        ({"conditions": ["9 ** 9 ** 9"]}, "an expression has only"),
        ({"effects": {"me.credits": "5"}}, "not under `state`"),
        ({"place": "plazza"}, "did you mean plaza"),
    ],
)
def test_a_bad_action_is_refused_by_name(changes, message):
    with pytest.raises(SimyardError, match=message):
        _with_vote(**changes)


def test_an_action_that_fails_ends_the_run_with_its_cause_and_the_record_replays():
    Path("ballot.json").write_text(json.dumps(_with_vote(appeal="1 / town.votes").as_data()))
    result = json.loads(simyard("town", "run", "--scenario", "ballot.json", "--hours", 2, "--json", expect=2).stdout)
    assert result["status"] == "error" and result["ran_seconds"] < 2 * HOUR
    assert "the action vote failed" in result["message"] and "division by zero" in result["message"]
    assert simyard_json("verify", result["run_dir"])["ok"]


def test_a_served_town_goes_on_and_tells_of_a_failing_action_once():
    told = []
    with Town(None, _with_vote(appeal="1 / town.votes")) as town:
        LiveTown(town, told.append)
        while len(events(town, "action_error")) < 2:
            town.tick()
    assert len(told) == 1 and "division by zero" in told[0]


def test_a_plug_in_sets_a_price_and_its_run_replays_without_it():
    result = simyard_json("town", "run", "--hours", 12, "--residents", 12, "--plugin", SHOPKEEPER)
    with Town(result["database"], read_only=True) as town:
        assert town.world.meta.state["price_changes"] == len(events(town, "price")) >= 2
    assert simyard_json("verify", result["run_dir"])["ok"]
    assert "not a subclass" in simyard("town", "run", "--plugin", "json:loads", expect=2).stderr


def test_a_plug_in_that_crashes_changes_nothing():
    class Broken(Action):
        id, doing = "broken", "Fumbling"

        def perform(self, me, town):
            town.set_price("cafe", "coffee", 9)
            raise KeyError("ledger")

    with Town(plugins=[Broken]) as town:
        with pytest.raises(SimyardError, match=r"the action broken failed.*KeyError"):
            town.run(2 * HOUR)
        assert not events(town, "price")
