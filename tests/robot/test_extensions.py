"""LIBERO-Plus and LIBERO-PRO, on stand-ins for their checkouts."""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from support.evals import eval_file, run_eval
from support.robot import of_type, run_robot
from support.tiny_checkouts import write_plus, write_pro

import simyard
from simyard.errors import SimyardError
from simyard.evals.plan import read_plan
from simyard.evals.report.table_formats import grid
from simyard.evals.scoring.scores import score_of
from simyard.evals.scoring.tables import tables_of
from simyard.robot import RobotConfig, RobotPolicy
from simyard.robot.benchmarks.libero.extensions import benchmark, noise
from simyard.robot.benchmarks.libero.extensions.plus import CLASSIFICATION
from simyard.robot.benchmarks.libero.stock import import_libero, physics_environment
from simyard.robot.episode.playback import recorded_task
from simyard.robot.events import StartEvent
from simyard.robot.robustness.kinds import counts_by_kind
from simyard.robot.specs.extensions import BASE_SUITES, EXTENDED_SUITES, PLUS, PRO

DRAWER = "open_the_middle_drawer_of_the_cabinet"
BENCHMARK = benchmark.ExtendedLibero()
RANDOM = {"random": {"baseline": "random"}}
REQUIRE_NOISE = noise.require_noise


class Listens(RobotPolicy):
    stand_in = True
    uses_images = False

    def act(self, observation):
        return [[0.5, 0, 0, 0, 0, 0, 1]]


@pytest.fixture(scope="module")
def roots(tmp_path_factory):
    roots = {PLUS: tmp_path_factory.mktemp("plus"), PRO: tmp_path_factory.mktemp("pro")}
    write_plus(roots[PLUS])
    write_pro(roots[PRO])
    return roots


@pytest.fixture(autouse=True)
def _named(roots, monkeypatch):
    for extension, root in roots.items():
        monkeypatch.setenv(extension.variable, str(root))
    for module in (benchmark, noise):  # the stand-in's noise needs no ImageMagick
        monkeypatch.setattr(module, "require_noise", lambda size: None)


@pytest.fixture
def edited(roots, tmp_path, monkeypatch):
    """Gives the package of a checkout that the test may damage."""

    def copy(extension):
        root = shutil.copytree(roots[extension], tmp_path / "edited", symlinks=True)
        monkeypatch.setenv(extension.variable, str(root))
        return root / "libero" / "libero"

    return copy


def select(suite, task=0, **settings):
    return BENCHMARK.select_tasks(RobotConfig(suite=suite, task=task, **settings))


def plan_of(*entries):
    return read_plan(Path(eval_file(agents=RANDOM, tasks=list(entries), seeds=None)))


def test_the_suites_have_their_published_sizes():
    sizes = [EXTENDED_SUITES[f"libero_{name}_plus"].size for name in ("spatial", "object", "goal", "10")]
    assert (sizes, EXTENDED_SUITES["libero_plus"].size) == ([2402, 2518, 2591, 2519], 10_030)
    assert RobotConfig(suite="Libero-Long-Plus").step_limit == 520
    assert RobotConfig(suite="libero_object_object").step_limit == 280
    assert RobotConfig(suite="libero_object").benchmark is RobotConfig().benchmark


@pytest.mark.parametrize(
    ("suite", "published", "with_libero_wording"),
    [
        ("libero_goal_plus_robot", "open the middle drawer of the cabinet view 0 0 100 0 0 initstate 1", None),
        ("libero_goal_plus_language", "could you do it", "could you do it"),
        ("libero_goal_lan", *["please open the middle drawer of the cabinet"] * 2),
    ],
)
def test_the_policy_is_told_what_the_project_tells_it(suite, published, with_libero_wording):
    assert select(suite)[0].instruction == published
    assert select(suite, libero_wording=True)[0].instruction == (with_libero_wording or DRAWER.replace("_", " "))


