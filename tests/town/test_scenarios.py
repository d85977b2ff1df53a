import json
import runpy
import shutil
import sys
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.town import HOUR, done

from simyard.errors import SimyardError
from simyard.town import Town, load_scenario
from simyard.town.scenario.files import save_scenario, scenario_from
from simyard.town.scenario.generate.growth import with_population
from simyard.town.scenario.smallville import imported

EXAMPLES = Path(__file__).parents[2] / "examples" / "town"


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("people", 0, "x"), 99, r"people\.0 \(maya\): \(99, 4\) reaches past the 32x32 map"),
        (("people", 0, "y"), 2, r"people\.0 \(maya\): \(5, 2\) is not walkable"),
        (("people", 1, "id"), "maya", "people: the id maya is used twice"),
        (("people", 0, "routine", 0, "place"), "caffe", r"people\.0 \(maya\)\.routine: caffe .* did you mean cafe"),
        (("people", 0, "routine", 0, "at"), "25:00", r"people\.0\.routine\.0\.at"),
        (("people", 0, "boi"), "x", "did you mean bio"),
        (("terrain", 3), "....", r"terrain\.3: has 4 tiles"),
        (("terrain", 0), "?" * 32, r"terrain\.0: '\?' is not a tile"),
        (("terrain", 21), "~" * 32, r"places\.6 \(conservatory\): .* no path to park"),
        (("rooms", 0, "doors"), [[0, 0]], r"rooms\.0 \(cafe\)\.doors"),
        (("recipes", 3, "inputs"), {"veg": 1}, r"recipes\.3 \(prepare\)\.inputs: veg is not among the items"),
        (("projects", 0, "stages", 1, "kind"), "plnat", r"stages\.1: there is no kind 'plnat'; did you mean plant"),
        (("projects", 0, "stages", 6), {"kind": "visit", "place": "park"}, r"stages\.7: serve must come after invite"),
        (("shops", 0, "stock", "coffee"), -1, r"shops\.0\.stock\.coffee"),
        (("version",), 2, "newer than this Simyard"),
    ],
)
def test_a_bad_scenario_names_the_field_and_the_cause(path, value, message):
    part = data = load_scenario().as_data()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(SimyardError, match=message):
        scenario_from(data, "town.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not valid JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"name": 1, "name": 2}', "appears twice"),
        (b"[]", "is an object"),
        (b'"\x81"', "not UTF-8"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_scenario_says_why(content, message):
    Path("s.json").write_bytes(content)
    with pytest.raises(SimyardError, match=message):
        load_scenario("s.json")


def test_a_scenario_survives_being_saved_and_saved_again_by_windows():
    grown = with_population(load_scenario(), 60)
    save_scenario(grown, file := Path("s.JSON"))
    file.write_bytes(file.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_scenario(file) == grown
    with pytest.raises(SimyardError, match="exists"):
        save_scenario(grown, file)


@pytest.mark.parametrize("count", [1, 25, 26, 130])
def test_any_population_has_that_many_residents_with_their_own_names(count):
    scenario = with_population(load_scenario(), count)
    assert len({person.name for person in scenario.residents}) == count
    with Town(None, scenario) as town:
        assert done(town, "Maya", "Bring me a parcel")["status"] == "completed"


@pytest.mark.parametrize("name", ["neighborhood", "classic-neighborhood"])
def test_smallworld_towns_grow_and_run(shared_data, name):
    file = shared_data / "town" / "smallworld" / f"{name}.json"
    with Town(None, with_population(load_scenario(file), 25)) as town:
        assert done(town, "Samir", "Bring coffee to Jun then use the bed then report back")["status"] == "completed"
        town.run(HOUR)
    data = json.loads(file.read_text())
    data["residents"][2]["plan"][0]["place"] = "moon"
    with pytest.raises(SimyardError, match=r"residents\.2\.plan: moon"):
        scenario_from(data, name)


def test_smallville_imports_from_both_layouts(shared_data):
    source = shared_data / "town" / "smallville"
    result = simyard_json("town", "import", source, "-o", "ville.json")
    assert (result["residents"], result["width"], result["height"]) == (25, 140, 100)
    front = Path("repo/environment/frontend_server")
    maze, simulation = front / "static_dirs/assets/the_ville", front / "storage/base_the_ville_n25"
    shutil.copytree(source / "matrix", maze / "matrix")
    moves = {
        "agent_history_init_n25.csv": maze / "agent_history_init_n25.csv",
        "meta.json": simulation / "reverie/meta.json",
        "positions.json": simulation / "environment/0.json",
    }
    moves |= {
        f"personas/{each.name}/scratch.json": simulation / "personas" / each.name / "bootstrap_memory/scratch.json"
        for each in (source / "personas").iterdir()
    }
    for name, target in moves.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target)
    assert imported(Path("repo")) == imported(simulation) == load_scenario("ville.json")
    with Town(None, load_scenario("ville.json")) as town:
        assert "Isabella Rodriguez" in town.interview("Carmen", "Who owns Hobbs Cafe?")["answer"]
        assert done(town, "Klaus", "Bring a coffee to Maria Lopez then use the piano")["status"] == "completed"
    whispers = maze / "agent_history_init_n25.csv"
    whispers.write_text(whispers.read_text().replace("\nLatoya Williams,", "\nLatoya Wiliams,"))
    with pytest.raises(SimyardError, match="did you mean Latoya Williams"):
        imported(simulation)
    assert "not a Generative Agents folder" in simyard("town", "import", ".", "-o", "x.json", expect=2).stderr


@pytest.mark.slow
def test_the_party_example_plots_its_figures_and_names_the_mind(shared_data, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["party.py", str(shared_data / "town" / "smallville"), "--seeds", "1"])
    runpy.run_path(str(EXAMPLES / "party.py"), run_name="__main__")
    result = json.loads(capsys.readouterr().out)
    (run,) = result["runs"]
    assert (
        "stand-in" in result["mind"]
        and 0 < run["came"] <= run["invited"] < run["knew_of_party"]
        and Path("party.png").exists()
    )


def test_a_project_in_a_scenario_file_needs_no_code():
    with Town(None, load_scenario(EXAMPLES / "hamlet.yaml")) as town:
        errand = done(town, "Oda", "Hold a bread tasting")
        assert errand["status"] == "completed" and town.world.meta.used == {"flour": 1, "bread": 3}
