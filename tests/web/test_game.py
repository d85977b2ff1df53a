import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.command_line import first
from support.fake_model_server import free_port
from support.town import HOUR

from simyard.town import Town, load_scenario

MARKUP = "<img src=x onerror=alert(1)>"
OFFLINE = ("ERR_CONNECTION", "ERR_INCOMPLETE_CHUNKED", "ERR_EMPTY_RESPONSE")


def _press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def _people(api):
    return api.get("/state").json()["state"]["people"]


def test_the_hint_leads_to_a_first_errand_that_is_really_done(serve, visit):
    page = visit(api := serve())
    expect(page.get_by_text("Offline · rules stand in")).to_be_visible()
    _press(page, "Ask Samir")
    expect(page.get_by_label("Message")).to_have_value("Bring a coffee to Elena")
    page.get_by_label("Message").press("Control+Enter")
    card = page.get_by_role("article", name="Task: Bring a coffee to Elena")
    expect(card).to_contain_text("Samir handed coffee to Elena.")
    expect(card).to_contain_text("read by rules")
    expect(page.get_by_label("Hint")).to_contain_text("first errand is done")
    _press(page, "Elena")
    expect(page.get_by_label("Elena's inventory")).to_contain_text("coffee × 1")
    _press(page, "Inside")
    expect(page.get_by_role("region", name="Memories")).to_contain_text("Samir told me: I have brought you coffee.")
    assert _people(api)["elena"]["inventory"] == {"coffee": 1}


@pytest.mark.slow
def test_a_picnic_waits_out_the_rain_and_is_served(serve, visit):
    scenario = load_scenario().as_data()
    scenario["recipes"][1]["ripens_s"], scenario["projects"][0]["stages"][6] = (
        30,
        {"kind": "invite", "place": "plaza", "guest_count": 1, "minutes": 3},
    )
    page = visit(serve(scenario=scenario))
    for name in ("Town", "Make it rain", "Ask Maya to organize a picnic", "Tasks"):
        _press(page, name)
    card = page.get_by_role("article", name="Task: Organize a picnic")
    expect(card).to_contain_text("Rain is delaying")
    for name in ("Town", "Stop the rain", "Tasks"):
        _press(page, name)
    expect(card).to_contain_text("shared out picnic food")
    expect(card.locator(".steps .done")).to_have_count(8)
    _press(page, "News")
    expect(page.get_by_role("region", name="The path it took")).to_contain_text("Maya")


@pytest.mark.slow
def test_playback_shows_the_past_and_forks_from_it(serve, visit):
    with Town("t.db") as town:
        town.run(2 * HOUR)
        then = town.store.state_at(int(8.5 * HOUR))[2]["people"]["maya"]["doing"]
    page = visit(api := serve())
    for name in ("Town", "Playback", "Talk"):
        _press(page, name)
    page.get_by_label("Moment").fill(str(int(8.5 * HOUR)))
    expect(page.locator(".plaque time")).to_have_text("Day 1 · 08:30")
    expect(page.locator(".chosen-one")).to_contain_text(then)
    first(lambda: api.get("/state").json()["state"]["meta"]["town"]["paused"])
    _press(page, "Fork from here")
    with Town(page.locator(".playback code").first.inner_text()) as fork:
        assert fork.world.now == 8.5 * HOUR
    _press(page, "Return to live")
    expect(page.locator(".plaque time")).to_have_text(re.compile("Day 1 · 1"))


@pytest.mark.slow
def test_an_edited_town_is_exported_loads_and_imports_again(serve, visit):
    page = visit(serve(), expected=["status of 400"])
    for name in ("Town", "Scenario editor", "Water"):
        _press(page, name)
    editor = page.get_by_role("dialog")
    for key in ("ArrowRight", "ArrowRight", "Space"):
        editor.locator("canvas").press(key)
    editor.get_by_label("Name").fill("")
    _press(page, "Validate")
    expect(editor.locator("output")).to_have_text("Person 1, name is empty")
    editor.get_by_label("Name").fill("Marisol")
    editor.get_by_label("Activity 1", exact=True).fill("Juggling")
    editor.get_by_label("Population").fill("9")
    _press(page, "Set population")
    expect(editor.locator("output")).to_have_text("Valid: 9 residents.")
    with page.expect_download() as download:
        _press(page, "Export")
    download.value.save_as(file := Path("mine.json").absolute())
    made = load_scenario(file)
    assert (made.terrain[0][2], made.people[0].name, made.people[0].routine[0].activity, len(made.residents)) == (
        "~",
        "Marisol",
        "Juggling",
        9,
    )
    editor.get_by_label("Name").fill("Someone else")
    editor.get_by_label("Import JSON").set_input_files(file)
    expect(editor.get_by_label("Name")).to_have_value("Marisol")


