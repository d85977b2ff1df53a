import json

import pytest
from support.command_line import simyard_json
from support.evals import BASELINES, own_agent, run_eval, trials_in
from support.fake_model_server import Answer

from simyard.town.interfaces.trials.errand_scoring import failure_of

RECALL = [{"suite": "town_recall", "tasks": 1}]
NEWS = [{"suite": "town_news", "tasks": 1}]
STEP = {"kind": "invite", "place": "park", "guests": ["noah", "elena"]}


def _reader(name, *steps):
    """An agent that reads every errand as these steps, and accepts every invitation."""
    errand = json.dumps({"steps": steps})
    accept = json.dumps({"accept": True, "say": "Yes."})
    return own_agent(f"return {errand!r} if request.purpose == 'errand' else {accept!r}", f"{name}.py")


def _own_task(**settings):
    return [{"world": "town", "name": "own", "settings": settings}]


def _causes():
    return {trial["agent"]: (trial["status"], trial["cause"]) for trial in trials_in()}


def _served(server, **settings):
    return {"model": {"backend": "ollama", "model": "m", "base_url": server.url, "retries": 0, **settings}}


def test_a_meeting_counts_only_at_the_time_that_was_asked_for():
    times = {"right": "an hour", "by_the_clock": "09:00", "early": "in 30 minutes", "late": "10:00"}
    agents = {name: _reader(name, STEP | {"when": when}) for name, when in times.items()}
    run_eval(agents=agents, tasks=[{"suite": "town_meetings", "tasks": 1}])
    wrong = ("failure", "the meeting was set for the wrong time")
    assert _causes() == {"right": ("success", ""), "by_the_clock": ("success", ""), "early": wrong, "late": wrong}


INVITE = {"kind": "invite", "place": "park", "guests": ["noah"], "at": "10:00"}
VISIT, REPORT = {"kind": "visit", "place": "park"}, {"kind": "report"}


@pytest.mark.parametrize(
    ("given", "wanted", "cause"),
    [
        ([INVITE], [INVITE], ""),
        ([INVITE | {"guests": ["noah", "tove"]}], [INVITE], "the wrong guests were invited"),
        ([INVITE], [INVITE | {"tomorrow": True}], "the meeting was set for the wrong time"),
        ([INVITE], [{"kind": "invite", "place": "park", "guest_count": 2, "at": "10:00"}], "not every guest came"),
        ([{"kind": "wait", "minutes": 1}], [{"kind": "wait", "minutes": 30}], "the wait was of the wrong length"),
        ([VISIT], [VISIT, REPORT], "the wrong steps were taken"),
        ([REPORT, VISIT], [VISIT, REPORT], "the wrong steps were taken"),
        ([VISIT, REPORT], [VISIT], ""),
    ],
)
def test_all_that_an_errands_task_names_is_scored(given, wanted, cause):
    evidence = [{"step": 0, "time": 10 * 3600, "attended": ["maya", "noah"]}]
    errand = {"status": "completed", "resident": "maya", "steps": given, "evidence": evidence}
    found = failure_of(errand, wanted, started=8 * 3600)
    assert (found.words if found else "") == cause


def test_rules_do_not_read_a_clear_request_for_the_agent():
    errand = {"resident": "samir", "text": "Visit the park", "steps": [VISIT]}
    agents = BASELINES | {"rules": {"baseline": "rules"}, "reader": _reader("reader", VISIT | {"kind": "go_to"})}
    run_eval(agents=agents, tasks=_own_task(errand=errand))
    passed = {agent for agent, (status, _) in _causes().items() if status == "success"}
    assert passed == {"ceiling", "rules", "reader"}
    assert simyard_json("verify", f"out/{trials_in()[1]['record']}")["ok"]


def test_rules_never_pass_news_on_for_a_silent_agent():
    news = {"resident": "maya", "text": "The bridge is shut.", "hours": 5, "share": 0.01}
    run_eval(agents={"floor": BASELINES["floor"]}, seeds=2, tasks=_own_task(news=news, residents=25))
    assert [trial["cause"] for trial in trials_in()] == ["it was never passed on"] * 2


def test_what_the_agent_does_wrong_is_a_failure_and_an_outage_is_an_error():
    bodies = {
        "babbles": "return 'no JSON'",
        "raises": "raise ValueError('oops')",
        "exits": "raise SystemExit(0)",
        "cut_off": "raise ConnectionRefusedError",
    }
    run_eval(agents={name: own_agent(body, f"{name}.py") for name, body in bodies.items()}, tasks=NEWS)
    assert {name: status for name, (status, _) in _causes().items()} == {
        "babbles": "failure",
        "raises": "failure",
        "exits": "failure",
        "cut_off": "error",
    }
    babbles, raises, exits, _ = trials_in()
    assert babbles["cause"] == "it was never passed on" and babbles["requests"] > 20
    assert raises["cause"] == exits["cause"] == "it crashed"
    assert "ValueError: oops" in raises["message"] and "sys.exit(0)" in exits["message"]
    assert not any(trial["stand_in"] for trial in trials_in())


def test_an_invalid_answer_is_never_slept_on(monkeypatch):
    from simyard.models import ModelConfig
    from simyard.town import MindConfig, Town
    from simyard.town.events import TownCause
    from simyard.town.interfaces.trials.minds import EvaluatedMind
    from simyard.town.interfaces.trials.tasks import task_from

    slept, test = [], task_from({}, "recall", 0).test
    monkeypatch.setattr("time.sleep", slept.append)
    model = ModelConfig(backend="python", model=own_agent("return '{no speech'")["python"])
    with Town(None, mind=MindConfig(chat=model, plans=False, reflections=False)) as town:
        town.mind = EvaluatedMind(town, test)
        assert test.play(town).cause is TownCause.NOTHING_RECALLED
        assert (slept, town.mind.status()["requests"], town.mind.is_available) == ([], 6, True)


def test_a_trial_recalls_with_the_models_embeddings_and_cannot_do_without_them(server):
    reply = Answer(json.dumps({"say": "Hm.", "fact": "none", "offer": ""}))
    server.answers = [lambda body: Answer(status=500) if body["model"] == "broken" else reply]
    run_eval(agents={name: _served(server, embedding_model=name) for name in ("fine", "broken")}, tasks=RECALL)
    embedded = [each for each in server.received if each.path == "/api/embed" and each.body["model"] == "fine"]
    assert any("I am locked out. How can I get in?" in each.body["input"] for each in embedded)
    assert [trial["status"] for trial in trials_in()] == ["failure", "error"]
    assert trials_in()[0]["requests"] == 6 + len(embedded)


@pytest.mark.slow
def test_a_trial_asks_as_many_at_once_as_its_model_allows_with_the_same_result(server):
    def answer(body):
        if "format" not in body:
            return Answer("Well.")
        return Answer(json.dumps({"fact": body["format"]["properties"]["fact"].get("enum", ["none"])[-1]}))

    def run_with(concurrency):
        news = {"resident": "maya", "text": "The bridge is shut.", "hours": 0.02}
        agents = {"a": _served(server, concurrency=concurrency)}
        run_eval(f"out{concurrency}", agents=agents, tasks=_own_task(news=news, residents=100))
        (trial,) = trials_in(f"out{concurrency}")
        return trial["status"], trial["end"], trial["requests"]

    server.answers = [answer]
    alone = run_with(1)
    assert server.most_at_once == 1
    assert run_with(4) == alone and alone[0] == "failure" and alone[2] > 4
