"""A model's trials are reused only while the same weights are behind its name."""

from pathlib import Path

import pytest
from support import fake_model_server
from support.evals import SOFA, run_eval, trials_in
from support.fake_model_server import Answer

from simyard.errors import SimyardError


def _evaluated(server, backend="ollama", label=None, **more):
    server.answers = [Answer("Stay.")]
    address = server.url + "/v1" * (backend != "ollama")
    model = {"backend": backend, "model": "m", "base_url": address, "retries": 0, "check_vision": False}
    return run_eval(agents={"a": {"model": model, "checkpoint_label": label}}, tasks=[SOFA], **more)


def _to_run(server, *arguments, **more):
    return _evaluated(server, *arguments, options={"dry_run": True}, **more)["to_run"]


def _pull(server, digest):
    server.pages["/api/tags"] = {"models": [{"model": "m:latest", "digest": digest}]}


@pytest.mark.parametrize("label", [None, "mine"])
def test_a_new_pull_under_the_same_name_reuses_no_trials(server, label):
    _pull(server, "aaa")
    assert _evaluated(server, label=label)["scores"][0]["weights"] == ["aaa"]
    assert _to_run(server, label=label) == 0
    _pull(server, "bbb")
    assert _to_run(server, label=label) == 1
    _pull(server, "aaa")
    assert _to_run(server, label=label) == 0


@pytest.mark.slow
def test_where_nothing_tells_the_weights_only_a_label_lets_a_later_command_reuse_trials(server):
    assert "give it a `checkpoint_label`" in _evaluated(server)["warnings"][-1]
    assert _to_run(server) == 1
    assert _evaluated(server, label="mine")["warnings"] == [] and _to_run(server, label="mine") == 0


@pytest.mark.slow
def test_a_servers_new_fingerprint_reuses_no_trials_and_asking_for_it_counts_in_the_budget(server, monkeypatch):
    document, named = fake_model_server._document, {"model": "m-2026-01-01", "system_fingerprint": "fp_first"}
    monkeypatch.setattr(fake_model_server, "_document", lambda *request: document(*request) | named)
    assert [_evaluated(server, "openai_compatible")["reused"] for _ in range(2)] == [0, 1]
    named["system_fingerprint"] = "fp_second"
    server.received.clear()
    result = _evaluated(server, "openai_compatible", budget={"requests": 3})
    assert (result["reused"], result["status"], len(server.received)) == (0, "budget", 3)


def test_trials_after_a_pull_in_the_middle_are_errors_and_run_again(server):
    _pull(server, "aaa")
    options = {"on_progress": lambda done, total: done == 1 and _pull(server, "bbb")}
    _evaluated(server, seeds=2, options=options)
    assert [trial["cause_code"] == "input_changed" for trial in trials_in()] == [False, True]
    assert _to_run(server, seeds=2) == 2


def test_a_server_that_cannot_be_asked_leaves_the_results_as_they_are(server):
    _pull(server, "aaa")
    _evaluated(server)
    before = Path("out/results.json").read_bytes()
    server.shutdown()
    server.server_close()
    with pytest.raises(SimyardError, match="cannot check that ollama:m still has the weights"):
        _evaluated(server)
    assert Path("out/results.json").read_bytes() == before
