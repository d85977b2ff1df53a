"""The main pages in a stock Firefox, which Playwright drives over WebDriver BiDi."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.command_line import server_of
from support.twin_runs import run_in_room

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox on PATH")
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=program)


def test_the_game_draws_the_town_and_an_errand_is_done(serve, visit):
    page = visit(serve())
    page.get_by_role("button", name="Ask Samir").click()
    page.get_by_role("button", name="Assign task").click()
    expect(page.get_by_role("article")).to_contain_text("Samir handed coffee to Elena.")
    colours = (
        "new Set(new Uint32Array(simyard.renderer.canvas.getContext('2d').getImageData(0, 0, 200, "
        "200).data.buffer)).size"
    )
    assert page.evaluate(colours) > 100
    for name in ("Town", "Scenario editor", "Validate"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_role("dialog").locator("output")).to_have_text("Valid: 5 residents.")


def test_the_viewer_lists_and_replays_a_twin_run(visit):
    summary, _ = run_in_room(["Turn left 90 degrees.", "Move forward 1 m."])
    with server_of("view", "runs") as api:
        page = visit(api, expected=["WebGL"])  # with no display, Firefox has none, and the page says so
        page.get_by_role("link", name=summary.run_dir.name).click()
        page.get_by_role("button", name="Next decision").click()
        expect(page.locator("blockquote")).to_have_text("Move forward 1 m.")
        expect(page.locator("[data-ready]").or_(page.get_by_text("The 3D view cannot be shown"))).to_be_visible()
        page.close()
