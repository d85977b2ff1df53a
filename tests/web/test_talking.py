"""The game's Talk page: lines on their way, suggestions, a sale, older lines, and news with a stance."""

import pytest
from playwright.sync_api import expect

from simyard.town import Town
from simyard.town.play.speaking import chat

pytestmark = pytest.mark.slow


def _press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_a_line_shows_at_once_and_suggestions_lead_to_a_sale(serve, visit):
    page = visit(api := serve())
    log = page.get_by_role("log")
    api.post("/commands", json={"type": "pace", "paused": True})
    _press(page, "Samir", "What do you sell?")
    expect(log).to_contain_text("What do you sell?on the way")
    api.post("/commands", json={"type": "pace", "paused": False})
    _press(page, "Where can I get lantern paper?", "Yes please.")
    expect(log).to_contain_text("Here you are: lantern paper, for 2 credits.")
    expect(log).not_to_contain_text("on the way")


def test_the_first_line_is_still_there_after_two_hundred_more(serve, visit):
    with Town("t.db") as town:
        for resident, line in [("maya", "The very first"), *[("maya", "Hello")] * 30, *[("samir", "Hello")] * 80]:
            chat(town, resident, line)
    page = visit(serve())
    _press(page, "Earlier lines")
    expect(page.get_by_role("log")).to_contain_text("The very first")


def test_a_player_picks_a_claim_and_denies_it(serve, visit):
    page = visit(api := serve())
    _press(page, "Tell news", "Deny")
    expect(page.get_by_role("log")).to_contain_text("As I see it, this is false")
    assert [(news["id"], news["denied_by"] >= 2) for news in api.get("/news").json()["news"]] == [("otter", True)]
