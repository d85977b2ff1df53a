from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.scenes.building.labels import MAX_LABELS, Label, Labels, load_labels, write_labels
from simyard.twin.apps.plan.label_edits import LabelEdit, LabelsFile

CLEAN = """version: 1
rooms:
  - name: café
    outline: [[0, 0], [4, 0], [4, 1], [1, 1], [1, 3], [0, 3]]
    heights: [0, 2.5]
things:
  - name: red disc
    box: [[1, 1, 2], [0.5, 0, 1]]
"""
BOX = ((0, 0, 0), (1, 1, 1))


def _file(text):
    Path("labels.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path("labels.yaml")


def test_outlines_and_boxes_become_regions():
    room, thing = load_labels(_file(CLEAN)).regions
    assert (room.name, room.kind, thing.name, thing.kind, thing.heights) == (
        "café",
        "room",
        "red disc",
        "thing",
        (1, 2),
    )
    assert room.contains([(0.5, 2, 0), (3, 2, 0), (0.5, 2, 2.8)]).tolist() == [True, False, False]
    assert thing.contains([(0.7, 0.5, 1.5), (0.4, 0.5, 1.5), (0.7, 0.5, 0.9)]).tolist() == [True, False, False]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("name", "Name").replace("rooms", "ROOMS"),
        CLEAN.replace("é", "e\u0301").replace("red disc", "' red   disc '"),
        CLEAN.replace("version: 1\n", ""),
        CLEAN.encode("utf-16"),
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(text):
    assert load_labels(_file(text)) == load_labels(_file(CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 1", "version: 2", "newer than this Simyard"),
        ("things:", "thinsg:", "did you mean things"),
        ("[4, 0], [4, 1]", "[4, 1], [4, 0]", "outline of café crosses itself"),
        ("[4, 0], [4, 1], [1, 1], [1, 3], ", "", "from 3 to 200 corners"),
        ("[4, 0]", "[4, 0, 0]", r"rooms.0.outline.1: expected a corner \[x, y\]"),
        ("[4, 0]", "[4, .nan]", "rooms.0.outline.1.1"),
        ("[0, 2.5]", "[2.5, 0]", "lowest, highest"),
        ("[0, 2.5]", "[0, 2,5]", "lowest, highest"),
        ("    heights: [0, 2.5]\n", "", "either a box, or an outline and heights"),
        ("[0.5, 0, 1]", "[0.5, 0, 2]", "box of red disc is flat"),
        ("red disc", "a/b", "prim path"),
        ("red disc", "x" * 81, "at most 80"),
        ("red disc", "true", "line 7.*put it in quotes"),
        ("  - name: red", "    name: red", "expected a list"),
        ("[[1, 1, 2]", "[[1, 1, 2", "line .*not valid YAML"),
        ("things:", "things:\n" + "  - {}\n" * MAX_LABELS, "limit of 2,000"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(SimyardError, match=f"labels.yaml.*{cause}"):
        load_labels(_file(CLEAN.replace(old, new)))


@settings(max_examples=60)
@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="/"), max_size=20),
    st.tuples(*[st.floats(-1e7, 1e7)] * 3),
)
def test_what_is_written_is_read_back(name, corner):
    labels = Labels(things=[Label(name=f"{name}1", box=(corner, [each + 1 for each in corner]))])
    write_labels(Path("out.yaml"), labels)
    assert load_labels(Path("out.yaml")) == labels
    assert Path("out.yaml").read_text().startswith("# Names for a scene's rooms and things")


def test_an_edit_keeps_what_was_written_by_hand_since():
    file = LabelsFile(_file(CLEAN))
    disc = file.read().things[0]
    _file(f"# Surveyed in May\n{CLEAN}  - {{name: 'bay #2', box: [[0, 0, 0], [1, 1, 1]]}}  # check this\n")
    for old, new in ((disc, disc.model_copy(update={"name": "hatch"})), (None, Label(name="bin", box=BOX))):
        file.apply(LabelEdit(kind="thing", old=old, new=new))
    assert [each.name for each in file.listed()] == ["café", "hatch", "bay #2", "bin"]
    assert file.path.read_text().startswith("# Surveyed in May\n# check this\nversion: 1\n")
    with pytest.raises(SimyardError, match="red disc has changed"):
        file.apply(LabelEdit(kind="thing", old=disc))


def test_an_edit_never_replaces_a_file_that_holds_something_else():
    file = LabelsFile(_file("simulation: {seed: 3}\n"))
    with pytest.raises(SimyardError, match="unknown key simulation"):
        file.apply(check(LabelEdit, {"kind": "thing", "new": {"name": "bin", "box": BOX}}, "label"))
    assert file.path.read_text() == "simulation: {seed: 3}\n"
    with pytest.raises(SimyardError, match=r"must end in \.yaml"):
        LabelsFile(Path("notes.txt"))
