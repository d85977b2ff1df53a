"""The game and the live twin, with small real models behind a real Ollama."""

import json
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect
from support import real_ollama
from support.command_line import started
from support.twin_runs import room_settings, verified_events

pytestmark = [pytest.mark.slow, real_ollama.needs_ollama]
PATIENCE_MS = 900_000


def test_the_game_shows_the_models_reply_and_then_that_its_server_has_gone(serve, visit):
    with real_ollama.serving_smol() as address:
        model = ["--provider", "ollama", "--model", "smol", "--base-url", address, "--model-option", "timeout_s=900"]
        page = visit(serve("--residents", 1, *model, speed=1))
        page.get_by_label("Message").fill("Hello! What do you sell?")
        page.get_by_label("Message").press("Enter")
        expect(page.get_by_role("log")).to_contain_text("ollama:smol", timeout=PATIENCE_MS)
        expect(page.locator(".badge")).to_have_text("Live · ollama:smol")
    page.get_by_label("Message").fill("Are you there?")
    page.get_by_label("Message").press("Enter")
    expect(page.locator(".badge")).to_contain_text("Model unreachable")
    expect(page.get_by_role("log")).to_contain_text("rules (fallback")


@pytest.mark.skipif(not real_ollama.VISION_MODEL.is_dir(), reason="needs the model that .ci/vision-server converts")
def test_the_live_twin_shows_the_model_thinking_and_then_its_reply(visit):
    with real_ollama.serving("smolvlm", real_ollama.VISION_MODEL) as address:
        settings = room_settings(simulation={"duration": 1})
        settings["vlm"] = {"backend": "ollama", "model": "smolvlm", "base_url": address, "temperature": 0}
        settings["vlm"] |= {"timeout_s": 900, "check_vision": False}
        settings["agents"] |= {"action_mode": "choice"}
        Path("c.yaml").write_text(yaml.safe_dump(settings))
        with started("twin", "run", "-c", "c.yaml", "--paused", "--json") as process:
            url = next(line for line in process.stderr if line.startswith("Watch at")).split()[-1]
            page = visit(url.partition("?")[0], "?run=.&live", expected=["ERR_CONNECTION"])
            page.get_by_role("button", name="Resume").click()
            expect(page.get_by_text("Thinking for")).to_be_visible()
            (decision,) = verified_events(json.loads(process.stdout.readline())["run_dir"])
            expect(page.locator("blockquote")).to_have_text(decision["raw_text"])
            expect(page.get_by_role("heading", name="ollama:smolvlm")).to_be_visible()
            page.close()
