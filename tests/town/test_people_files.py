"""People as researchers have them: exports, typed columns, ids, ties and hidden columns."""

import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.fitting_answers import answering
from support.town import HOUR

from simyard.config.tables import read_table
from simyard.errors import SimyardError
from simyard.town import Town
from simyard.town.minds.settings import MindSettings
from simyard.town.rules.activities.own_actions import value_of
from simyard.town.scenario.files import scenario_from
from simyard.town.scenario.generate.settlement import town_for
from simyard.town.scenario.people_file import read_people

INPUTS = Path(__file__).with_name("inputs")
PANEL = """id,age,job,income,owner,knows,Human Support
1,41,Nurse,"$34,000",yes,2; 3,zebra
2,prefer not to say,Baker,,no,,zebra
3,29,,"$19,500",no,1,quokka
17,50,Joiner,NA,yes,,
"""


def _file(content):
    Path("people.csv").write_text(content, "utf-8")
    return Path("people.csv")


def _residents(path, **options):
    return town_for(read_people(path, **options)).residents


def _column(residents, name):
    return [
        getattr(person, name) if name in ("name", "credits") else person.attributes.get(name) for person in residents
    ]


@pytest.mark.parametrize(
    ("file", "column", "values"),
    [
        ("survey_export.csv", "age", [34, 71, 45]),
        ("survey_export.csv", "startdate", [None] * 3),
        ("one_text_cell.csv", "age", [41, 72, 11, "prefer not to say"]),
        ("r_export.csv", "job", ["Nurse", None, None]),
        ("r_export.csv", "column_1", [None] * 3),
        ("decimal_credits.csv", "credits", [13, 200, 300]),
        ("decimal_credits.csv", "scepticism", [4, 1, 2]),
        ("true_false.csv", "owner", [True, False]),
        ("first_and_last.csv", "name", ["Amara Diallo", "Birgit Holm"]),
        ("namesakes.csv", "name", ["Ana Silva", "Ana Silva", "Ana Moss", "王伟", "王伟", "李娜"]),
    ],
)
def test_an_export_gives_the_right_values(file, column, values):
    assert json.dumps(_column(_residents(INPUTS / file), column)) == json.dumps(values)


def test_a_missing_household_is_not_shared():
    assert len({person.home for person in _residents(INPUTS / "r_export.csv")}) == 3


def test_windows_and_unicode_text_give_the_same_people():
    residents = _residents(INPUTS / "windows_1252.csv")
    assert residents == _residents(INPUTS / "unicode_text.txt") and residents[6].name == "Rafa Núñez"


