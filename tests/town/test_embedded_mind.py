"""Starting the embedded model in a running town. A tiny random model comes from a mock of the hub."""

import json
import threading
import time

import pytest
from support.command_line import first
from support.mock_hub import MockHub
from support.tiny_chat_model import write_tiny_chat_model
from support.town import serving

from simyard.models import Model, ModelError, Reply
from simyard.town import MindConfig, Town
from simyard.town.play.live import LiveTown
from simyard.town.play.speaking import chat
from simyard.town.state.clock import TICK_S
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
        assert (offer["state"], round(offer["download_bytes"] / 1e9, 1), hub.requests) == ("offered", 5.1, 0)
        status = _start(api)
        assert (status["state"], status["embedded"]["state"]) == ("offline", "failed")
        assert "cannot fetch the model ibm-granite/granite-3.3-2b-instruct" in status["embedded"]["error"]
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


def test_a_slow_reply_is_streamed_and_is_not_given_up_on(monkeypatch):
    may_finish = threading.Event()
    with Town(mind=MindConfig(provider="embedded")) as town:

        def answer_slowly(question, on_spoken):
            if question.kind != "chat":
                return town.mind.answer_offline(question)
            on_spoken("Good morning.")
            may_finish.wait()
            return {"thought": question.thought, "by": "a mock", "answer": {"say": "Good morning."}, "recalled": []}

        monkeypatch.setattr(town.mind, "answer", answer_slowly)
        town.command(type="pace", speed=4)
        town.command(type="chat", resident="Maya", text="How are you?")
        while not (key := town.world.people["maya"].listening_for):
            town.tick()
        expires = town.world.thoughts[key].expires = town.world.now + 8 * TICK_S
        live = LiveTown(town)
        live.start()
        first(lambda: town.world.now >= expires - TICK_S)
        time.sleep(0.3)
        number, updates = live.updates_after(0)
        assert json.loads(updates[-1])["drafts"] == [{"resident": "maya", "player": "visitor", "text": "Good morning."}]
        may_finish.set()
        first(lambda: town.world.now > expires)
        live.stop()
        update = json.loads(live.updates_after(number)[1][0])
        assert "drafts" not in update
        assert ("Good morning.", "a mock") in [(event["text"], event.get("by")) for event in update["events"]]


def test_the_rules_answer_if_the_notes_cannot_be_embedded(monkeypatch):
    def embed(self, texts):
        if "I sell coffee for free." in texts:
            raise ModelError("out of memory")
        return [[1.0, 0.0]] * len(texts)

    monkeypatch.setattr(Model, "embed", embed)
    monkeypatch.setattr(Model, "stated_weights", lambda self, **_: "")
    monkeypatch.setattr(Model, "probe", lambda self, request: Reply("question"))
    with Town(mind=MindConfig(provider="embedded")) as town:
        said = chat(town, "maya", "What do you sell?")
    assert "coffee" in said["reply"] and "the embedding model failed" in said["by"]
