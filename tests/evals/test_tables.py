import csv
import io
import runpy
from pathlib import Path

import numpy as np
import pytest
from support.evals import run_eval

from simyard.errors import SimyardError
from simyard.evals.report.table_formats import write_csv, write_latex, write_markdown
from simyard.evals.scoring.tables import Cell, Table
from simyard.robot import EvalCallback, RobotConfig, RobotPolicy
from simyard.runs import open_run
from simyard.stats.rates import Tally

EXAMPLE = Path(__file__).parents[2] / "examples" / "robot" / "train_with_tensorboard.py"
MOCK = {"mock_environment": True, "max_steps": 20}
POLICY = """
from pathlib import Path
from simyard.robot import RobotPolicy

class Gain(RobotPolicy):
    uses_images, stand_in, loaded = False, True, 0

    def __init__(self, checkpoint):
        self.gain, Gain.loaded = float(Path(checkpoint).read_text()), Gain.loaded + 1
        assert Gain.loaded == 1

    def act(self, seen):
        return [[*self.gain * (seen.sensors["target_pos"] - seen.sensors["robot0_eef_pos"]), 0, 0, 0, 0]]

    def close(self):
        Gain.loaded -= 1
"""


def _csv(name):
    return list(csv.DictReader(Path("out/tables", name).read_text("utf-8-sig").splitlines()))


def _curve(checkpoint="ckpt/*.h5"):
    Path("p.py").write_text(POLICY)
    tasks = [{"suite": suite, "tasks": 2, "settings": MOCK} for suite in ("libero_goal", "libero_object")]
    agent = {"policy": "p.py:Gain", "policy_options": {"checkpoint": checkpoint}}
    return run_eval(agents={"mine": agent}, tasks=tasks, seeds=2)


@pytest.mark.slow
def test_a_glob_of_checkpoints_gives_a_curve_and_later_only_new_ones_run():
    Path("ckpt").mkdir()
    for name, gain in {"step=900-loss=0.75": 0, "step=10000-loss=0.25": 20, "last": 20}.items():
        Path(f"ckpt/{name}.h5").write_text(str(gain))
    assert _curve()["ran"] == 16
    assert [(row["step"], row["suite"], row["rate"], row["trials"]) for row in _csv("curve.csv")] == [
        (step, f"{suite} (2 of 10 tasks: 0-1)", rate, "4")
        for step, rate in (("900", "0.0"), ("10000", "1.0"))
        for suite in ("libero_goal", "libero_object")
    ]
    assert len(_csv("tasks.csv")) == 8 and "Training step" in Path("out/tables/curve.svg").read_text()
    markdown = Path("out/tables/suites.md").read_text()
    assert "| mine@10000 (stand-in: mock) | 100.0 (51.0–100.0) | 100.0 (51.0–100.0) |\n" in markdown
    assert "Trials in a cell: 4." in markdown and "max_steps: 20" in markdown

    Path("ckpt/step=20000.h5").write_text("10")
    assert _curve()["ran"] == 8
    _curve("ckpt/last.h5")
    assert list(Path("out/tables").glob("curve.*")) == []


@pytest.mark.parametrize(("names", "cause"), [([], "matches no checkpoint"), (["a1", "b1"], "both seem to be step 1")])
def test_a_glob_that_gives_no_curve_is_refused(names, cause):
    for name in names:
        Path(f"{name}.h5").write_text("1")
    with pytest.raises(SimyardError, match=f"agents.mine: .*{cause}"):
        _curve("*.h5")


def _cell(successes, trials):
    return Cell.of([Tally(successes, trials - successes)])


def test_only_whole_suites_go_under_their_own_names_and_into_a_mean():
    agents = {"whole": {"baseline": "random"}, "cut": {"policy": "mock"}}
    tasks = [
        {"suite": "libero_goal", "settings": MOCK},
        {"suite": "libero_10", "settings": MOCK, "agents": ["whole"]},
        {"suite": "libero_10", "settings": MOCK, "agents": ["cut"], "tasks": [0, 1, 7]},
    ]
    run_eval(agents=agents, tasks=tasks)
    assert {(row["agent"].split()[0], row["suite"], row["trials"]) for row in _csv("suites.csv")} == {
        *(("whole", "libero_goal", "10"), ("whole", "libero_10", "10"), ("whole", "Mean", "20")),
        *(("cut", "libero_goal", "10"), ("cut", "libero_10 (3 of 10 tasks: 0-1, 7)", "3")),
    }


def test_the_mean_weighs_suites_alike_and_its_interval_covers():
    assert Cell.mean([_cell(9, 10), _cell(100, 1000)]).rate == pytest.approx(0.5)
    rng = np.random.default_rng(0)
    for rates, trials in (([0.98, 0.97, 0.95, 0.85], 500), ([0.9, 0.6, 0.2, 0.5], 20), ([0.95, 0.9], 50)):
        ends = np.array(
            [Cell.mean([_cell(rng.binomial(trials, p), trials) for p in rates]).interval for _ in range(1000)]
        )
        assert 0.92 < np.mean((ends[:, 0] <= np.mean(rates)) & (np.mean(rates) <= ends[:, 1])) < 0.98


@pytest.mark.parametrize(
    ("write", "name", "line"),
    [
        (write_csv, "=A1", """"'=A1","a_b",1,2,1,0.5,0.095,1.0"""),
        (write_markdown, "<b>|\n*x*", r"| \<b\>\| \*x\* | 50.0 (9.5–100.0), 1 error |"),
        (write_latex, r"[\input{x}&5%", r"{[}\textbackslash{}input\{x\}\&5\% & 50.0 (9.5--100.0), 1 error \\"),
    ],
)
def test_a_name_stays_text(write, name, line):
    write(
        Table("suites", ("agent",), "suite", {((name,), "a_b"): Cell.of([Tally(1, 0, 1)])}, []), file := io.StringIO()
    )
    assert line in file.getvalue().splitlines()


class Reaches(RobotPolicy):
    uses_images, stand_in, gain = False, True, 0

    def act(self, seen):
        if self.gain < 0:
            raise KeyboardInterrupt
        return [[*self.gain * (seen.sensors["target_pos"] - seen.sensors["robot0_eef_pos"]), 0, 0, 0, 0]]


def test_a_callback_scores_the_policy_as_it_is_at_each_due_step():
    policy = Reaches()
    with EvalCallback(RobotConfig(task="0", episodes=3, **MOCK), every=10) as score:
        before = score(policy, 0)
        policy.gain = 20
        assert score(policy, 5) == {}
        after = score(policy, 10)
        assert {open_run(run).manifest.details["checkpoint"] for run in Path("runs").iterdir()} == {
            "step 0",
            "step 10",
        }
        policy.gain = -1
        with pytest.raises(KeyboardInterrupt):
            score(policy, 20)
    assert (before["success_rate"], before["failures/out_of_steps"]) == (0, 3)
    assert (after["success_rate"], after["success_rate_low"], after["failures/out_of_steps"]) == (1, 0.439, 0)


@pytest.mark.slow
def test_the_example_logs_a_rising_curve_that_tensorboard_reads():
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    runpy.run_path(str(EXAMPLE))
    points = EventAccumulator("runs/tensorboard/mock-environment").Reload().Scalars("eval/success_rate")
    assert [point.step for point in points] == list(range(0, 301, 50))
    assert points[0].value < 0.3 and points[-1].value == 1
