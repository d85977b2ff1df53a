import json
import threading
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.evals import own_agent
from support.fake_model_server import Answer, free_port
from support.fitting_answers import answering
from support.town import HOUR, events

from simyard.compat.smallworld import load_mind_config
from simyard.errors import SimyardError
from simyard.models import ModelConfig
from simyard.runs import open_run
from simyard.town import MindConfig, Town, load_scenario
from simyard.town.scenario.generate.growth import with_population
from simyard.viewer.pages import open_view, resource_of


def _ollama(url):
    return "--backend", "ollama", "--model", "m", "--base-url", url


def test_the_warning_names_the_setting_that_lets_a_thinking_model_answer(server, monkeypatch):
    (fits,) = answering()
    thinks = Answer("", thinking="Let me see", cut_off=True)
    server.answers = [lambda body: fits(body) if body["options"]["num_predict"] >= 4000 else thinks]
    command = ("town", "run", "--hours", 0.1, *_ollama(server.url))
    assert "--model-option max_tokens=4096" in simyard(*command).stderr
    cured = simyard_json(*command, "--model-option", "max_tokens=4096")
    assert (cured["stand_in"], cured["mind"]["errors"], cured["mind"]["fallbacks"]) == (False, 0, 0)
    assert server.received[-1].body["options"]["num_ctx"] > 4096
    monkeypatch.setenv("AGENT_MAX_TOKENS", "5000")
    monkeypatch.setenv("AGENT_THINK", "Low")
    assert not simyard_json(*command)["stand_in"] and server.received[-1].body["think"] == "low"


def test_a_model_option_reaches_any_setting_and_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("AGENT_THINK", "off")
    options = {"think": True, "omit": "seed", "extra_body": {"top_k": 3}, "timeout_s": 7, "embedding_model": "e"}
    mind = load_mind_config(provider="ollama", model="m", model_options=options | {"concurrency": 3})
    model = mind.model
    assert (model.think, model.omit, model.extra_body, model.timeout_s) == (True, ("seed",), {"top_k": 3}, 7)
    assert (model.concurrency, mind.embedder.embedding_model, mind.live_embeddings) == (3, "e", True)
    assert load_mind_config(provider="openai_compatible", model="m").model.think is False


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"model": "m", "model_options": {"max_tokn": 9}}, "did you mean max_tokens"),
        ({"model": "m", "model_options": {"max_tokens": "many"}}, "--model-option: max_tokens"),
        ({"model_options": {"think": False}}, "needs a model"),
    ],
)
def test_a_bad_model_option_is_refused_with_its_cause(flags, message):
    with pytest.raises(SimyardError, match=message):
        load_mind_config(**flags)


def test_a_python_agent_answers_and_its_prints_stay_out_of_the_result():
    agent = own_agent("""print('noise'); return '{"say": "An otter."}'""")["python"]
    with Town("t.db"):
        flags = ("--database", "t.db", "--backend", "python", "--model", agent, "--model-option", "retries=1")
        result = simyard_json("town", "interview", "Tove", "Any news?", *flags)
    assert (result["answer"], result["by"], result["stand_in"]) == ("An otter.", "python:mine.py:answer", False)


def test_an_agent_that_exits_leaves_a_result_that_says_so():
    agent = own_agent("raise SystemExit(0)")["python"]
    result = simyard_json("town", "run", "--hours", 0.5, "--backend", "python", "--model", agent)
    assert (result["status"], result["stand_in"]) == ("finished", True)
    assert "sys.exit(0)" in result["mind"]["last_error"]


def test_a_run_whose_model_never_answered_is_a_stand_in_in_every_output():
    dead = _ollama(f"http://127.0.0.1:{free_port()}")
    done = simyard("town", "run", "--hours", 0.05, *dead)
    (folder,) = Path("runs").iterdir()
    outcome = open_run(folder).result.outcome
    assert "rules (stand-in)" in done.stdout and "5 of 5 decisions" in done.stderr
    assert outcome["stand_in"] and outcome["mind"]["fallbacks"] == outcome["mind"]["decisions"] == 5
    for command in (["verify"], ["export"], ["video", "--width", 320, "--height", 180]):
        assert simyard_json(*command, folder)["stand_in"], command
    summary = json.loads(resource_of(open_view(folder), "summary").content)
    assert summary["stand_in"] and "stand-in" in summary["model"]
    assert simyard_json("town", "ask", "Samir", "Wait 1 minute", *dead)["stand_in"]


def test_fallbacks_count_each_line_that_rules_spoke_in_the_models_place(server):
    server.answers = answering()
    mind = MindConfig(provider="ollama", model="m", base_url=server.url, plans=False, reflections=False)
    with Town(None, with_population(load_scenario(), 25), mind=mind) as town:
        town.run(2 * HOUR)
        speakers, status = [each["by"] for each in events(town, "speech")], town.mind.status()
    by_rules = [by for by in speakers if by != "ollama:m"]
    assert set(by_rules) == {"rules (fallback: the resident's hourly requests are used up)"}
    decisions = len(by_rules) + status["answers"]
    assert (status["fallbacks"], status["decisions"], status["errors"]) == (len(by_rules), decisions, 0)


def test_a_whole_model_config_sets_how_many_residents_ask_at_once(server):
    (fits,), together = answering(), threading.Barrier(2, timeout=120)

    def in_pairs(body):
        together.wait()
        return fits(body)

    server.answers = [in_pairs]
    model = ModelConfig(backend="ollama", model="m", base_url=server.url, concurrency=2, retries=0)
    with Town(None, with_population(load_scenario(), 4), mind=MindConfig(chat=model)) as town:
        while len(town.world.thoughts) < 4:
            town.tick()
        town.settle_thoughts()
        assert (town.mind.status()["answers"], server.most_at_once) == (4, 2)