def _workbook(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c t="b"><v>{value:d}</v></c>' if isinstance(value, bool) else f"<c><v>{value}</v></c>"

    sheet = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r1" Type="{}/{}" Target="{}"/></Relationships>'
    with zipfile.ZipFile("people.xlsx", "w") as book:
        book.writestr("_rels/.rels", link.format(kind, "officeDocument", "xl/workbook.xml"))
        book.writestr("xl/workbook.xml", '<workbook><sheets><sheet name="A" r:id="r1"/></sheets></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", link.format(kind, "worksheet", "worksheets/a.xml"))
        book.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{sheet}</sheetData></worksheet>")
    return Path("people.xlsx")


def test_a_workbook_is_read_below_its_title_and_without_the_questions_that_qualtrics_adds():
    header = [["Wave 1"], ["ResponseId", "Age", "Owner"], ["Response ID", "How old are you?", "Do you own?"]]
    residents = _residents(_workbook([*header, ["R_a1", 41, True], ["R_b2", 7.5, False]]))
    assert [(person.id, person.name, person.attributes) for person in residents] == [
        ("r_a1", "R_a1", {"age": 41, "owner": True}),
        ("r_b2", "R_b2", {"age": 7.5, "owner": False}),
    ]


def test_a_file_that_is_no_workbook_is_refused():
    with pytest.raises(SimyardError, match="cannot be read as a workbook"):
        read_people(_file("name\nAda").rename("people.xlsx"))


def test_ids_stand_for_names_and_ties_are_mutual_and_the_only_ones():
    warnings = []
    residents = _residents(_file(PANEL), warn=warnings.append)
    assert {person.id: person.knows for person in residents} == {
        "p1": ("p2", "p3"),
        "p2": ("p1",),
        "p3": ("p1",),
        "p17": (),
    }
    assert all(tuple(person.relationships) == person.knows for person in residents)
    assert _column(residents, "income") == [34000, None, 19500, None]
    assert warnings == ["people.csv, column age: 'prefer not to say' is not a number, and stays text"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,knows\nAda,Bob\nBo,", "line 2: knows has 'Bob', .* did you mean Bo"),
        ("name,knows\nAda,Bo\nBo,\nBo,", "lines 3 and 4; add an id column"),
        ("id,age\n1,3\n1,4", "line 3: the id 1 is also on line 2"),
        ("name,pay\nAda,$3\nBo,£4", r"both \$ and £"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cure(content, message):
    with pytest.raises(SimyardError, match=message):
        read_people(_file(content))


def test_a_misspelt_hidden_column_is_refused():
    with pytest.raises(SimyardError, match="did you mean human_support"):
        read_people(_file(PANEL), ["human_suport"])


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=5), st.sampled_from(",;\t"), st.booleans())
def test_money_is_read_as_it_was_written(cents, delimiter, has_decimal_comma):
    cells = [f"{amount / 100:,.2f} €" for amount in cents]
    if has_decimal_comma and delimiter != ",":
        cells = [cell.translate(str.maketrans(",.", ".,")) for cell in cells]
    rows = read_table(_file(f"who{delimiter}pay\n" + "".join(f'Ada{delimiter}"{cell}"\n' for cell in cells))).rows
    assert [round(row["pay"] * 100) for row in rows] == cents


@pytest.fixture
def panel():
    return town_for(read_people(_file(PANEL), ["Human Support", "job"]))


@pytest.mark.parametrize(
    ("expression", "values"),
    [
        ("me.income > 30000", [True, False, False, False]),
        ("30000 >= me.income", [False, False, True, False]),
        ("me.income == ''", [False, True, False, True]),
        ("max(1, round(2 * me.age / 10))", [8, None, 6, 10]),
        ("me.human_support == 'zebra'", [True, True, False, False]),
        ("me.likes('P1') + me.likes(17) + me.has('Loaf')", [0, 60, 60, 0]),
    ],
)
def test_an_expression_reads_missing_values_hidden_columns_and_names(panel, expression, values):
    with Town(None, panel) as town:
        assert [value_of(town.world, person, expression) for person in town.world.residents] == values


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("me.has('cofee')", "did you mean coffee"),
        ("me.likes('Amara') > 5", "nobody is called 'Amara'"),
        ("me.owner", "holds the text 'no'"),
    ],
)
def test_an_expression_that_would_quietly_be_wrong_is_refused(panel, condition, message):
    action = {"id": "vote", "phrases": ["vote"], "doing": "Voting", "conditions": [condition]}
    with pytest.raises(SimyardError, match=message):
        scenario_from(panel.as_data() | {"actions": [action]}, "town.yaml")


def test_namesakes_are_refused_with_their_ids():
    with Town(None, town_for(read_people(INPUTS / "namesakes.csv"))) as town:
        with pytest.raises(SimyardError, match=r"ana-silva \(Nurse\), ana-silva-2 \(Pensioner\)"):
            town.command(type="announce", resident="Ana Silva", text="The bus is late.")
        assert town.commands.person("ana-silva-2").id == "ana-silva-2"


def test_no_prompt_or_memory_has_a_hidden_column(server, panel):
    server.answers = answering()
    mind = MindSettings.model_validate({"model": {"backend": "ollama", "model": "m", "base_url": server.url}})
    with Town(None, panel, mind=mind) as town:
        town.command(type="announce", text="The bus is late.")
        town.command(type="chat", resident="1", text="What is your job, and what is your human support?")
        town.run(HOUR)
        town.interview("P1", "What is your human support?")
        memories = [memory.text for key in town.world.people for memory in town.store.memories(key, limit=1000)]
    seen = json.dumps([memories, [request.body for request in server.received]]).lower()
    assert "34000" in seen and "bus is late" in seen
    assert not [word for word in ("zebra", "quokka", "human_support", "nurse", "baker", "clinic") if word in seen]
