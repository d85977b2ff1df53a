"""The game with the embedded model, from its button on."""

import re

import pytest
from playwright.sync_api import expect
from support.mock_hub import MockHub
from support.tiny_chat_model import write_tiny_chat_model

pytestmark = pytest.mark.slow

THINKING_MS = 900_000  # the first run fetches 5.1 GB, and the page is drawn on the same cores
# Drawing a frame a second leaves the processor to the model. The script also notes each draft that is streamed.
WATCH = """
const nextFrame = requestAnimationFrame;
window.requestAnimationFrame = (draw) => setTimeout(() => nextFrame(draw), 1000);
window.streamed = [];
window.EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => streamed.push(...(JSON.parse(data).drafts ?? [])));
  }
};
"""


def _press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def _reply_to(page, text):
    replies = page.get_by_role("log", name="Conversation").locator(".line", has_text="· embedded:")
    before = replies.count()
    page.get_by_label("Message").fill(text)
    page.get_by_label("Message").press("Enter")
    expect(replies).to_have_count(before + 1, timeout=THINKING_MS)
    return replies.last


def test_a_conversation_and_an_errand_are_played_with_the_real_model(serve, visit):
    page = visit(api := serve(speed=1), script=WATCH)
    expect(page.get_by_text("Offline · rules stand in")).to_be_visible()
    _press(page, "Start a real model")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".badge")).to_contain_text("embedded:ibm-granite/granite-3.3-2b", timeout=THINKING_MS)

    _press(page, "Samir")
    expect(_reply_to(page, "Do you know Maya?")).to_contain_text(re.compile("Maya|she", re.I))
    follow_up = _reply_to(page, "Where does she work?")
    expect(follow_up).to_contain_text(re.compile("cafe|Kettle", re.I))
    expect(follow_up).to_contain_text(page.evaluate("streamed.at(-1).text"))

    page.get_by_label("Message").fill("could you grab a coffee and run it over to Elena")
    page.get_by_label("Message").press("Control+Enter")
    card = page.get_by_role("article", name="Task: could you grab")
    card.get_by_role("button", name="Accept").click(timeout=THINKING_MS)
    _press(page, "4x speed")
    expect(card).to_contain_text("Samir handed coffee to Elena.", timeout=THINKING_MS)
    (errand,) = api.get("/state").json()["state"]["errands"].values()
    assert errand["interpreted_by"].startswith("embedded:")


def test_a_failed_download_is_explained_and_the_offline_town_goes_on(serve, visit, tmp_path, monkeypatch):
    with MockHub(write_tiny_chat_model(tmp_path / "tiny")) as hub:
        hub.refuses_weights = True
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        page = visit(serve(), script=WATCH)
        expect(page.get_by_role("region", name="Embedded model")).to_contain_text("5.1 GB download")
        _press(page, "Start a real model")
        expect(page.get_by_role("alert")).to_contain_text(re.compile("the town stays offline.*cannot fetch the model"))
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.get_by_label("Message").fill("Hello")
    page.get_by_label("Message").press("Enter")
    expect(page.get_by_role("log", name="Conversation")).to_contain_text("· offline rules")
