from pathlib import Path

from playwright.sync_api import expect
from support.command_line import server_of
from support.evals import BASELINES, own_agent, run_eval

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_report_shows_intervals_keeps_text_as_text_and_links_to_replays(visit):
    agents = BASELINES | {MARKUP: own_agent(f"raise ValueError({MARKUP!r})")}
    result = run_eval("runs/eval-mine", agents=agents, tasks=[{"suite": "town_recall", "tasks": 8}])
    page = visit(Path(result["report"]).as_uri())
    assert "68% to 100%" in page.locator("#scores").inner_text()
    assert "better" in page.locator("#comparisons").inner_text()
    assert f"ValueError: {MARKUP}" in page.locator("#causes").inner_text()
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]
    links = page.locator("details a")
    assert links.count() == 24
    query = links.nth(1).get_attribute("href").partition("?")[2]
    with server_of("view") as client:
        replay = visit(client, f"?{query}")
        replay.get_by_text("oracle baseline").first.wait_for()
        replay.close()
        listing = visit(client)
        listing.get_by_label("Filter").fill("onerror town_recall")
        expect(listing.get_by_role("list", name="Runs").get_by_role("listitem")).to_have_count(8)
        listing.get_by_role("link", name="eval-mine").click()
        assert listing.evaluate("getComputedStyle(document.querySelector('table')).borderCollapse") == "collapse"
        listing.locator("#causes a").first.click()
        listing.get_by_text("Recorded ·").wait_for()
        listing.close()
