import unicodedata

import pytest
from support.town import done

from simyard.errors import SimyardError
from simyard.people.ranking import terms
from simyard.town import Town, load_scenario
from simyard.town.minds.errand_reading import ErrandReading
from simyard.town.scenario.files import scenario_from
from simyard.town.state.rows import Errand

NFC, NFD = (unicodedata.normalize(form, "Zoë") for form in ("NFC", "NFD"))


def _larkmead(change):
    data = load_scenario().as_data()
    change(data)
    return scenario_from(data, "scenario")


def test_both_forms_of_a_name_are_one_player_and_zoe_is_another(town):
    keys = [town.command(type="join", name=name)["player"] for name in (NFC, NFD, NFD.upper(), "Zoe")]
    assert keys[0] == keys[1] == keys[2] != keys[3]
    assert [town.commands.person(name, player=True).id for name in (NFD, "Zoe")] == [keys[0], keys[3]]
    assert town.command("once", type="join", name=NFD) == town.command("once", type="join", name=NFD)


def test_a_town_that_both_forms_have_joined_keeps_both():
    with Town("t.db") as town:
        keys = [town.apply({"command": {"type": "join", "name": name}})["player"] for name in (NFC, NFD)]
    with Town("t.db") as town:
        assert [town.command(type="join", name=name)["player"] for name in (NFC, NFD)] == keys and len(set(keys)) == 2


@pytest.mark.parametrize("typed", [NFC, NFD])
def test_a_resident_is_known_by_either_form(typed):
    with Town(None, _larkmead(lambda data: data["people"][0].update(name=NFC))) as town:
        with pytest.raises(SimyardError, match="a resident is already called"):
            town.command(type="join", name=typed)
        errand = Errand("errand-0", "samir", "visitor", f"Could you cheer {typed} up?")
        assert ErrandReading(town.world, errand).values["people"] == "zoe"
    assert terms(typed) == terms(NFC)


def test_a_project_finds_a_thing_by_either_form():
    def change(data):
        next(thing for thing in data["things"] if thing.get("name"))["name"] = NFC
        stages = [{"kind": "inspect", "thing": NFD}]
        data["projects"].append({"id": "look", "name": "look", "phrases": ["have a look"], "stages": stages})

    with Town(None, _larkmead(change)) as town:
        assert done(town, "Samir", "Have a look")["status"] == "completed"
