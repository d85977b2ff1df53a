"""Twin runs in a generated building, and a labels file, as release 0.1.0 wrote them.

They are never edited or made anew. Neither run saved its frames. `labelled-run` is a random walk that often collides,
and the path that it holds for its labels file leads nowhere.
"""

import shutil
from pathlib import Path

import pytest
from support.command_line import simyard

from simyard import open_run, verify
from simyard.scenes.building.labels import load_labels
from simyard.twin.apps.dataset.export import export_dataset
from simyard.viewer.pages import open_view

STORED = Path(__file__).with_name("stored") / "twins"
DECISIONS = {"oracle-run": 27, "labelled-run": 24}


@pytest.fixture(autouse=True)
def _copies():
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("name", DECISIONS)
def test_verify_passes_on_the_hashes_and_names_the_release(name):
    found = verify(name)
    assert (found.ok, found.replayed, found.replays_with) == (True, {}, "0.1.0")


@pytest.mark.parametrize("name", DECISIONS)
def test_a_stored_runs_page_has_every_decision_and_its_building(name):
    view = open_view(Path(name))
    assert len(view.resource(["moves", "0"]).moves) == DECISIONS[name]
    assert view.resource(["building"]).parts and view.warnings == []
    assert view.building.scene.triangle_count == open_run(name).manifest.details["scene"]["triangles"]


@pytest.mark.parametrize("name", DECISIONS)
def test_every_unsaved_view_is_drawn_again(name):
    assert export_dataset([Path(name)], Path("set")).rows == DECISIONS[name]


def test_the_labels_load_and_their_run_exports_with_them():
    assert [region.name for region in load_labels(Path("labels.yaml")).regions] == ["lobby", "fuse box"]
    Path("labels.yaml").unlink()
    assert "lobby" in open_view(Path("labelled-run")).resource(["building"]).model_dump_json()
    assert "warning" not in simyard("export", "labelled-run").stderr
