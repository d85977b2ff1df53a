import json
from pathlib import Path

import av
import pytest
from support.evals import run_eval, trials_in
from typer.testing import CliRunner

from simyard.cli import app

STILL = {"suite": "libero_goal", "tasks": [0], "settings": {"mock_environment": True, "max_steps": 3}}


@pytest.fixture(scope="module")
def evaluation(tmp_path_factory):
    """Two trials that fail, and two that are made out to be a success and an error."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("evaluation"))
        run_eval(agents={"../a": {"policy": "mock"}}, tasks=[STILL], seeds=4)
        trials = trials_in()
        trials[0]["status"], trials[2]["status"] = "success", "error"
        Path("out/results.json").write_text(json.dumps({"trials": trials}))
        return Path("out").absolute()


def video(*arguments, expect=0):
    done = CliRunner().invoke(app, ["video", *map(str, arguments), "--width", "320", "--height", "180", "--json"])
    assert done.exit_code == expect, done.output
    return json.loads(done.stdout)


def test_each_failure_gets_a_video_and_a_second_command_draws_only_the_rest(evaluation):
    (first,) = video(evaluation, "--failures", "--limit", 1, "-o", "videos")["videos"]
    written = Path(first["path"]).stat().st_mtime_ns
    result = video(evaluation, "--failures", "--cause", "out_of_steps", "-o", "videos")
    assert [(row["seed"], row["stand_in"]) for row in result["videos"]] == [(1, True), (3, True)]
    assert sorted(Path("videos").absolute().iterdir()) == [Path(row["path"]) for row in result["videos"]]
    assert Path(first["path"]).stat().st_mtime_ns == written
    with av.open(result["videos"][1]["path"]) as file:
        assert sum(1 for _ in file.decode(video=0)) == 4


def test_a_failure_whose_record_is_gone_is_listed_with_no_video(evaluation):
    Path("results.json").write_bytes((evaluation / "results.json").read_bytes())
    result = video(".", "--failures")
    assert [(row["path"], len(row["warnings"])) for row in result["videos"]] == [(None, 1)] * 2


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        ([], "add --failures"),
        (["--failures", "--agent", "b"], "no agent 'b'"),
        (["--failures", "--cause", "out_of_step"], "out_of_steps"),
        (["--failures", "-o", "all.mp4"], "name a folder"),
    ],
)
def test_a_wrong_flag_names_its_cure(evaluation, flags, cure):
    assert cure in video(evaluation, *flags, expect=2)["error"]
