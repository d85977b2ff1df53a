"""Robot runs and a data set, as earlier releases wrote them. They are never edited or made anew.

The first release kept only hashes of its states (stored/robots/hashes), and the next one also the joints. Each `run`
is `skills` on libero_90's task 5: one success, and one failure.
"""

import json
import re
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from support.command_line import simyard, simyard_json
from support.forgery import forged
from support.robot import of_type

from simyard.robot.dataset.from_run import write_dataset
from simyard.runs import open_run
from simyard.worlds.registry import get_world
from simyard.worlds.world import Locations

STORED = Path(__file__).with_name("stored") / "robots"
STEPS = {"hashes/run": [194, 168], "joints/run": [193, 168]}


@pytest.fixture(autouse=True)
def _copies():
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("name", STEPS)
def test_a_stored_runs_page_has_every_episode_and_step(name):
    run = open_run(name)
    assert run.status == "finished" and get_world("robot").describe(run).outcome.startswith("50.0% (1 of 2")
    view = get_world("robot").view(run, Locations())
    summary = view.summary()
    assert [(row.init_state, row.outcome) for row in summary.episodes] == [(2, "success"), (3, "failure")]
    assert summary.damage is None
    timelines = [view.resource(["episode", number]) for number in "01"]
    for timeline, steps in zip(timelines, STEPS[name], strict=True):
        assert len(timeline.actions) == len(timeline.predicates) == timeline.end.step == steps
        assert timeline.notes[0].text.startswith("put the chocolate pudding")
    assert timelines[0].predicates[-1] == "11" and "slipped out of the fingers" in timelines[1].end.message
    assert len(view.resource(["readings", "1"]).widths_m) == 1 + STEPS[name][1]


@pytest.mark.parametrize("name", STEPS)
def test_a_stored_run_exports_with_pictures_to_its_last_step(name):
    done = simyard("export", name)
    assert "warning" not in done.stderr
    names = set(re.findall(r'data-name="([^"]+)"', Path(name, "replay.html").read_text()))
    for number, steps in enumerate(STEPS[name]):
        assert names >= {f"episode/{number}", f"readings/{number}", f"picture/{number}/0", f"picture/{number}/{steps}"}


@pytest.mark.parametrize(
    ("name", "episodes"), [("hashes/run", None), ("joints/run", 2), ("joints/run-with-an-error", None)]
)
def test_verify_passes_and_replays_only_what_todays_rules_made(name, episodes):
    result = simyard_json("verify", name)
    assert (result["ok"], result["replayed"], result.get("episodes")) == (True, bool(episodes), episodes)
    assert result["replays_with"] == (None if episodes else "0.1.0")


@pytest.mark.parametrize("name", STEPS)
def test_an_altered_copy_fails(name):
    file = Path(name, "run.jsonl")
    file.write_text(file.read_text().replace('"outcome": "failure"', '"outcome": "success"'))
    assert not simyard_json("verify", name, expect=1)["ok"]


def test_a_changed_action_is_found_by_the_replay_even_with_mended_hashes():
    def nudge(events):
        of_type(events, "steps")[1]["actions"][3][0] -= 0.1

    (problem, *_) = simyard_json("verify", forged("joints/run", nudge).path, expect=1)["problems"]
    assert "episode 0, from step 20" in problem


def _formats(dataset):
    features = json.loads((dataset / "meta/info.json").read_text())["features"]
    return {key: (feature["dtype"], feature["shape"]) for key, feature in features.items()}


def test_a_stored_data_set_is_what_its_run_gives_today():
    stored = Path("joints/dataset")
    written = write_dataset(open_run("joints/recorded-run"), Path("again"))
    assert (written.episodes, written.frames) == (1, 85)
    assert _formats(written.folder) == _formats(stored)
    old, new = (pq.read_table(folder / "data/chunk-000/file-000.parquet") for folder in (stored, written.folder))
    assert old.schema == new.schema and old.drop_columns("observation.state") == new.drop_columns("observation.state")
    assert new["observation.state"][-1].as_py() == pytest.approx(old["observation.state"][-1].as_py(), abs=1e-4)
