from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.fitting_answers import answering

from simyard import town
from simyard.errors import SimyardError
from simyard.models import ModelConfig
from simyard.runs import StandIn, open_run

EXAMPLE = Path(__file__).parents[2] / "examples/town/run.yaml"


def _config(text):
    Path("town.yaml").write_text(text)
    return "town.yaml"


def _snapshot(result):
    return town.load_config(Path(result["run_dir"], "config.snapshot.yaml"))


def test_python_and_the_command_line_run_the_same_town():
    summary = town.run(town.load_config(EXAMPLE, {"hours": 0.2}))
    printed = simyard_json("town", "run", "-c", EXAMPLE, "--hours", 0.2)
    assert (summary.status, summary.outcome["residents"], summary.outcome["ran_seconds"]) == ("finished", 10, 720)
    assert summary.outcome["state_hash"] == printed["state_hash"]
    assert open_run(summary.run_dir).manifest.stand_in_kinds == (StandIn.RULES,)


def test_a_runs_snapshot_runs_it_again(server):
    server.answers = answering()
    model = ("--provider", "ollama", "--model", "m", "--base-url", server.url, "--model-option", "think=null")
    one = simyard_json("town", "run", "--hours", 0.2, "--residents", 3, "--seed", 4, *model)
    two = simyard_json("town", "run", "-c", Path(one["run_dir"], "config.snapshot.yaml"))
    assert (two["state_hash"], two["stand_in"]) == (one["state_hash"], False)
    assert _snapshot(one) == _snapshot(two) and _snapshot(two).mind.model.think is None


def test_flags_win_over_variables_and_those_over_the_file(monkeypatch):
    file = _config("hours: 9\nseed: 1\nresidents: 2\nmind: {model: {replies: [x], max_tokens: 9, timeout_s: 5}}")
    monkeypatch.setenv("SIMYARD_TOWN_SEED", "2")
    monkeypatch.setenv("SIMYARD_TOWN_HOURS", "8")
    monkeypatch.setenv("AGENT_MAX_TOKENS", "77")
    result = simyard_json("town", "run", "-c", file, "--hours", 0)
    monkeypatch.delenv("SIMYARD_TOWN_SEED")
    monkeypatch.delenv("SIMYARD_TOWN_HOURS")
    config = _snapshot(result)
    assert (config.hours, config.seed, config.residents) == (0, 2, 2)
    assert (config.mind.model.backend, config.mind.model.max_tokens, config.mind.model.timeout_s) == ("scripted", 77, 5)


def test_a_flag_can_name_the_model_that_the_file_leaves_out():
    file = _config("hours: 0\nmind: {model: {backend: openai_compatible, base_url: 'http://127.0.0.1:1'}}")
    model = _snapshot(simyard_json("town", "run", "-c", file, "--model", "m")).mind.model
    assert (model.backend, model.model, model.base_url) == ("openai_compatible", "m", "http://127.0.0.1:1")


def test_another_provider_gets_neither_the_files_address_nor_its_key():
    file = _config(
        "hours: 0\nmind: {model: {backend: openai, model: m, base_url: 'http://127.0.0.1:1', api_key_env: K}}"
    )
    model = _snapshot(simyard_json("town", "run", "-c", file, "--provider", "scripted")).mind.model
    assert (model.model, model.base_url, model.api_key_env) == ("", None, None)
    assert _snapshot(simyard_json("town", "run", "-c", file, "--provider", "offline")).mind.model is None


@pytest.mark.parametrize(
    ("backend", "expected"),
    [
        ("ollama", {"max_tokens": 450, "context_size": 4096, "think": False, "concurrency": 1, "max_requests": None}),
        ("openai", {"max_tokens": 2000, "max_requests": 100, "think": None}),
    ],
)
def test_the_towns_defaults_are_for_a_loaded_model_and_not_a_ready_one(backend, expected):
    loaded = town.load_config(None, {"mind.model": {"backend": backend, "model": "m"}}).mind
    assert loaded.model.model_dump(include={*expected, "retries"}) == expected | {"retries": 0}
    assert town.MindConfig(provider=backend, model="m").resolve() == loaded
    ready = ModelConfig(backend=backend, model="m")
    assert town.TownConfig(mind=town.MindSettings(model=ready)).mind.model == ready


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("huors: 2", "did you mean hours"),
        ("hours: -1", "town.yaml: hours"),
        ("mind: {model: {backend: ollama}}", "needs a model name"),
        ("mind: {model: m}", "mind.model: expected indented lines"),
    ],
)
def test_a_bad_config_is_refused_before_a_record_is_made(text, message):
    with pytest.raises(SimyardError, match=message):
        town.load_config(_config(text))
    assert "town.yaml" in simyard("town", "run", "-c", "town.yaml", expect=2).stderr and not Path("runs").exists()
