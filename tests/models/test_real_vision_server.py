"""SmolVLM-256M behind a real Ollama flies through Kibo. .ci/vision-server converts the model."""

from pathlib import Path

import pytest
import yaml
from support.command_line import simyard_json
from support.real_ollama import VISION_MODEL, needs_ollama, serving

from simyard.models import Reply
from simyard.runs import open_run

ROOT = Path(__file__).parents[2]

pytestmark = [
    pytest.mark.slow,
    needs_ollama,
    pytest.mark.skipif(not VISION_MODEL.is_dir(), reason="needs the model that .ci/vision-server converts"),
]


@pytest.fixture(scope="module")
def walk(shared_data):
    kibo = shared_data / "twin" / "kibo" / "kibo.usdc"
    if not kibo.is_file():
        pytest.skip("needs Kibo in ../shared/data/twin/kibo")

    def walk(backend, steps, **agent):
        """The decisions and the replies of a run, which must verify."""
        settings = yaml.safe_load((ROOT / "examples" / "twin" / "kibo.yaml").read_text())
        settings["agents"] |= agent
        settings["vlm"] = {"backend": backend, "model": "smolvlm", "base_url": address, "temperature": 0}
        settings["vlm"] |= {"concurrency": 1, "timeout_s": 3600}
        if agent["action_mode"] == "text":  # or so small a model repeats a sentence until it is cut off
            settings["vlm"]["extra_body"] = {"frequency_penalty": 1.5}
        Path("kibo.yaml").write_text(yaml.safe_dump(settings))
        summary = simyard_json("twin", "run", "-c", "kibo.yaml", "--usd", kibo, "--duration", steps, "--headless")
        assert summary["status"] == "finished" and simyard_json("verify", summary["run_dir"])["ok"]
        run = open_run(summary["run_dir"])
        assert not run.manifest.stand_in and not any("sees images" in each for each in summary["warnings"])
        return list(run.events()), [Reply(**call["reply"]) for call in run.calls() if "step" in call]

    with serving("smolvlm", VISION_MODEL) as address:
        yield walk


def test_in_text_mode_each_reply_is_recorded_as_the_model_wrote_it(walk):
    decisions, replies = walk("openai_compatible", 2, action_mode="text")
    assert len(decisions) == 2 and [each["raw_text"] for each in decisions] == [reply.text for reply in replies]
    assert all(reply.output_tokens and not reply.unseeded for reply in replies)


@pytest.mark.parametrize("backend", ["ollama", "openai_compatible"])
def test_in_choice_mode_the_move_follows_the_servers_probabilities(walk, backend):
    (decision,), replies = walk(backend, 1, action_mode="choice", choice_by="looking", start_yaw=270)
    chances = dict(zip(("centre", "left", "right"), (reply.scores["Yes"] for reply in replies), strict=True))
    # Three pictures give three chances; a model that got no picture would give one.
    assert len(set(chances.values())) == 3 and all(0 < chance < 1 for chance in chances.values())
    likeliest = max(chances, key=chances.get)
    assert decision["choice"]["picked"] == (likeliest if chances[likeliest] >= 0.5 else "search")
