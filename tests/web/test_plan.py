import json
import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.command_line import server_of, simyard_json
from support.scenes import ROOM, write_stage
from support.twin_runs import run_in_room, verified_events

from simyard.scenes.building.labels import load_labels

SIZE = (1300, 800)
MARKUP = "<img src=x onerror=alert(1)>"
BIN = {"kind": "thing", "new": {"name": "bin", "box": [[0, 0, 0], [1, 1, 1]]}}
RED_DISC = (0.07, -9.04, 0.92)


def _press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def _click_plan(page, api, x, y, run=""):
    west, east, south, north = api.get("/plan", params={"name": "summary", "run": run}).json()["storeys"][0]["extent"]
    at = page.locator(".map image").bounding_box()
    across, down = (x - west) / (east - west), (north - y) / (north - south)
    page.mouse.click(at["x"] + across * at["width"], at["y"] + down * at["height"])


def _click_3d(page, point):
    project = "(at) => simyard.picker.camera.position.clone().fromArray(at).project(simyard.picker.camera)"
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    seen, at = page.evaluate(project, point), page.locator("canvas").bounding_box()
    page.mouse.click(at["x"] + (1 + seen["x"]) / 2 * at["width"], at["y"] + (1 - seen["y"]) / 2 * at["height"])


def _save(page, kind, name):
    page.get_by_label(f"The {kind}'s name").fill(name)
    _press(page, "Save")
    expect(page.get_by_label("News")).to_contain_text(name)


def _run_the_command(page):
    _, *arguments = shlex.split(page.locator("[data-fact=Command]").inner_text())
    done = simyard_json(*arguments, "--baseline", "shortest_path", "--headless")
    assert done["success"]
    return verified_events(done["run_dir"])


@pytest.mark.slow
def test_a_room_and_a_thing_that_are_named_by_clicks_are_a_start_and_a_goal(visit):
    with server_of("twin", "plan", write_stage(ROOM), "--edit") as api:
        page = visit(api, size=SIZE)
        page.wait_for_selector("[data-ready]")
        _press(page, "Name a room")
        for corner in ((5.1, 0.1), (9.9, 5.9)):
            _click_plan(page, api, *corner)
        _save(page, "room", "store")
        _press(page, "Name a thing")
        _click_3d(page, (2, 6, 1))
        _save(page, "thing", "fuse box")
        for name in ("Start in store", "Go to fuse box"):
            _press(page, name)
        expect(page.locator("[data-fact=Command]")).to_contain_text("--start store --goal 'fuse box'")
        events = _run_the_command(page)
    labels = load_labels(Path("scene.labels.yaml"))
    assert labels.rooms[0].outline[2] == pytest.approx((9.9, 5.9), abs=0.05) and labels.rooms[0].heights == (0, 3)
    assert labels.things[0].box[0] == pytest.approx((1.75, 5.75, 0.75), abs=0.05)
    assert events[0]["pose_before"]["x"] > 5 and events[-1]["pose_after"]["x"] < 3.3


@pytest.mark.slow
def test_a_runs_page_leads_to_its_plan_which_loses_no_work(visit):
    run = run_in_room()[0].run_dir.name
    with server_of("view", "runs") as api:
        page = visit(api, f"?run={run}", SIZE, expected=["400"])
        page.get_by_role("link", name="Floor plan").click()
        page.wait_for_selector(".plan [data-ready]")
        _click_plan(page, api, 8, 3, run)
        _press(page, "Goal")
        _click_3d(page, (0.5, 5, 0.8))
        _press(page, "Name a thing")
        _click_plan(page, api, 3, 3, run)
        page.get_by_label("The thing's name").fill("a/b")
        _press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text("prim path")
        page.reload()
        expect(page.get_by_label("The thing's name")).to_have_value("a/b")
        _save(page, "thing", MARKUP)
        page.get_by_label(f"Rename {MARKUP}").fill("drain")
        page.keyboard.press("Enter")
        _press(page, "Delete drain")
        expect(page.get_by_label("News")).to_contain_text("drain is deleted")
        assert load_labels(Path("scene.labels.yaml")).things == ()
        for name in ("drain", MARKUP):
            _press(page, "Undo")
            expect(page.locator(".map .thing text")).to_have_text(name)
        expect(page.locator("[data-fact=Config]")).to_contain_text("reach: blue box")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download picked.yaml").click()
        download.value.save_as("picked.yaml")
        start = _run_the_command(page)[0]["pose_before"]
    assert (start["x"], start["y"]) == pytest.approx((8, 3), abs=0.05)