@pytest.mark.slow
def test_two_players_see_each_other_walk_by_key_and_by_click(serve, visit):
    api = serve()
    alex, kim = visit(api), visit(api, "?player=Kim")
    expect(alex.locator(".tags").get_by_text("Kim")).to_be_attached()
    key = next(key for key, person in _people(api).items() if person["name"] == "Kim")
    place = f"() => {{ const f = simyard.figures.get('{key}'); return f.x + f.y * 32 }}"
    before = alex.evaluate(place)
    kim.wait_for_function("() => window.simyard")
    kim.keyboard.press("ArrowLeft")
    alex.wait_for_function(f"() => ({place})() !== {before}")
    kim.mouse.click(
        *kim.evaluate(
            "() => { simyard.camera.following.value = null; simyard.camera.lookAt(15, 19, true);"
            "return simyard.camera.toScreen(-128, 560) }"
        )
    )
    alex.wait_for_function(f"() => Math.abs(({place})() - {19 * 32 + 15}) < 0.01")


@pytest.mark.slow
def test_a_restart_loses_no_command_and_a_lost_answer_repeats_none(serve, visit):
    api = serve("--port", port := free_port())
    page = visit(api, expected=[*OFFLINE, "ERR_FAILED"])
    page.get_by_label("Message").fill("While you were out")
    api.process.kill()
    api.process.wait()
    page.get_by_label("Message").press("Enter")
    expect(page.locator(".notice")).to_contain_text("1 command will be sent")
    api = serve("--port", port)
    expect(page.get_by_role("log")).to_contain_text("While you were out")
    page.route("**/api/commands", lambda route: (route.fetch(), route.abort()), times=1)
    for text in ("Only once", "And the last"):
        page.get_by_label("Message").fill(text)
        page.get_by_label("Message").press("Enter")
    expect(page.get_by_role("log")).to_contain_text("And the last")
    said = [each["text"] for each in api.get("/events?player=visitor").json()["events"] if each["actor"] == "visitor"]
    assert said == ["While you were out", "Only once", "And the last"]


def test_markup_in_a_name_or_reply_stays_text(serve, visit):
    scenario = load_scenario().as_data()
    scenario["people"][0] |= {"name": MARKUP, "memories": [f"<script>alert(2)</script> {MARKUP}"]}
    page = visit(serve(scenario=scenario | {"name": MARKUP}), "?player=<b>Kim</b>")
    page.get_by_label("Message").fill("<i>script</i> alert")
    _press(page, "Tell news")
    _press(page, "Start this news")
    page.get_by_label("Message").fill("What do you remember of img src onerror?")
    _press(page, "Chat")
    expect(page.get_by_role("log")).to_contain_text("<script>alert(2)</script>")
    expect(page.locator(".tags").get_by_text("<b>Kim</b>")).to_be_attached()
    for tab, text in (("Inside", MARKUP), ("News", "<i>script</i>"), ("Town", "<b>Kim</b>")):
        _press(page, tab)
        expect(page.get_by_role("main")).to_contain_text(text)
        assert page.locator("#app img[src=x], #app script, #app b, #app i:not([style])").count() == 0


def test_a_phone_fits_every_control_has_a_name_and_voice_is_hidden_without_support(serve, visit):
    mute = """delete window.SpeechRecognition; delete window.webkitSpeechRecognition;
    Object.defineProperty(window, "speechSynthesis", {value: undefined})"""
    page = visit(serve(), size=(360, 720), script=mute)
    _press(page, "Organize a picnic")
    _press(page, "Assign task")
    for part in (page.get_by_role("article"), page.get_by_role("log"), page.get_by_role("button", name="Assign task")):
        expect(part).to_be_in_viewport(ratio=0.95)
    for tab in ("Talk", "Inside", "News", "Town"):
        _press(page, tab)
        assert page.evaluate(
            "[document.documentElement, document.querySelector('main')].every(e => e.scrollWidth <= e.clientWidth)"
        )
        assert page.evaluate(
            "[...document.querySelectorAll('button, input, select, textarea')].every(e => e.ariaLabel || e.textContent)"
        )
        expect(page.get_by_role("button", name=re.compile("Dictate|aloud"))).to_have_count(0)


@pytest.mark.slow
def test_replies_are_read_aloud_and_dictation_fills_the_message(serve, visit):
    fakes = """speechSynthesis.speak = (words) => { window.spoken = words.text };
    window.SpeechRecognition = class {
      start() { this.onresult({results: [[{transcript: "hello"}]]}); this.onend() } }"""
    page = visit(serve(), script=fakes)
    for name in ("Town", "Read replies aloud", "Talk", "Elena", "Dictate", "Chat"):
        _press(page, name)
    page.wait_for_function("() => window.spoken?.startsWith('Hello, Alex')")


def test_the_gallery_draws_every_piece(serve, visit):
    page = visit(serve(), "gallery.html")
    expect(page.get_by_text("north-west")).to_be_visible()
    inked = """[...document.querySelectorAll('canvas')]
    .map(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean))"""
    assert all(drawn := page.evaluate(inked)) and len(drawn) > 70
