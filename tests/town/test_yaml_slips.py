from pathlib import Path

import pytest

from simyard.errors import SimyardError
from simyard.town import load_scenario

HAMLET = (Path(__file__).parents[2] / "examples" / "town" / "hamlet.yaml").read_text()


def _loaded(old, new):
    assert old in HAMLET
    Path("s.yaml").write_text(HAMLET.replace(old, new, 1), "utf-8")
    return load_scenario("s.yaml")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("name: Millside", "name:\xa0Millside", "no-break space"),
        ("name: Millside", "name\xa0: Millside", "no-break space"),
        ("version: 1", "version:\xa01", "no-break space"),
        ("    name: bread tasting", "\xa0\xa0\xa0\xa0name: bread tasting", "no-break space"),
        ("    name: bread tasting", "  \xa0\xa0name: bread tasting", "no-break space"),
        ("  - {id: mill, name: Mill, rects", "  -\xa0{id: mill, name: Mill, rects", "no-break space"),
        ("name: Sune,", "name:\xa0Sune,", "no-break space"),
        ("name: Sune, role", "name: Sune,\xa0role", "no-break space"),
        ("name: Millside", "name: True", "boolean"),
    ],
)
def test_a_slip_that_cannot_be_seen_is_named_with_its_line(old, new, cause):
    line = HAMLET[: HAMLET.index(old)].count("\n") + 1
    with pytest.raises(SimyardError, match=f"s.yaml, line {line}: .*{cause}"):
        _loaded(old, new)


def test_yes_is_still_true_and_text_keeps_its_no_break_spaces():
    assert _loaded("player: true", "player: yes").people[-1].player is True
    assert _loaded("name: Millside", "name: Mill\xa0side").name == "Mill\xa0side"
    assert _loaded("name: Millside", "name: No").name == "No"
    assert _loaded("name: Millside", "name: 2024-05-01").name == "2024-05-01"


def test_the_version_may_be_in_quotes():
    assert _loaded("version: 1", 'version: "1"').version == 1
