"""examples/eval/tools.yaml, with a small model behind a real Ollama; and the robot's trials with tools."""

import shutil
from pathlib import Path

import pytest
import yaml
from support.evals import eval_file, trials_in
from support.real_ollama import needs_ollama, serving_smol
from support.tool_trials import calls_in, scripted, tool_trial

from simyard import evaluate, open_run, verify
from simyard.errors import SimyardError
from simyard.evals.plan import read_plan

EXAMPLES = Path(__file__).parents[2] / "examples" / "eval"
STOVE = {"suite": "libero_goal", "tasks": [7], "settings": {"fast_camera": True}}
# Ollama learns from a template how its model writes a call.
TOOL_TEMPLATE = """<|im_start|>system
Answer with one call, and nothing else.
{{ range .Tools }}{{ .Function.Name }}: {{ .Function.Description }}
{{ end }}<|im_end|>
{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}
{{- range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
"""


@pytest.mark.slow
@needs_ollama
def test_one_file_scores_strands_mcp_and_a_served_model_in_three_worlds():
    shutil.copytree(EXAMPLES / "tool_agents", "tool_agents")
    file = yaml.safe_load((EXAMPLES / "tools.yaml").read_text())
    # So small a model writes a call only when its server holds it to the form of one.
    names = {"enum": ["twin_move", "robot_look", "town_wait"]}
    form = {
        "type": "object",
        "properties": {"name": names, "arguments": {"const": {}}},
        "required": ["name", "arguments"],
    }
    with serving_smol(TOOL_TEMPLATE) as url:
        model = {"backend": "ollama", "model": "smol", "base_url": url, "extra_body": {"format": form}}
        file["agents"]["served"] = {"model": model, "tools": {"max_calls": 2, "views_kept": 0}}
        summary = evaluate(eval_file(**file), output_dir="out")
    trials = trials_in()
    assert (summary["trials"], summary["errors"]) == (9, 0)
    assert all(trial["stand_in"] == (trial["agent"] != "served") for trial in trials)
    assert all(trial["status"] == "success" for trial in trials if trial["stand_in"])
    runs = [open_run(folder) for folder in Path("out").glob("records/*/*")]
    assert len(runs) == 9 and all(verify(run.path) for run in runs)
    assert any(status == "ok" for run in runs if not run.stand_in for _, status in calls_in(run))


@pytest.mark.slow
def test_the_robots_undo_is_off_unless_asked_for_and_then_the_result_says_so():
    calls = ['robot_move {"action": [0, 1, 0, 0, 0, 0, -1]}', 'robot_instruct {"instruction": "turn on the stove"}']
    replies = (calls[0], "robot_undo {}", calls[1])
    outcome, run = tool_trial(scripted(*replies, allow=["undo", "oracle"]), STOVE)
    assert (outcome.status, outcome.departures["undo"], outcome.departures["privileged"]) == (
        "success",
        1,
        "undo, oracle",
    )
    assert outcome.label.endswith("with undo and oracle (privileged)") and verify(run.path)
    outcome, run = tool_trial(scripted(calls[0], max_calls=1), STOVE)
    assert "robot_undo" not in next(run.tool_calls())["tools"] and "privileged" not in outcome.label
    assert (outcome.status, outcome.cause_code) == ("failure", "out_of_calls") and verify(run.path)


def test_a_privileged_policy_is_refused_to_an_agent_that_is_not_allowed_the_oracle():
    agent = scripted("robot_look {}") | {"policy": "skills"}
    with pytest.raises(SimyardError, match=r"privileged.*allow: \[oracle\]"):
        read_plan(Path(eval_file(agents={"agent": agent}, tasks=[STOVE])))
