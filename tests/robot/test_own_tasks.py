import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from support.evals import run_eval, trials_in
from support.robot import of_type, run_robot

from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.own_tasks import read_own_tasks
from simyard.robot.benchmarks.libero.tasks import find_task, list_tasks
from simyard.robot.interfaces.viewer.episodes import EpisodeIndex
from simyard.robot.replay import differences
from simyard.runs import RecordError, open_run

EXAMPLES = Path(__file__).parents[2] / "examples" / "robot" / "tasks"
BOWL = (EXAMPLES / "bowl_on_plate.bddl").read_text()
BOWL_XY, STATE_SIZE = slice(9, 11), 45


def _read(text):
    Path("mine.bddl").write_bytes(text.encode())
    return read_own_tasks("mine.bddl", None)[0]


def test_an_own_task_is_sampled_in_its_regions_and_verifies_without_its_file():
    Path("mine.bddl").write_text(BOWL)
    summary, events = run_robot(task="mine.bddl", episodes=2, policy="mock", max_steps=3)
    Path("mine.bddl").unlink()
    first, second = (np.array(start["qpos"][BOWL_XY]) for start in of_type(events, "start"))
    assert np.abs(np.array([first, second]) - (-0.1, -0.15)).max() < 0.03 and np.abs(first - second).max() > 1e-3
    run = open_run(summary.run_dir)
    assert summary.outcome["episodes"] == 2 and list(differences(run)) == []
    assert [row.instruction for row in EpisodeIndex(run).rows()] == ["put the bowl on the plate"] * 2

    copy = summary.run_dir / "task_0.json"
    forged = json.loads(copy.read_text())
    forged["bddl"] = forged["bddl"].replace("(:ranges", "(:yaw_rotation ((pi 0))) (:ranges")
    copy.write_text(json.dumps(forged))
    with pytest.raises(RecordError, match="damaged"):
        list(differences(run))


def test_given_initial_states_are_used_and_counted():
    stock = find_task("libero_object", 0)
    shutil.copy(stock.bddl_file, "soup.bddl")
    np.save("soup.npy", stock.init_states()[[7, 3]])
    _, events = run_robot(task="soup.bddl", policy="mock", first_init_state=1, max_steps=1)
    assert of_type(events, "start")[0]["qpos"][16:18] == pytest.approx(stock.init_states()[3, 17:19], abs=1e-3)
    with pytest.raises(SimyardError, match="initial state 2, and those given for soup are 0 to 1"):
        run_robot(task="soup.bddl", episodes=3)


@pytest.mark.parametrize(
    ("states", "cause"),
    [
        (np.zeros((2, 10)), f"is {STATE_SIZE} numbers"),
        (np.full(STATE_SIZE, np.nan), "state 0 holds NaN"),
        (np.array([{}]), "does not hold one numpy array"),
    ],
)
def test_initial_states_that_do_not_fit_are_refused(states, cause):
    np.save("mine.npy", states)
    with pytest.raises(SimyardError, match=f"mine.npy.*{cause}"):
        _read(BOWL)


def test_fresh_starts_are_none_of_the_standard_ones_and_may_be_more_than_fifty():
    settings = {"suite": "libero_object", "task": 0, "policy": "mock", "max_steps": 1, "fresh_starts": True}
    summary, events = run_robot(**settings, first_init_state=49, episodes=3)
    standard = find_task("libero_object", 0).init_states()
    places = [9 + 7 * item + axis for item in range(7) for axis in (0, 1)]
    for start in of_type(events, "start"):
        distances = np.abs(standard[:, 1:][:, places] - np.array(start["qpos"])[places]).max(axis=1)
        assert 0.001 < distances.min() < 0.05
    run = open_run(summary.run_dir)
    assert run.manifest.details["departures"]["fresh_starts"] and list(differences(run)) == []


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("- plate)", "- plat)", "line 11: unknown kind plat; did you mean plate"),
        ("- plate)", "- plate", r"line 9: this \( is not closed before :init"),
        ("- plate)", "- plate))", r"line 12: \( is outside"),
        ("plate_1))))", "plate_1)))", r"line 2: this \( is never closed"),
        ("plate_1 - plate", "plate_1", "line 11: plate_1 has no kind"),
        ("plate_1 - plate", "akita_black_bowl_1 - plate", "line 11: akita_black_bowl_1 is declared twice"),
        ("Tabletop", "Table", "line 2: unknown problem"),
        ("main_table - table", "desk - table", "line 2: .* needs `main_table - table`"),
        (":objects", ":object", "line 9: unknown section :object; did you mean :objects"),
        ("-0.20", "-0,20", "line 6: expected a number"),
        ("-0.20", "", "line 6: :ranges needs 4 numbers, and has 3"),
        ("-0.05 0.05", "0.09 0.05", "line 7: .* out of order"),
        ("(right ", "(right (:yaw_rotation ((pi/2 0))) ", "line 7: expected a number"),
        ("main_table_right", "right", "line 14: unknown name right"),
        ("(On plate_1 main_table_right)", "", "line 11: plate_1 has no place"),
        ("(And (On", "(And (Under", "line 15: unknown predicate under"),
        ("(And (On", "(And (In", "line 15: in needs a region"),
        ("(And (On", "(Or (On", "line 15: .* no Or or Not"),
        ("(And (On akita_black_bowl_1", "(And (On", "line 15: on takes two names, not 1"),
        ("(And (On akita_black_bowl_1", "(And (Open", "line 15: open does not apply to plate_1"),
        (BOWL, "", r"line 1: a BDDL file starts with \(define"),
    ],
)
def test_a_broken_file_names_its_line(old, new, error):
    with pytest.raises(SimyardError, match=f"mine.bddl, {error}"):
        _read(BOWL.replace(old, new))


def test_a_file_saved_on_windows_is_the_same_task():
    assert _read("\ufeff" + BOWL.upper().replace("\n", "\r\n\r\n")) == _read(BOWL)


def test_libero_reads_from_our_text_what_it_reads_from_each_of_its_own_files():
    for stock in list_tasks():
        (own,) = read_own_tasks(str(stock.bddl_file), None)
        from libero.libero.envs.bddl_utils import robosuite_parse_problem as parsed

        assert parsed(own.bddl_file) == parsed(stock.bddl_file)


@pytest.mark.slow
def test_objects_that_cannot_fit_are_an_error():
    crowded = BOWL.replace("main_table_right", "main_table_left").replace("-0.05 -0.10", "-0.10 -0.15")
    Path("mine.bddl").write_text(crowded)
    with pytest.raises(SimyardError, match="do not fit"):
        run_robot(task="mine.bddl")


@pytest.mark.slow
def test_an_evaluation_takes_a_folder_and_runs_again_only_what_was_edited():
    shutil.copytree(EXAMPLES, "mine")
    entry = {"world": "robot", "name": "kitchen", "settings": {"task": "mine"}}
    file = {"agents": {"oracle": {"baseline": "oracle"}}, "tasks": [entry]}
    run_eval(**file)
    assert [(trial["suite"], trial["task"], trial["status"]) for trial in trials_in()] == [
        ("kitchen", "bowl_on_plate", "success"),
        ("kitchen", "milk_in_basket", "success"),
    ]
    Path("mine/bowl_on_plate.bddl").write_text(BOWL.replace("0.05 0.15", "0.06 0.15"))
    assert run_eval(**file)["ran"] == 1
