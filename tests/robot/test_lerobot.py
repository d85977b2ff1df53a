import io
import json
import subprocess
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from PIL import Image
from support.command_line import simyard, simyard_json
from support.robot import Repeats, needs_gl, of_type, run_robot, toward_target

from simyard.errors import SimyardError
from simyard.robot.dataset import write_dataset
from simyard.robot.policies.lerobot import lerobot_python
from simyard.runs import open_run


def test_only_successes_are_written_and_each_action_goes_with_what_was_seen_before_it():
    seen = []

    def fails_second(observation):
        seen.append(observation)
        episode = sum(not each["robot0_eef_pos"].any() for each in seen)
        return [{"action": [0, 0, 1, 0, 0, 0, 0]}] if episode == 2 else toward_target(observation)

    summary, events = run_robot(Repeats(fails_second), mock_environment=True, task=0, episodes=3, max_steps=20)
    info = write_dataset(run := open_run(summary.run_dir), Path("set"))
    rows = pq.read_table("set/data").to_pylist()
    assert (info["total_episodes"], len(rows)) == (2, len(seen) - 20)
    assert rows[1]["action"] == pytest.approx(of_type(events, "steps")[0]["actions"][1])
    assert np.array_equal(Image.open(io.BytesIO(rows[1]["observation.images.image"]["bytes"])), seen[1]["front_camera"])
    spread = json.loads(Path("set/meta/stats.json").read_text())["action"]["std"]
    assert spread == pytest.approx(np.std([row["action"] for row in rows], axis=0), abs=1e-5)
    with pytest.raises(SimyardError, match="already exists"):
        write_dataset(run, Path("set"))


@pytest.mark.slow
@needs_gl
def test_lerobot_opens_a_recorded_set_and_its_untrained_policies_run():
    task = ("--suite", "90", "--task", "20")
    recorded = simyard_json("robot", "record", *task, "--episodes", 2, "-o", "set")
    script = Path(__file__).parents[1] / "support" / "lerobot_checks.py"
    done = subprocess.run([*lerobot_python(), script, "set"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    opened = json.loads(done.stdout.splitlines()[-1])
    assert (opened["episodes"], opened["frames"], opened["task"]) == (2, recorded["frames"], "turn on the stove")
    assert opened["shapes"] == {"observation.images.image2": [3, 256, 256], "observation.state": [8], "action": [7]}
    assert opened["action"] == pytest.approx(
        of_type(open_run(recorded["run_dir"]).events(), "steps")[-1]["actions"][-1]
    )
    for kind in ("act", "smolvla"):
        result = simyard_json("robot", "run", *task, "--policy", kind, "--checkpoint", kind, "--max-steps", 8)
        (steps,) = of_type(open_run(result["run_dir"]).events(), "steps")
        assert (result["policy"], result["errors"], len({tuple(action) for action in steps["actions"]})) == (kind, 0, 8)
    assert "holds a smolvla" in simyard("robot", "run", "--policy", "act", "--checkpoint", "smolvla", expect=2).stderr
