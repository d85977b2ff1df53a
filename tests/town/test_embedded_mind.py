"""Starting the embedded model in a running town. A tiny random model comes from a mock of the hub."""

import pytest
from support.command_line import first
from support.mock_hub import MockHub
from support.tiny_chat_model import write_tiny_chat_model
from support.town import serving

from simyard.town import Town
from simyard.town.storage.setup import saved_setup

TINY = ("--database", "t.db", "--model", "any/tiny", "--model-option", "embedding_model=")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with MockHub(write_tiny_chat_model(tmp_path / "tiny")) as mock:
        monkeypatch.setenv("HF_ENDPOINT", mock.url)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        yield mock


def _start(api):
    """Presses the button, and gives the mind's status once the start has ended."""
    assert api.post("/mind/embedded").json()["state"] == "starting"
    first(lambda: api.get("/mind").json()["embedded"]["state"] != "starting")
    return api.get("/mind").json()


def _goes_on(api):
    before = api.get("/state").json()["time"]
    return first(lambda: api.get("/state").json()["time"] > before)


def test_nothing_is_fetched_unasked_and_a_failed_download_leaves_the_town_running(hub):
    hub.refuses_weights = True
    with serving("--database", "t.db") as api:
        offer = api.get("/mind").json()["embedded"]
        assert (offer["state"], round(offer["download_bytes"] / 1e9, 1), hub.requests) == ("offered", 3.4, 0)
        status = _start(api)
        assert (status["state"], status["embedded"]["state"]) == ("offline", "failed")
        assert "cannot fetch the model HuggingFaceTB/SmolLM2-1.7B-Instruct" in status["embedded"]["error"]
        assert _goes_on(api)


@pytest.mark.slow
def test_a_town_whose_model_cannot_be_fetched_begins_offline_and_can_try_again(hub):
    hub.refuses_weights = True
    with serving(*TINY, "--provider", "embedded") as api:
        status = api.get("/mind").json()
        assert (status["state"], status["embedded"]["state"]) == ("offline", "failed")
        hub.refuses_weights = False
        status = _start(api)
        assert (status["label"], status["embedded"]["state"]) == ("embedded:any/tiny", "running")
        api.post("/commands", json={"type": "pace", "speed": 4})
        api.post("/commands", json={"type": "join", "name": "Alex"})
        api.post("/commands", json={"type": "chat", "resident": "Maya", "text": "How are you?"})
        assert first(lambda: api.get("/mind").json()["requests"])
    with Town("t.db", read_only=True) as town:
        assert saved_setup(town.store, town.world.meta).model == "embedded:any/tiny"