@pytest.mark.parametrize(
    ("suite", "settings", "message"),
    [
        ("libero_goal_plus_light", {}, f"lacks libero/libero/bddl_files/libero_goal/{DRAWER}_light_1.bddl"),
        ("libero_goal_swap", {}, "lacks libero/libero/bddl_files/libero_goal_swap, .* Pos tasks are at https"),
        ("libero_goal_env", {}, "generate its Env tasks"),
        ("libero_plus_camera", {}, "spans four suites.* libero_goal_plus_camera"),
        ("libero_goal_plus_camra", {}, "did you mean libero_goal_plus_camera"),
        ("libero_goal_lan", {"first_init_state": 10**9}, "is a test set"),
        ("libero_goal_lan", {"task": "mine.bddl"}, "a file or folder of your own"),
    ],
)
def test_what_cannot_run_is_refused_by_name(suite, settings, message):
    with pytest.raises(SimyardError, match=message):
        select(suite, **settings)


def test_a_missing_or_wrong_checkout_is_refused(roots, monkeypatch, tmp_path):
    for folder, message in (
        ("", "clone https://github.com/sylvestf/LIBERO-plus, and set SIMYARD_LIBERO_PLUS"),
        (tmp_path / "absent", "which is not a folder"),
        (tmp_path, "not a whole copy of LIBERO-Plus: it lacks libero/libero/envs/env_wrapper.py, .* and 2 more"),
        (roots[PRO], f"lacks libero/libero/{CLASSIFICATION}"),
    ):
        monkeypatch.setenv(PLUS.variable, str(folder))
        with pytest.raises(SimyardError, match=message):
            select("libero_goal_plus")


def test_a_list_of_other_tasks_is_refused(edited):
    file = edited(PLUS) / CLASSIFICATION
    suites = json.loads(file.read_text())
    file.write_text(json.dumps(suites | {"libero_10": suites["libero_10"][1:]}))
    with pytest.raises(SimyardError, match="lists 418 tasks of Camera Viewpoints for libero_10, in place of 419"):
        select("libero_goal_plus")


def test_a_kind_that_needs_the_download_of_assets_is_refused_without_it(edited):
    files = edited(PLUS) / "bddl_files" / "libero_goal"
    shutil.copy(files / f"{DRAWER}.bddl", files / f"{DRAWER}_light_1.bddl")
    with pytest.raises(SimyardError, match=r"lacks libero/libero/assets/new_objects.* its Light tasks need assets.zip"):
        select("libero_goal_plus_light")


@pytest.mark.parametrize(
    ("file", "message"),
    [("init_files/{}.pruned_init", "cannot be read as initial states"), ("bddl_files/{}.bddl", "never closed")],
)
def test_a_cut_file_is_named(edited, file, message):
    path = edited(PRO) / file.format(f"libero_goal_lan/{DRAWER}")
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(SimyardError, match=f"{path.name}.* {message}"):
        select("libero_goal_lan")


def test_code_that_cannot_be_imported_is_refused_and_leaves_libero_as_it_was(edited):
    (edited(PRO) / "envs" / "env_wrapper.py").write_text("import no_such_library")
    installed = import_libero()
    with pytest.raises(SimyardError, match=r"importing its code .*no_such_library"):
        physics_environment(select("libero_goal_lan")[0])
    assert sys.modules["libero.libero"] is installed


def test_noise_on_pictures_larger_than_its_fog_is_refused(monkeypatch):
    monkeypatch.setattr(benchmark, "require_noise", REQUIRE_NOISE)
    with pytest.raises(
        SimyardError, match="Noise tasks take pictures of at most 256 pixels a side, and these have 360"
    ):
        select("libero_goal_plus_noise", preset="lerobot")


def test_a_record_verifies_and_names_its_task_without_the_checkout(monkeypatch):
    summary, events = run_robot(Listens(), suite="libero_goal_plus", task=408 + 409, max_steps=3)
    assert of_type(events, "instruction")[0]["text"] == "could you do it"
    assert summary.typed_outcome.departures["assets"] == "not LIBERO-Plus's own"
    assert {kind: counts.failures for kind, counts in counts_by_kind(summary.typed_outcome).items()} == {"Language": 1}
    verified = simyard.verify(summary.run_dir)
    assert (verified.problems, verified.replayed) == ([], {"episodes": 1})
    monkeypatch.delenv(PLUS.variable)
    start = StartEvent.model_validate({key: events[0][key] for key in StartEvent.model_fields if key in events[0]})
    assert recorded_task(start, summary.run_dir).instruction == "could you do it"


def test_the_checkouts_own_code_places_the_camera():
    tasks = select("libero_goal_plus_camera", "0,19")
    low, high = (physics_environment(task).sim.model._model.camera("agentview").pos[2] for task in tasks)
    assert high - low == pytest.approx(0.19)


