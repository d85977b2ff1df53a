"""What a player types or draws in the game stays, or the page says what became of it."""

import json
import re
import subprocess
from pathlib import Path

from playwright.sync_api import expect
from support.command_line import SIMYARD, first
from support.fake_model_server import free_port
from support.town import HOUR

from simyard.town import Town, load_scenario


def _press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_a_message_that_is_not_said_comes_back_and_a_draft_outlasts_a_reload(serve, visit):
    page = visit(api := serve())
    api.post("/commands", json={"type": "pace", "paused": True})
    _press(page, "Tove")
    (message := page.get_by_label("Message")).fill("Wait for me")
    _press(page, "Chat")
    message.fill("Half typed")
    _press(page, "Town", "Walk there", "Talk")
    expect(message).to_have_value("Half typed\nWait for me")
    expect(page.get_by_role("log")).to_contain_text("not said")
    page.reload()
    _press(page, "Organize a picnic")
    expect(message).to_have_value("Half typed\nWait for me\nOrganize a picnic")


def test_each_tab_keeps_its_name_and_only_the_giver_can_cancel_an_errand(serve, visit):
    page = visit(api := serve(speed=1), "?player=Kim", expected=["status of 409"])
    theirs = api.post("/commands", json={"type": "assign", "resident": "Maya", "text": "Wait for 600 minutes"}).json()
    _press(page, "Town")
    (name := page.get_by_label("Play under another name")).fill("Maya")
    _press(page, "Join")
    expect(page.locator(".notice")).to_contain_text("already called Maya")
    expect(name).to_have_value("Maya")
    name.fill("Lee")
    _press(page, "Join")
    expect(name).to_have_value("")
    page.reload()
    _press(page, "Town")
    expect(page.get_by_role("heading", name="You are Lee")).to_be_visible()
    page.get_by_role("button", name="Tasks").click()
    expect(card := page.get_by_role("article")).to_contain_text("for Alex")
    expect(card.get_by_role("button")).to_have_count(0)
    refusal = api.post("/commands", json={"type": "cancel", "errand": theirs["errand"], "player": "Lee"})
    assert refusal.status_code == 409 and "only Alex" in refusal.json()["error"]


def test_an_unreachable_model_is_named_on_the_page_and_in_the_terminal(visit):
    model = ["--provider", "ollama", "--model", "m", "--base-url", f"http://127.0.0.1:{(port := free_port())}"]
    command = [*SIMYARD, "town", "serve", "--port", "0", "--json", *model]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            page = visit(json.loads(server.stdout.readline())["url"] + "/")
            assert "ollama:m is unreachable" in server.stderr.readline()
            expect(page.locator(".badge")).to_have_text(re.compile(f"Model unreachable.*{port}"))
            # The same once the pause after the failure is over.
            status = page.request.get(page.url + "api/mind").json()
            page.route("**/api/mind", lambda route: route.fulfill(json=status | {"state": "live", "label": "later"}))
            expect(page.locator(".badge")).to_have_text(re.compile("Model unreachable.*later"))
            page.close()
        finally:
            server.terminate()


def test_the_editor_paints_whole_strokes_undoes_and_keeps_its_draft(serve, visit):
    page = visit(serve(), size=(1200, 900))
    _press(page, "Town", "Scenario editor", "Cobbles")
    editor = page.get_by_role("dialog")

    def drag(*tiles):
        box = editor.locator("canvas").bounding_box()
        for number, (x, y) in enumerate(tiles):
            page.mouse.move(box["x"] + (x + 0.5) * box["width"] / 32, box["y"] + (y + 0.5) * box["height"] / 32)
            if not number:
                page.mouse.down()
        page.mouse.up()

    def exported():
        with page.expect_download() as download:
            _press(page, "Export")
        return json.loads(Path(download.value.path()).read_text())

    drag((0, 9), (20, 9))
    drag((0, 10), (20, 10))
    page.keyboard.press("Control+z")
    _press(page, "Remove a thing")
    drag((21, 15))  # the fountain's far corner
    expect(editor.locator("output")).to_contain_text("removed the fountain")
    editor.get_by_label("Name").press_sequentially(" Lind")
    editor.get_by_label("Population").fill("3")
    _press(page, "Set population")
    expect(editor.locator("output")).to_contain_text("This removed Noah, Tove")
    _press(page, "Undo", "Undo", "Redo")
    page.reload()
    _press(page, "Town", "Scenario editor")
    made, original = exported(), load_scenario()
    assert made["terrain"][9:11] == ["c" * 21 + "=" * 11, original.terrain[10]] and len(made["people"]) == 6
    assert "Lind" in made["people"][0]["name"] and "fountain" not in {each["kind"] for each in made["things"]}
    _press(page, "Start again")
    assert exported() == original.as_data()


def test_in_playback_every_page_shows_that_moment_and_leaving_restores_the_pause(serve, visit):
    with Town("t.db") as town:
        town.run(HOUR)
        town.command(type="announce", text="The mill is haunted.")
        town.command(type="weather", weather="rain")
        town.command(type="chat", resident="Maya", text="A later word")
        town.run(HOUR)
        town.command(type="pace", paused=True)
    page = visit(api := serve())
    later = {
        "News": "haunted",
        "Inside": "believes The mill is haunted.",
        "Talk": "A later word",
        "Town": "Stop the rain",
    }
    for tab, words in later.items():
        _press(page, tab)
        expect(page.get_by_role("main")).to_contain_text(words)
    _press(page, "Playback")
    page.get_by_label("Moment").fill(str(int(8.5 * HOUR)))
    expect(page.locator(".badge")).to_have_text("Playback · the live town is paused")
    expect(page.get_by_role("button", name="Make it rain")).to_be_disabled()
    for tab, earlier in {"News": "otter", "Inside": "Relationships", "Talk": "galley"}.items():
        _press(page, tab)
        expect(page.get_by_role("main")).to_contain_text(earlier)
        expect(page.get_by_role("main")).not_to_contain_text(re.compile("haunted|later word"))
    with page.expect_response("**/api/commands"):
        _press(page, "Return to live")
    assert api.get("/state").json()["state"]["meta"]["town"]["paused"]


def test_a_tab_that_was_frozen_in_the_background_catches_up(serve, visit):
    page = visit(api := serve())
    page.wait_for_function("() => window.simyard")
    lifecycle = page.context.new_cdp_session(page)
    lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
    api.post("/commands", json={"type": "chat", "resident": "Maya", "text": "Said meanwhile"})
    first(lambda: len(api.get("/events?player=visitor").json()["events"]) >= 2)
    now = api.get("/state").json()["time"]
    lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
    expect(page.get_by_role("log")).to_contain_text("Said meanwhile")
    page.wait_for_function("(now) => simyard.live.value.time >= now", arg=now)
