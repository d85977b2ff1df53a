"""The server back ends against a real Ollama on loopback, serving a small text-only model."""

from pathlib import Path
from typing import Literal

import pytest
import yaml
from pydantic import BaseModel
from support.command_line import simyard_json
from support.real_ollama import needs_ollama, serving_smol
from support.town import done, events

from simyard.models import Message, Model, ModelConfig, ModelError, Request
from simyard.models.identity import weights_of
from simyard.models.vision import require_vision
from simyard.town import MindConfig, Town, load_scenario
from simyard.town.scenario.generate.growth import with_population

pytestmark = needs_ollama


class Sky(BaseModel):
    colour: Literal["blue", "green"]


@pytest.fixture(scope="module")
def address():
    with serving_smol() as url:
        yield url


@pytest.fixture(params=["ollama", "openai_compatible", "openai"])
def connect(request, address, monkeypatch):
    """Ollama is not recognised at /v1 here, so that each API is tried against a real server."""
    monkeypatch.setattr("simyard.models.backends.servers.openai.ollama_behind", lambda *_: None)
    monkeypatch.setenv("OPENAI_API_KEY", "unused-by-ollama")
    defaults = {"backend": request.param, "model": "smol", "base_url": address, "temperature": 0, "retries": 0}
    defaults["timeout_s"] = 3600
    return lambda **settings: Model(ModelConfig(**defaults | settings))


def test_it_answers_and_counts_tokens(connect):
    reply = connect().ask("What is the capital of France? Answer briefly.")
    assert "Paris" in reply.text
    assert reply.input_tokens > 8 and reply.output_tokens > 0


def test_it_follows_a_schema(connect):
    assert connect().ask_structured("What colour is the sky? Answer in JSON.", Sky) == Sky(colour="blue")


def test_thinking_can_be_turned_off_for_a_model_that_never_thinks(connect):
    assert "Paris" in connect(think=False).ask("What is the capital of France? Answer briefly.").text


def test_a_cut_off_reply_is_an_error(connect):
    with pytest.raises(ModelError, match="cut off"):
        connect(max_tokens=3).ask("Tell me a long story.")


def test_a_blind_model_is_refused(connect):
    with pytest.raises(ModelError, match="cannot see images"):
        require_vision(connect(max_tokens=16))


def test_an_unknown_model_is_named(connect):
    with pytest.raises(ModelError, match=r"404.*smoll"):
        connect(model="smoll").ask("hello")


@pytest.mark.parametrize("backend", ["openai_compatible", "openai"])
def test_it_samples_alike_at_either_of_its_addresses(address, monkeypatch, backend):
    monkeypatch.setenv("OPENAI_API_KEY", "unused-by-ollama")

    def story(backend):
        config = ModelConfig(backend=backend, model="smol", base_url=address, max_tokens=12, timeout_s=3600)
        reply = Model(config).probe(Request((Message("Tell me a story."),)))
        assert reply.weights == weights_of(config) and len(reply.weights) == 64
        return reply.text

    story("ollama")  # so that both of the next find the prompt in the cache, and round alike
    assert story(backend) == story("ollama")


@pytest.mark.slow
def test_a_town_plans_and_talks_through_it(address):
    mind = MindConfig(provider="ollama", model="smol", base_url=address, timeout_s=3600)
    with Town(None, with_population(load_scenario(), 2), mind=mind) as town:
        assert done(town, "Samir", "Meet Maya")["status"] == "completed"
        assert "ollama:smol" in {each["by"] for each in events(town, "speech")} and events(town, "planned")


@pytest.mark.slow
def test_the_rumour_example_runs_through_it_and_reports_its_fallbacks(address):
    experiment = yaml.safe_load((Path(__file__).parents[2] / "examples/town/experiments/rumour.yaml").read_text())
    surveys = [{"id": "rats", "at": "09:00", "question": "Are there rats in the cafe?", "choices": ["yes", "no"]}]
    arms = {name: experiment["arms"][name] for name in ("control", "rumour")}
    smaller = {"residents": 4, "hours": 1, "seeds": 1, "arms": arms, "surveys": surveys}
    Path("rumour.yaml").write_text(yaml.safe_dump(experiment | smaller))
    model = ["--provider", "ollama", "--model", "smol", "--base-url", address, "--model-option", "timeout_s=3600"]
    result = simyard_json("town", "experiment", "rumour.yaml", *model)
    assert not result["stand_in"] and not result["errors"] and result["fallbacks"] < result["decisions"]
    assert f"{result['fallbacks']} of {result['decisions']} decisions" in Path(result["report"]).read_text()
    assert "ollama:smol" in Path(result["tables"]["answers"]).read_text()
