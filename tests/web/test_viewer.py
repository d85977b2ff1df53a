import json
import shutil
import time
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect
from support.command_line import first, server_of, simyard_json, started
from support.fake_model_server import Answer
from support.robot import needs_gl, of_type, run_robot
from support.twin_runs import room_settings, run_in_room, verified_events

from simyard.runs import open_run
from simyard.twin.episode.operator import WATCHED_FOR_S

MARKUP = "<img src=x onerror=alert(1)></script>"
REPLIES = ("Turn left 90 degrees and move forward 0.5 m.", MARKUP, "Turn right 90 degrees.", *["Move forward 1 m."] * 4)
GONE = ("ERR_CONNECTION", "ERR_EMPTY_RESPONSE")


def _press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def _expect_pose(page, pose):
    expect(page.locator("[data-fact=Position]")).to_have_text(f"{pose['x']:.2f}, {pose['y']:.2f}, {pose['z']:.2f} m")
    expect(page.locator("[data-fact=Facing]")).to_contain_text(f"heading {pose['yaw']:.0f}°")
    page.wait_for_function("(at) => simyard.overviews[0]?.walkers[0].figure.position.distanceTo(at) < 0.001", arg=pose)


def test_a_twin_replay_shows_the_recorded_pose_picture_and_words(visit):
    summary, events = run_in_room(REPLIES)
    with server_of("view", "runs") as api:
        page = visit(api, f"?run={summary.run_dir.name}#t=1")
        page.wait_for_selector("[data-ready]")
        _expect_pose(page, events[1]["pose_before"])
        expect(page.locator("blockquote")).to_have_text(MARKUP)
        inset = page.get_by_alt_text("What the model saw").get_attribute("src")
        assert api.get(inset.removeprefix("api")).content == (summary.run_dir / events[1]["frame"]).read_bytes()
        _press(page, "Previous frame")
        x, y, z = events[0]["path"][-2]
        _expect_pose(page, {"x": x, "y": y, "z": z, "yaw": 81})
        page.get_by_role("button", name="Next collision").click()
        hit = next(event for event in events if event["collided_with"])
        expect(page.get_by_text(f"hit {hit['collided_with']}")).to_be_visible()
        expect(page.get_by_text("stopped by the bounds")).to_have_count(0)
        page.wait_for_url(f"**#t={hit['sim_time']:g}")
        _press(page, "Next unparsed (1)")
        expect(page.get_by_role("note", name="Understood")).to_contain_text("unparsed")
        _press(page, "Play")
        _expect_pose(page, events[-1]["pose_after"])


def test_the_list_filters_and_opens_two_runs_side_by_side(visit):
    names = [run_in_room(REPLIES[:count], task={"prompt": MARKUP})[0].run_dir.name for count in (2, 3)]
    Path("runs/broken").mkdir()
    Path("runs/broken/manifest.json").write_text("{")
    with server_of("view", "runs") as api:
        page = visit(api)
        cards = page.get_by_role("list", name="Runs").get_by_role("listitem")
        expect(cards).to_have_count(3)
        expect(cards.last).to_contain_text("manifest.json is damaged")
        expect(cards.first).to_contain_text(MARKUP)
        page.get_by_label("Filter").fill(names[0])
        expect(cards).to_have_count(1)
        page.get_by_label("Filter").fill("stand-in")
        for number in range(2):
            page.get_by_role("button", name="Compare").nth(number).click()
        page.get_by_role("link", name="Open side by side").click()
        for count in (2, 3):
            expect(page.locator(f".pane[data-decisions='{count}'] [data-ready]")).to_be_visible()


