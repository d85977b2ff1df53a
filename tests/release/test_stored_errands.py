"""An errand's record, as the first rules wrote it. It is never edited or made anew."""

import json
from pathlib import Path

from simyard import verify
from simyard.viewer.pages import open_view, resource_of

STORED = Path(__file__).with_name("stored") / "errands" / "rules-1"


def test_it_opens_whole_and_verifies():
    view = open_view(STORED)
    summary = json.loads(resource_of(view, "summary").content)
    moments = json.loads(resource_of(view, "moments/0").content)["moments"]
    assert summary["errand"]["request"].startswith("Bring Noah the red book.")
    assert [moment["reading"] for moment in moments] == ["", "turn left 90 degrees", "ask about the book", "give up"]
    assert moments[2]["speech"][1]["statements"]
    assert verify(STORED)
