"""A reply says which weights wrote it, and the same can be asked before a run."""

import json

import pytest
from support.fake_model_server import Answer, free_port

from simyard.errors import SimyardError
from simyard.models import ModelConfig
from simyard.models.identity import embedding_weights_of, weights_of


def _installed(server, **digests):
    models = [{"model": f"{name}:latest", "digest": digest} for name, digest in digests.items()]
    server.pages |= {"/": "Ollama is running", "/api/tags": {"models": models}}


def test_ollamas_digest_is_had_at_no_cost_and_follows_a_new_pull(connect, server, calls):
    _installed(server, other="000", m="aaa", e="eee")
    model = connect(embedding_model="e")
    assert (weights_of(model.config), embedding_weights_of(model.config)) == ("aaa", "eee") and not server.received
    model.ask("hello")
    model.embed(["hello"])
    _installed(server, m="bbb")
    model.ask("hello")
    assert [call.reply.weights for call in calls] == ["aaa", "eee", "bbb"]


def test_a_server_that_tells_nothing_gives_none(connect):
    model = connect()
    assert model.ask("hello").weights is weights_of(model.config) is embedding_weights_of(model.config) is None


@pytest.mark.parametrize("backend", ["ollama"])
def test_the_stub_of_a_cloud_model_tells_nothing(connect, server):
    server.pages["/api/tags"] = {"models": [{"model": "m", "digest": "aaa", "remote_host": "the cloud"}]}
    assert weights_of(connect().config) is None


@pytest.mark.parametrize("backend", ["openai_compatible"])
@pytest.mark.parametrize(
    ("named", "fingerprint", "weights"),
    [
        ("m-2025-04-14", "fp_44709d6fcb", "m-2025-04-14 fp_44709d6fcb"),
        ("m-2025-04-14", None, "m-2025-04-14"),
        ("m", "fp_44709d6fcb", "m fp_44709d6fcb"),
        ("m", None, None),
        ("m", "m", None),
        ("m", "fp_ollama", None),
        ("tuned.gguf", "b6123-79c1160b", None),
        ("m", "vllm-0.20.0-a3b21f94", None),
    ],
)
def test_a_name_and_a_fingerprint_count_only_where_they_tell_weights(connect, server, named, fingerprint, weights):
    choice = {"message": {"content": "OK"}, "finish_reason": "stop"}
    reply = {"choices": [choice], "model": named, "system_fingerprint": fingerprint}
    server.answers = [Answer(raw=json.dumps(reply).encode())]
    model, spent = connect(), []
    assert weights_of(model.config, spent.append) == model.ask("hello").weights == weights
    assert len(spent) == 1


def test_a_server_that_is_down_is_an_error(backend, connect):
    with pytest.raises(SimyardError, match="cannot reach"):
        weights_of(connect(base_url=f"http://127.0.0.1:{free_port()}", retries=0).config)


def test_a_folders_weights_follow_its_content_and_not_its_place(tmp_path):
    def weights(name, content):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        (folder / "model.safetensors").write_bytes(content)
        return weights_of(ModelConfig(backend="transformers", model=str(folder)))

    assert weights("a", b"first") == weights("b", b"first") != weights("a", b"retrained")


def test_a_mock_has_no_weights():
    assert weights_of(ModelConfig(replies=("hello",))) is None