@pytest.mark.slow
def test_a_live_twin_run_can_be_driven_retasked_and_quit_while_the_model_thinks(visit, server):
    server.answers = [Answer("Turn left 90 degrees."), Answer(delay_s=86_400)]
    settings = room_settings(simulation={"duration": 9})
    settings["vlm"] = {"backend": "ollama", "model": "m", "base_url": server.url, "check_vision": False}
    settings["vlm"]["timeout_s"] = 86_400
    Path("c.yaml").write_text(yaml.safe_dump(settings))
    with started("twin", "run", "-c", "c.yaml", "--paused", "--json") as process:
        url = next(line for line in process.stderr if line.startswith("Watch at")).split()[-1]
        page = visit(url.partition("?")[0], "?run=.&live", expected=GONE)
        _press(page, "Take over")
        expect(page.get_by_text("You drive")).to_be_visible()
        page.keyboard.press("w")
        page.get_by_label("A move, in words").fill("move left 40 cm")
        _press(page, "Move")
        _expect_pose(page, {"x": 2.5, "y": 1.4, "z": 0, "yaw": 0})
        page.get_by_label("A new task").fill("Find the kettle.")
        for name in ("Change", "Hand back", "Resume"):
            _press(page, name)
        _expect_pose(page, {"x": 2.5, "y": 1.4, "z": 0, "yaw": 90})
        expect(page.get_by_text("Thinking for")).to_be_visible()
        page.get_by_label("Building", exact=True).select_option("Translucent")
        page.once("dialog", lambda question: question.dismiss())
        page.get_by_role("button", name="Follow").press("Escape")
        expect(page.get_by_text("Thinking for")).to_be_visible()
        assert process.poll() is None
        page.once("dialog", lambda question: question.accept() if "for good" in question.message else None)
        _press(page, "End the run")
        assert process.wait() == 0
        events = verified_events(json.loads(process.stdout.read())["run_dir"])
    assert [(event.get("driven"), event.get("new_task")) for event in events] == [
        (True, None),
        (True, None),
        (None, "Find the kettle."),
    ]
    assert "Task: Find the kettle." in json.dumps(server.received[-1].body)


def _live(*more):
    Path("c.yaml").write_text(yaml.safe_dump(room_settings(simulation={"duration": 300})))
    return started("twin", "run", "-c", "c.yaml", "--backend", "scripted", "--paused", *more)


@pytest.mark.parametrize("leave", ["All runs", "a frozen tab"])
@pytest.mark.slow
def test_a_live_run_keeps_its_pace_and_its_server_while_any_of_its_pages_is_open(visit, leave):
    with _live() as process:
        url = next(line for line in process.stderr if line.startswith("Watch at")).split()[-1]
        page = visit(url.partition("?")[0], "?run=.&live", expected=GONE)
        _press(page, "Resume")
        began = time.monotonic()
        if leave == "All runs":
            page.get_by_role("link", name="All runs").click()
        else:  # as a browser does to a tab in the background
            page.context.new_cdp_session(page).send("Page.setWebLifecycleState", {"state": "frozen"})
            page.context.new_cdp_session(page).send("Emulation.setScriptExecutionDisabled", {"value": True})
        time.sleep(WATCHED_FOR_S + 4)
        decisions = len(next(Path("runs").glob("*/run.jsonl")).read_text().splitlines())
        assert process.poll() is None and 0 < decisions <= time.monotonic() - began + 3
        page.close()


def test_a_robot_runs_failures_are_counted_by_cause_and_open(visit):
    summary, _ = run_robot(mock_environment=True, policy="mock", task=0, episodes=2, max_steps=3)
    with server_of("view", "runs") as api:
        page = visit(api, f"?run={summary.run_dir.name}")
        page.get_by_role("region", name="Why episodes failed").get_by_role("button", name="2 of 2").click()
        expect(page.get_by_label("Episode", exact=True)).to_have_value("1")
        page.close()


def test_a_folder_from_the_reference_tool_opens(visit):
    summary, events = run_in_room(REPLIES[:3])
    shutil.copytree(summary.run_dir / "frames", "output/frames")
    kept = list(events[0])[: list(events[0]).index("inference_wall_ms") + 1]
    Path("output/run.jsonl").write_text("".join(json.dumps({key: e[key] for key in kept}) + "\n" for e in events))
    config = {"scene": {"usd_path": "scene.usda"}, "vlm": {"backend": "ollama", "model": "qwen3-vl"}, "logging": {}}
    Path("output/config.snapshot.yaml").write_text(yaml.safe_dump(config))
    with server_of("view", "output") as api:
        page = visit(api, "?run=.#t=2")
        page.wait_for_selector("[data-ready]")
        _expect_pose(page, events[2]["pose_before"])
        expect(page.get_by_role("heading", name="ollama:qwen3-vl")).to_be_visible()
        assert api.get("/run", params={"run": ".", "name": "building"}).json()["parts"]
    assert simyard_json("video", "output", "--width", 320, "--height", 180)["frames"] == 30


