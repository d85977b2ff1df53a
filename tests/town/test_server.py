import itertools
import json
import random
import threading
from types import SimpleNamespace

import httpx
import pytest
from starlette.testclient import TestClient
from support.command_line import simyard
from support.town import serving

from simyard.town import Town
from simyard.town.play.live import UPDATES_KEPT, LiveTown
from simyard.town.state.rows import apply_changes
from simyard.web import guards
from simyard.web.town.api import town_app

TOKEN = "a-long-enough-token"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving("--database", tmp_path_factory.mktemp("town") / "t.db") as client:
        yield client


def _command(api, **body):
    return api.post("/commands", json=body)


def test_a_second_player_gives_an_errand_and_the_stream_shows_it_done(api):
    kim = _command(api, type="join", name="<b>Kim</b>").json()["player"]
    _command(api, type="pace", speed=4)
    with api.stream("GET", "/stream") as stream:
        updates = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        state = {"errands": {}, "facts": {}, "meetings": {}} | next(updates)["state"]
        key = _command(api, type="assign", player=kim, resident="Elena", text="Bring me a coffee").json()["errand"]
        for update in itertools.islice(updates, 600):
            state |= update.get("state", {})  # a client that falls behind gets it again
            apply_changes(state, update.get("changes", {}))
            if state["errands"].get(key, {}).get("status") == "completed":
                break
    assert (state["people"][kim]["inventory"], state["people"]["visitor"]["inventory"]) == ({"coffee": 1}, {})
    assert api.get(f"/errands/{key}").json()["evidence"][-1]["to"] == kim
    assert [each["actor"] for each in api.get("/events", params={"player": kim}).json()["events"]] == [
        kim,
        "elena",
        "elena",
    ]
    assert api.get("/playback", params={"time": update["time"]}).json()["state"]["people"][kim] == state["people"][kim]


def test_a_command_sent_twice_acts_once(api):
    first, second = (
        _command(api, id="once", type="assign", resident="Noah", text="Wait 1 hour").json() for _ in range(2)
    )
    errands = api.get("/state").json()["state"]["errands"]
    assert first == second and [each["resident"] for each in errands.values()].count("noah") == 1
    assert _command(api, id="once", type="save").status_code == 409


def test_the_inside_of_the_town_can_be_read(api):
    assert api.get("/residents/Tove").json()["knows"]["otter"]["how"] == "origin"
    assert api.get("/residents/tove/memories?limit=1000").json()["memories"][-1]["kind"] == "seed"
    assert (
        api.get("/news/otter").json()["knowers"][0]["id"] == "tove"
        and api.get("/news").json()["news"][0]["id"] == "otter"
    )
    assert api.post("/interview", json={"resident": "tove", "question": "An otter?"}).json()["supported"]
    assert api.get("/network").json()["density"] > 0.5 and api.get("/mind").json()["state"] == "offline"
    assert len(api.post("/scenario/check?residents=8", json=api.get("/scenario").json()).json()["people"]) == 9
    with Town(api.post("/fork", json={"time": 8 * 3600}).json()["database"]) as fork:
        assert fork.world.now == 8 * 3600


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "message"),
    [
        ("GET", "/state", {"headers": {"host": "evil.test"}}, 421, "Host"),
        ("GET", "/state", {"headers": {"host": "[oops"}}, 400, "malformed"),
        (
            "POST",
            "/commands",
            {"json": {"type": "save"}, "headers": {"origin": "http://evil.test"}},
            403,
            "other sites",
        ),
        ("POST", "/commands", {"json": {"type": "save"}, "headers": {"origin": "null"}}, 403, "other sites"),
        ("POST", "/commands", {"content": b" " * 2_000_001}, 413, "at most"),
        ("POST", "/commands", {"content": b"[" * 100_000}, 400, "nested"),
        ("POST", "/commands", {"content": rb'{"type": "join", "name": "\ud800"}'}, 400, "not valid JSON text"),
        ("POST", "/commands", {"json": []}, 400, "JSON object"),
        ("POST", "/commands", {"json": {"type": "fly"}}, 400, "type"),
        (
            "POST",
            "/commands",
            {"json": {"type": "chat", "resident": "maya", "text": "x" * 1001}},
            400,
            "1000 characters",
        ),
        ("POST", "/commands", {"json": {"type": "chat", "resident": "mya", "text": "hi"}}, 409, "did you mean Maya"),
        ("POST", "/commands", {"json": {"type": "walk", "player": "maya", "place": "park"}}, 409, "not a player"),
        ("POST", "/commands", {"json": {"type": "walk", "x": 10**30, "y": 0}}, 409, "no way to"),
        ("POST", "/scenario/check", {"json": {"terrain": []}}, 400, "terrain"),
        ("GET", "/playback?time=5", {}, 400, "outside it"),
        ("GET", "/events?limit=0", {}, 400, "limit"),
        ("GET", "/nothing", {}, 404, "lists the routes"),
    ],
    ids=range(17),
)
def test_a_bad_request_is_refused_with_its_cause(api, method, path, options, status, message):
    response = api.request(method, path, **options)
    assert (response.status_code, message in response.json()["error"]) == (status, True), response.text