def test_only_the_pages_own_requests_write_and_only_to_the_labels_file():
    with server_of("twin", "plan", write_stage(ROOM), "--edit", "--labels", "names.yaml") as api:
        assert api.post("/plan/labels", json=BIN, headers={"origin": "http://example.com"}).status_code == 403
        assert api.post("/plan/labels", json=BIN | {"path": "other.yaml"}).status_code == 400
        assert api.post("/plan/pick", json={"origin": [0, 0, 0], "direction": [0, 0, 0]}).status_code == 400
        assert api.get("/plan", params={"name": "storey/7"}).status_code == 404
        assert [path.name for path in Path().iterdir()] == ["scene.usda"]
        assert api.post("/plan/labels", json=BIN).json()[0]["name"] == "bin"
    assert sorted(path.name for path in Path().iterdir()) == ["names.yaml", "scene.usda"]


def test_a_run_keeps_its_labels_and_its_record_cannot_say_where_a_new_file_goes(visit):
    Path("l.yaml").write_text(json.dumps({"rooms": [{"name": MARKUP, "box": [[0, 4, 0], [5, 6, 3]]}]}))
    run = run_in_room(scene={"labels": "l.yaml"}, task={"goal": {"reach": MARKUP}})[0].run_dir.name
    Path("l.yaml").unlink()
    verified_events(Path("runs", run))
    with server_of("view", "runs") as api:
        expect(visit(api, f"?run={run}").locator(".surface .room")).to_have_text(MARKUP)
        assert api.post("/plan/labels", params={"run": run}, json=BIN).status_code == 200
    assert [path.name for path in Path().glob("*.yaml")] == ["scene.labels.yaml"]


@pytest.mark.slow
def test_kibos_red_disc_is_named_by_a_click_and_then_reached(visit, shared_data):
    with server_of("twin", "plan", shared_data / "twin/kibo/kibo.usdc", "--edit") as api:
        page = visit(api, size=SIZE)
        page.wait_for_selector("[data-ready]")
        _click_plan(page, api, 0, -6)
        page.get_by_label("Facing").fill("-90")
        for name in ("Look from the start", "Name a thing"):
            _press(page, name)
        _click_3d(page, RED_DISC)
        _save(page, "thing", "red disc")
        for name in ("Forget the start", "Go to red disc"):
            _press(page, name)
        expect(page.locator("[data-fact=Command]")).to_contain_text("--goal 'red disc'")
        events = _run_the_command(page)
    assert load_labels(Path("kibo.labels.yaml")).regions[0].contains(RED_DISC)
    assert events[-1]["pose_after"]["y"] < -7.7


def test_a_question_shows_its_answer_its_truth_and_the_agents_notes(visit):
    replies = (f'Look around. Note "{MARKUP}"', "stay", "Answer: 5")
    run = run_in_room(replies, task={"question": {"count": "red box"}})[0].run_dir
    page = visit(Path(simyard_json("export", run)["path"]).as_uri(), "#t=1")
    expect(page.locator("[data-fact=Answer]")).to_have_text("none yet")
    expect(page.get_by_role("list", name="Its notes")).to_contain_text(MARKUP)
    assert page.get_by_alt_text("A further view").first.evaluate("(image) => image.naturalWidth") > 0
    _press(page, "Next decision")
    expect(page.locator("[data-fact=Answer]")).to_have_text("5")
    expect(page.locator("[data-fact=Truth]")).to_have_text("1 (from the scene)")
    expect(page.get_by_text("wrong answer", exact=True)).to_be_visible()
    expect(page.get_by_role("link", name="Floor plan")).to_have_count(0)


@pytest.mark.slow
def test_a_things_category_shows_with_its_source_and_is_corrected_on_the_plan(visit):
    with server_of("twin", "plan", write_stage(ROOM), "--edit") as api:
        page = visit(api, size=SIZE)
        page.wait_for_selector("[data-ready]")
        before = api.get("/plan", params={"name": "storey/0"}).content
        _press(page, "Correct a category")
        _click_plan(page, api, 5.5, 1)
        first = page.get_by_label("Things").get_by_role("listitem").first
        expect(first).to_contain_text("RedBox from its name")
        first.get_by_role("textbox").fill("Refrigerator")
        page.keyboard.press("Enter")
        expect(page.get_by_label("News")).to_contain_text("RedBox is fridge")
        expect(page.get_by_label("Things")).to_contain_text("RedBox from your labels")
        assert api.get("/plan", params={"name": "storey/0"}).content != before
    assert load_labels(Path("scene.labels.yaml")).categories == {"/RedBox": "Refrigerator"}
