"""What a name in words means in a scene."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scenes import load, paths_of, prim

from simyard.scenes.building.names import same_name
from simyard.scenes.building.words import in_words
from simyard.scenes.model import SceneError
from simyard.twin.tasks.targets import find_target


def _group(name, *children):
    return prim("Xform", name, *(child if child.startswith("def") else prim("Cube", child) for child in children))


HOME = _group(
    "Home",
    _group("Chair_grp", "Chair0", "Chair1"),
    _group("Chairs", _group("Chair_7", "Chair", "Leg")),
    _group("OfficeChair", "Seat"),
    _group("Stairs", "Step_1", "Step_2"),
    *("Sofa", "Couch_2", "Clock", "DiningTable", "TableLamp"),
)


def _goal(scene, name):
    return [scene.prim_paths[number].rpartition("/")[2] for number in find_target(scene, name).prims]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("/Scan/Oven_grp", "oven"),
        ("Wall_0_grp", "wall"),
        ("SM_FireExtinguisher_02_LOD0", "fire extinguisher"),
        ("/Flat/DiningTable_2", "dining table"),
        ("Group", "group"),
        ("Ku\u0308che", "küche"),
    ],
)
def test_a_name_reads_as_plain_words(name, words):
    assert in_words(name) == words


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("the couches", "Sofa_2"),
        ("a TV", "Television"),
        ("TVs", "television"),
        ("book shelves", "Bookcase"),
        ("boxes", "BOX"),
        ("glasses", "glass"),
        ("vases", "vase"),
        ("libraries", "library"),
        ("Lounge", "LivingRoom"),
        ("chest of drawers", "dresser"),
    ],
)
def test_spellings_of_one_name_are_the_same(a, b):
    assert same_name(a, b) and same_name(b, a)


@pytest.mark.parametrize(("a", "b"), [("couch", "clock"), ("table", "table lamp"), ("bath", "bathroom"), ("", "?")])
def test_other_names_differ(a, b):
    assert not same_name(a, b)


@given(st.lists(st.sampled_from(["red", "coffee", "table", "bench", "pallet"]), min_size=1), st.integers(0, 999))
def test_case_spacing_articles_and_numbering_change_no_name(words, number):
    assert same_name(f"The {' '.join(words).upper()}", f"{''.join(map(str.title, words))}_{number}")


def test_each_separate_thing_is_counted_once():
    scene = load(HOME)
    chairs = ["/Home/Chair_grp/Chair0", "/Home/Chair_grp/Chair1", "/Home/Chairs/Chair_7", "/Home/OfficeChair"]
    assert paths_of(scene, "chairs") == chairs
    assert paths_of(scene, "staircase") == ["/Home/Stairs"]
    assert paths_of(scene, "tables") == ["/Home/DiningTable"]
    assert paths_of(scene, "chair 7") == ["/Home/Chairs/Chair_7"]
    assert paths_of(scene, "piano") == paths_of(scene, "") == []


def test_a_goal_takes_synonyms_and_kinds():
    scene = load(HOME)
    assert _goal(scene, "the couch") == ["Sofa", "Couch_2"]
    assert _goal(scene, "Couch_2") == ["Couch_2"]
    assert _goal(scene, "table") == ["DiningTable"]
    assert "Seat" in _goal(scene, "chair")


@pytest.mark.parametrize(
    ("name", "advice"),
    [("soffa", r"did you mean sofa\?"), ("red couch", r"did you mean couch or sofa\?"), ("cloth", "choose from chair")],
)
def test_a_suggestion_is_a_misspelling_or_shares_a_word(name, advice):
    with pytest.raises(SceneError, match=advice):
        find_target(load(HOME), name)
