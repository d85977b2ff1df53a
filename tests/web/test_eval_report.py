from pathlib import Path

from support.command_line import server_of
from support.evals import BASELINES, own_agent, run_eval

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_report_shows_intervals_keeps_text_as_text_and_links_to_replays(visit):
    agents = BASELINES | {MARKUP: own_agent(f"raise ValueError({MARKUP!r})")}
    result = run_eval(agents=agents, tasks=[{"suite": "town_recall", "tasks": 6}])
    page = visit(Path(result["report"]).as_uri())
    assert "61% to 100%" in page.locator("#scores").inner_text()
    assert "better" in page.locator("#comparisons").inner_text()
    assert f"ValueError: {MARKUP}" in page.locator("#causes").inner_text()
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]
    links = page.locator("details a")
    assert links.count() == 18
    query = links.nth(1).get_attribute("href").partition("?")[2]
    with server_of("view", "out") as client:
        replay = visit(client, f"?{query}")
        replay.get_by_text("oracle baseline").first.wait_for()
