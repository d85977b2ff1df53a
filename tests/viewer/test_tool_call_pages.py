"""What the viewer is given of an agent's tool calls."""

import json
from pathlib import Path

import pytest
from support.evals import SOFA
from support.tool_trials import scripted, tool_trial

from simyard import verify
from simyard.viewer.pages import open_view, resource_of
from simyard.web.export import export
from simyard.worlds.views import NotFound

STORED = Path(__file__).parents[1] / "release" / "stored" / "tool-run"


def test_each_call_comes_with_its_picture_on_the_page_and_in_an_export():
    _, run = tool_trial(scripted('twin_move {"move": "turn left"}', max_calls=1, allow=["oracle"]), SOFA)
    view = open_view(run.path)
    summary = json.loads(resource_of(view, "summary").content)
    assert (summary["has_tool_calls"], summary["privileged"]) == (True, ["oracle"])
    (call,) = json.loads(resource_of(view, "tools").content)["calls"]
    (frame,) = call["more_frames"]
    assert resource_of(view, f"tools/{frame}").content == run.read(frame)
    with pytest.raises(NotFound):
        resource_of(view, "tools/config.snapshot.yaml")
    export(view, Path("page.html"))
    assert f'data-name="tools/{frame}"' in Path("page.html").read_text()


def test_a_stored_record_of_tool_calls_opens_whole():
    listed = json.loads(resource_of(open_view(STORED), "tools").content)
    assert [call["status"] for call in listed["calls"]] == ["malformed", "ok", "ok"]
    assert listed["briefing"]["max_calls"] == 50 and verify(STORED)