def test_the_checkouts_own_noise_changes_the_front_picture_alone_and_follows_its_seed():
    import_libero()
    (task,) = select("libero_goal_plus_noise")
    black = {name: np.zeros((4, 4, 3), np.uint8) for name in ("agentview_image", "robot0_eye_in_hand_image")}
    first, again, other = (noise.with_noise(task, [seed], black) for seed in (1, 1, 2))
    assert first["agentview_image"][1:].min() == 255
    assert not first["robot0_eye_in_hand_image"].any()
    assert np.array_equal(first["agentview_image"], again["agentview_image"])
    assert not np.array_equal(first["agentview_image"], other["agentview_image"])


def test_a_larger_sample_holds_a_smaller_and_spans_the_suites():
    small, large = (plan_of({"suite": "libero_plus_camera", "sample": size}).trials for size in (5, 20))
    assert {trial.key for trial in small} < {trial.key for trial in large}
    assert len(large) == 20
    assert len({EXTENDED_SUITES["libero_plus_camera"].locate(trial.task.number)[0] for trial in large}) == 4


def test_a_set_of_suites_is_refused_for_its_first_kind_that_cannot_run():
    with pytest.raises(SimyardError, match=r"tasks.0 \(libero_plus_light\): .* lacks"):
        plan_of({"suite": "libero_plus", "sample": 1})


def test_a_changed_file_changes_only_its_own_trials_and_a_moved_checkout_none(edited):
    entry = {"suite": "libero_goal_lan", "tasks": 2, "seeds": 1}
    before = [trial.key for trial in plan_of(entry).trials]
    file = edited(PRO) / "bddl_files" / "libero_goal_lan" / f"{DRAWER}.bddl"
    file.write_text(file.read_text().replace("Please", "Kindly"))
    assert [trial.key in before for trial in plan_of(entry).trials] == [False, True]


def plus_table(solved, *entries):
    """Gives the paper's table for an agent that solves every task of one suite, and no other."""
    trials = plan_of(*entries).trials
    scores, rows = [], []
    for suite in dict.fromkeys(trial.task.group for trial in trials):
        own = [trial for trial in trials if trial.task.group == suite]
        result = {"suite": suite, "agent": "random", "seed": 0, "status": "success" if suite == solved else "failure"}
        rows += [result | {"task": trial.task.name} for trial in own]
        scores.append(score_of(own, [], rows[-len(own) :]))
    tables = tables_of({"scores": scores, "trials": rows, "unfinished": []})
    return next(table for table in tables if table.name == "libero_plus")


def test_the_papers_table_weighs_kinds_by_their_tasks_and_leaves_out_a_cut_one():
    entries = [{"suite": f"libero_plus_{kind}", "sample": 2} for kind in ("language", "camera")]
    table = plus_table("libero_plus_camera", *entries, {"suite": "libero_plus_robot", "tasks": [0]})
    header, row = grid(table)
    assert header[2:] == ["Camera", "Robot (1 of 1550 tasks: 0)", "Language", "Total (2 of 7 kinds)"]
    assert row[-1].startswith(f"{100 * 1599 / (1599 + 1537):.1f} (")
    assert "libero_plus_camera is a random 2 of 1599 tasks." in table.caption


def test_the_papers_table_pools_a_kind_only_if_it_has_all_four_suites():
    suites = [*(f"{base}_plus_camera" for base in BASE_SUITES), "libero_goal_plus_robot"]
    cells = plus_table("libero_goal_plus_camera", *({"suite": suite, "sample": 1} for suite in suites)).cells
    assert cells[("random", "all suites"), "Camera"].rate == pytest.approx(408 / 1599)
    assert cells[("random", "libero_goal"), "Total (2 of 7 kinds)"].rate == pytest.approx(408 / (408 + 409))
    assert (("random", "all suites"), "Robot") not in cells


@pytest.mark.slow
def test_an_evaluation_writes_the_papers_table():
    tasks = [{"suite": "libero_goal_lan", "sample": 1, "settings": {"max_steps": 2}}]
    assert run_eval(agents=RANDOM, tasks=tasks)["errors"] == 0
    assert "| libero_goal | 0.0 (" in Path("out/tables/libero_pro.md").read_text()
    assert 'id="table-libero_pro"' in Path("out/report.html").read_text()