def test_an_exported_twin_run_replays_with_no_server_record_or_scene(visit):
    summary, events = run_in_room(REPLIES)
    page_file = Path(simyard_json("export", summary.run_dir, "-o", "sent.html")["path"]).absolute()
    shutil.rmtree("runs")
    page = visit(page_file.as_uri(), "#t=1")
    page.wait_for_selector("[data-ready]")
    _expect_pose(page, events[1]["pose_before"])
    expect(page.locator("blockquote")).to_have_text(MARKUP)
    assert page.get_by_alt_text("What the model saw").evaluate("(image) => image.naturalWidth") == 96


@needs_gl
@pytest.mark.slow
def test_a_robot_episode_shows_its_cameras_actions_and_goal(visit):
    planner = {"model": {"replies": ["Instruction: turn on the stove"]}}
    summary, events = run_robot(suite="libero_goal", task=7, planner=planner)
    actions = [action for event in of_type(events, "steps") for action in event["actions"]]
    with server_of("view", "runs") as api:
        page = visit(api, f"?run={summary.run_dir.name}#episode=0&step=5")
        page.wait_for_selector("[data-shown='picture/0/5']")
        shown = page.locator("[data-fact=Action]").inner_text().split()
        assert list(map(float, shown)) == pytest.approx(actions[4], abs=0.006)
        expect(page.get_by_role("list", name="Goal")).to_contain_text("not yet")
        expect(page.get_by_role("heading", name="skills (privileged stand-in), directed by scripted")).to_be_visible()
        expect(page.get_by_role("button", name="step 0 turn on the stove")).to_be_visible()
        page.get_by_label("Moment").fill(str(len(actions)))
        page.wait_for_selector(f"[data-shown='picture/0/{len(actions)}']")
        expect(page.get_by_role("list", name="Goal")).to_contain_text("holds")
        readings = api.get("/run", params={"run": summary.run_dir.name, "name": "readings/0"}).json()
        assert readings["strays_at"] is None


@pytest.mark.slow
def test_a_robot_run_is_followed_live_and_exports_after_a_kill(visit):
    Path("c.yaml").write_text("{mock_environment: true, policy: mock, task: 0, max_steps: 100000, action_horizon: 1}")
    with started("robot", "run", "-c", "c.yaml") as process:
        events = first(lambda: [file for file in Path().glob("runs/*/run.jsonl") if file.stat().st_size > 4000])[0]
        process.kill()
    lines = events.read_text().splitlines(keepends=True)
    events.write_text("".join(lines[:3]) + lines[3][:50])
    with server_of("view", "runs") as api:
        page = visit(api, f"?run={events.parent.name}", expected=GONE)
        page.wait_for_selector("[data-shown='picture/0/20']")
        events.write_text("".join(lines[:4]))
        page.wait_for_selector("[data-shown='picture/0/40']")
        page.close()
    page = visit(Path(simyard_json("export", events.parent)["path"]).as_uri(), "#episode=0&step=40")
    page.wait_for_selector("[data-shown='picture/0/40']")


@pytest.mark.slow
def test_a_town_run_opens_in_the_games_playback_and_offline(visit):
    folder = Path(simyard_json("town", "run", "--hours", 2)["run_dir"])
    end = list(open_run(folder).events())[-1]["time"]
    with server_of("view", "runs") as api:
        hour = api.get("/run", params={"run": folder.name, "name": "hour/1"}).json()
        offline = Path(simyard_json("export", folder)["path"]).as_uri()
        for where, path in ((api, f"town.html?run={folder.name}"), (offline, "")):
            page = visit(where, f"{path}#t={end - 3600}")
            expect(page.get_by_text("Recorded · offline rules (stand-in)")).to_be_visible()
            page.wait_for_function("(time) => window.simyard?.live.value?.time === time", arg=end - 3600)
            assert page.evaluate("simyard.live.value.state.people.maya.tile") == hour["state"]["people"]["maya"]["tile"]
            for name in ("Tasks", "News", "Play"):
                _press(page, name)
            page.wait_for_function("(time) => simyard.live.value.time > time", arg=end - 3600)
            page.close()


@pytest.mark.slow
def test_a_town_run_that_is_still_going_opens_and_grows(visit):
    with started("town", "run", "--hours", 100_000):
        folder = first(lambda: [file for file in Path().glob("runs/*/run.jsonl") if file.stat().st_size])[0].parent
        with server_of("view", "runs") as api:
            page = visit(api, f"town.html?run={folder.name}", expected=GONE)
            slider = page.get_by_label("Moment")
            expect(slider).not_to_have_attribute("max", slider.get_attribute("max"))
            page.close()