def test_a_token_is_demanded(monkeypatch):
    assert "needs a token" in simyard("town", "serve", "--host", "0.0.0.0", expect=2).stderr
    monkeypatch.setenv("SIMYARD_TOKEN", TOKEN)
    with serving("--allow-host", "town.test") as api:
        assert api.get("/mind", headers={"authorization": f"Bearer {TOKEN}", "host": "town.test"}).status_code == 200
        assert api.get("/mind", headers={"authorization": f"bearer  {TOKEN}"}).status_code == 200
        page, cookie = str(api.base_url).removesuffix("api/"), {"cookie": f"simyard_token={TOKEN}"}
        assert (api.get(page).status_code, api.get(page, headers=cookie).status_code) == (401, 200)
        assert "HttpOnly" in httpx.get(page, params={"token": TOKEN}, trust_env=False).headers["set-cookie"]


def test_the_rate_is_limited_and_the_allowance_comes_back_with_time(town, monkeypatch):
    now_s = [0.0]
    monkeypatch.setattr(guards, "time", SimpleNamespace(monotonic=lambda: now_s[0]))
    client = TestClient(guards.Guard(town_app(LiveTown(town)), TOKEN, per_second=2), "http://localhost")
    assert [client.get("/api/mind").status_code for _ in range(7)] == [401] * 6 + [429]
    now_s[0] += 1
    assert [client.get("/api/mind").status_code for _ in range(3)] == [401, 401, 429]


def test_a_second_server_on_one_database_is_refused(tmp_path):
    with serving("--database", "t.db") as api:
        (tmp_path / "link.db").symlink_to("t.db")
        assert (
            "in use by another Simyard"
            in simyard("town", "serve", "--port", 0, "--database", "link.db", expect=2).stderr
        )
        assert "otter" in simyard("town", "news", "--database", "t.db").stdout
    assert api.process.returncode == 0


def test_killing_the_server_at_any_moment_loses_no_acknowledged_command():
    rng, acknowledged = random.Random(0), {}
    for round_ in range(5):
        with serving("--database", "t.db") as api:
            _command(api, type="pace", speed=4)
            last = rng.randrange(3, 30)
            with pytest.raises(httpx.TransportError):
                for number in itertools.count():
                    response = _command(
                        api, id=f"{round_}-{number}", type="assign", resident="Maya", text=f"Mumble {round_} {number}"
                    )
                    acknowledged |= (
                        {response.json()["errand"]: f"Mumble {round_} {number}"} if response.is_success else {}
                    )
                    if number == last:  # the kill falls somewhere in the commands that follow
                        threading.Timer(rng.uniform(0, 0.02), api.process.kill).start()
    with Town("t.db") as town:
        assert len(acknowledged) > 10 and {key: town.errand(key)["text"] for key in acknowledged} == acknowledged


def test_a_client_that_falls_far_behind_gets_the_whole_state(town):
    live = LiveTown(town)
    town.run(3 * (UPDATES_KEPT + 1))
    assert ["state" in json.loads(text) for text in live.updates_after(0)[1]] == [True]
    assert [json.loads(text)["number"] for text in live.updates_after(UPDATES_KEPT - 1)[1]] == [
        UPDATES_KEPT,
        UPDATES_KEPT + 1,
    ]
