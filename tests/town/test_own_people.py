import csv
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command_line import simyard, simyard_json
from support.fitting_answers import answering
from support.town import HOUR, done, events

from simyard.errors import SimyardError
from simyard.town import Town, load_scenario
from simyard.town.rules.body.habits import workplace
from simyard.town.scenario.generate.settlement import town_for
from simyard.town.scenario.people_file import read_people

EXAMPLE = Path(__file__).parents[2] / "examples/town/people.csv"


def _read(content):
    (file := Path("people.csv")).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [{"name": entry.name, **entry.shown} for entry in read_people(file)]


def test_people_get_fitting_homes_workplaces_and_routines_and_keep_their_columns():
    assert simyard_json("town", "create", "--people", EXAMPLE, "-o", "mine.json")["residents"] == 8
    people = {each.name.split()[0]: each for each in load_scenario("mine.json").residents}
    assert people["Amara"].home == people["Efe"].home != people["Birgit"].home
    assert [workplace(people[name]) for name in ("Amara", "Yaw", "Efe", "Teo")] == [
        "clinic",
        "workshop",
        "school",
        "cafe",
    ]
    assert people["Birgit"].role == "Pensioner" and people["Birgit"].attributes["income"] == 19000
    with Town(None, load_scenario("mine.json")) as town:
        town.run(2 * HOUR)
        assert town.setting.place_at(town.world.people["amara-diallo"].tile).id == "clinic"
        assert done(town, "Teo", "Bring a coffee to Rafa")["status"] == "completed"
        assert "41" in town.interview("Amara", "How old are you?")["answer"]
        town.run(10 * HOUR)
        assert events(town, "speech") and events(town, "bought")
    assert "already exists" in simyard("town", "create", "--people", EXAMPLE, "-o", "mine.json", expect=2).stderr


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffName , Post Code,AGE\r\n\r\nZoë Li, 0123 ,40\r\n,,\r\n",
        "Staff list\nsep=,\nname,post code,age\nZoë Li,0123,4.0E+01",
        "```csv\nname,post code,age\nZoë Li,0123,40\n```",
        'name;post code;age\n"Zoe\u0308 Li";0123;40',
        "full name\tpost_code\tage\t\rZoë\xa0Li\t0123\t40\t\r",
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_files_people(content):
    assert _read(content) == [{"name": "Zoë Li", "post_code": "0123", "age": 40}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no people"),
        ("who,age\nAda,3", "no column is called name or id"),
        ("name,age\nAda,3\n,4", "line 3: needs a name"),
        ("name,age\nAda,3,4", "3 cells for 2 columns"),
        ("name,Age,age\nAda,3,4", "two columns are called age"),
        ('name\n"Ada\nBo', "quote mark is not closed"),
        ("name;income\nAda;34.000", "column income: 34.000 may have thousands or decimals"),
        ("name,age\nAda,3\nTotal,3", "row of totals"),
        (b"name\nZo\x81", "not UTF-8"),
        ("name\n" + "Ada\n" * 10_001, "limit of 10,000 rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_names_its_fault(content, message):
    with pytest.raises(SimyardError, match=message):
        _read(content)


@pytest.mark.parametrize(
    ("content", "incomes"),
    [
        ('name,income\nAda,"34,000"\nBo,NA\nCy,1 200.0', [34000, None, 1200]),
        ("name,income\nAda,5-\nBo,($6)\nCy,\u22127", [-5, -6, -7]),
        ("name;income\nAda;1,5\nBo;1.200,25", [1.5, 1200.25]),
        ("name,income\nAda,high\nBo,NA\nCy,3", ["high", None, 3]),
    ],
)
def test_a_column_of_numbers_is_read_as_its_maker_meant(content, incomes):
    assert [each.get("income") for each in _read(content)] == incomes


_NAMES = st.sampled_from(["Ada", "ada", "Visitor", "Host", "李 明", "Cafe", "7", "<b>O'Neil</b>"])
_CELLS = st.sampled_from(["", "Cafe", "cafe-2", "Nurse", "Retired", "School", "home of ada", "7", "-1.5", "=1+1"])


@settings(max_examples=40)
@given(st.lists(st.tuples(_NAMES, *[_CELLS] * 6), min_size=1, max_size=90))
def test_any_people_make_a_town_that_runs(rows):
    with Path("any.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "job", "age", "household", "workplace", "credits", "scepticism"), *rows])
    scenario = town_for(read_people(Path("any.csv")))
    assert [each.name for each in scenario.residents] == [row[0] for row in rows]
    with Town(None, scenario) as town:
        town.run(60)


def test_a_model_invents_people_from_a_paragraph(server):
    server.answers = answering()
    model = ["--provider", "ollama", "--model", "m", "--base-url", server.url]
    assert (
        simyard_json("town", "create", "A fishing port.", "--residents", 4, "-o", "port.json", *model)["residents"] == 4
    )
    assert "A fishing port." in json.dumps(server.received[-1].body)
    assert load_scenario("port.json").residents[0].attributes["invented_by"] == "ollama:m"
    assert "needs a model" in simyard("town", "create", "A port.", "-o", "other.json", expect=2).stderr
