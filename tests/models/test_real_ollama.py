"""The server back ends against a real Ollama on loopback, serving a small text-only model."""

import os
import shutil
import subprocess
import time
from typing import Literal

import httpx
import pytest
from pydantic import BaseModel
from support.fake_model_server import free_port
from support.town import done, events

from simyard.models import Model, ModelConfig, ModelError
from simyard.models.backends.hub import model_folder
from simyard.models.vision import require_vision
from simyard.town import MindConfig, Town, load_scenario
from simyard.town.scenario.growth import with_population

pytestmark = pytest.mark.skipif(not shutil.which("ollama"), reason="needs the ollama program on PATH")

TEMPLATE = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"


class Sky(BaseModel):
    colour: Literal["blue", "green"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    home, host = tmp_path_factory.mktemp("ollama"), f"127.0.0.1:{free_port()}"
    environment = os.environ | {"OLLAMA_HOST": host, "HOME": str(home), "OLLAMA_NO_CLOUD": "1"}
    weights = model_folder("HuggingFaceTB/SmolLM2-135M-Instruct", ["*.json", "*.safetensors", "*.txt"])
    # Ollama refuses the links that the hub's cache is made of.
    shutil.copytree(weights, home / "weights")
    (home / "Modelfile").write_text(f'FROM ./weights\nTEMPLATE """{TEMPLATE}"""\n')
    with subprocess.Popen(["ollama", "serve"], env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(100):
                try:
                    httpx.get(f"http://{host}")
                    break
                except httpx.ConnectError:
                    time.sleep(0.1)
            subprocess.run(["ollama", "create", "smol"], cwd=home, env=environment, check=True, capture_output=True)
            yield f"http://{host}"
        finally:
            server.terminate()
    shutil.rmtree(home)


@pytest.fixture(params=["ollama", "openai_compatible", "openai"])
def connect(request, address, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "unused-by-ollama")
    defaults = {"backend": request.param, "model": "smol", "base_url": address, "temperature": 0, "retries": 0}
    return lambda **settings: Model(ModelConfig(**defaults | settings))


def test_it_answers_and_counts_tokens(connect):
    reply = connect().ask("What is the capital of France? Answer briefly.")
    assert "Paris" in reply.text
    assert reply.input_tokens > 8 and reply.output_tokens > 0


def test_it_follows_a_schema(connect):
    assert connect().ask_structured("What colour is the sky? Answer in JSON.", Sky) == Sky(colour="blue")


def test_a_cut_off_reply_is_an_error(connect):
    with pytest.raises(ModelError, match="cut off"):
        connect(max_tokens=3).ask("Tell me a long story.")


def test_a_blind_model_is_refused(connect):
    with pytest.raises(ModelError, match="cannot see images"):
        require_vision(connect(max_tokens=16))


def test_an_unknown_model_is_named(connect):
    with pytest.raises(ModelError, match=r"404.*smoll"):
        connect(model="smoll").ask("hello")


def test_a_town_plans_and_talks_through_it(address):
    mind = MindConfig(provider="ollama", model="smol", base_url=address)
    with Town(None, with_population(load_scenario(), 2), mind=mind) as town:
        assert done(town, "Samir", "Meet Maya")["status"] == "completed"
        assert "ollama:smol" in {each["by"] for each in events(town, "speech")} and events(town, "planned")
