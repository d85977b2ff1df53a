"""The embedded models, with their real weights."""

import io
import json
import os
import subprocess
import sys
from typing import Literal

import numpy as np
import pytest
from PIL import Image
from pydantic import BaseModel

from simyard.models import Message, Model, ModelConfig, ModelError, Request
from simyard.models.backends.local.hub import model_folder
from simyard.models.errors import PromptTooLong
from simyard.models.identity import weights_of
from simyard.models.vision import require_vision

pytestmark = pytest.mark.slow

TEXT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Capital(BaseModel):
    city: Literal["Paris", "Rome"]


def _filled(colour):
    file = io.BytesIO()
    Image.new("RGB", (256, 256), colour).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("colour", ["red", "green"])
def test_the_embedded_model_sees(colour):
    reply = Model(ModelConfig()).ask(Request((Message("What colour is this <image>? One word.", (_filled(colour),)),)))
    assert colour in reply.text.lower()


def test_a_model_whose_processor_needs_torchvision_loads_and_sees():
    model = Model(ModelConfig(model="HuggingFaceTB/SmolVLM2-500M-Video-Instruct"))
    assert "red" in model.ask(Request((Message("What colour is this? One word.", (_filled("red"),)),))).text.lower()


def _altered_text_model(folder, file, alter):
    """The text model in a folder, with one of its JSON files changed."""
    for each in model_folder(TEXT_MODEL, ["*.json", "*.safetensors", "*.txt"]).iterdir():
        (folder / each.name).symlink_to(each)
    content = json.loads((folder / file).read_text())
    (folder / file).unlink()
    (folder / file).write_text(json.dumps(content | alter(content)))
    return str(folder)


def test_an_unset_temperature_is_the_models_own(tmp_path):
    name = _altered_text_model(tmp_path, "generation_config.json", lambda _: {"do_sample": True, "temperature": 2.0})

    def replies(**settings):
        config = ModelConfig(model=name, max_tokens=6, **settings)
        return [Model(config, seed=seed).probe(Request((Message("Tell me a story."),))) for seed in (0, 1)]

    (first, second), greedy = replies(), replies(temperature=0)
    assert first.text != second.text and first.sent["temperature"] == 2.0
    assert greedy[0].text == greedy[1].text and greedy[0].sent["do_sample"] is False


def test_the_first_token_of_a_models_thinking_is_not_scored(tmp_path):
    thinks = "{% if enable_thinking is not false %}<think>\n{% endif %}"
    name = _altered_text_model(
        tmp_path, "tokenizer_config.json", lambda content: {"chat_template": content["chat_template"] + thinks}
    )
    question = Request((Message("Is snow white? Answer yes or no."),), options=("Yes", "No"))
    assert Model(ModelConfig(model=name, max_tokens=4)).probe(question).scores is None
    assert Model(ModelConfig(model=name, think="none")).ask(question).scores.keys() == {"Yes", "No"}


def test_thinking_that_special_tokens_mark_is_not_taken_for_the_answer():
    from simyard.models.backends.local.torch_chat import TorchChat

    chat = TorchChat(TEXT_MODEL)
    chat._tokenizer.add_special_tokens({"additional_special_tokens": ["<|channel>", "<channel|>"]})
    tokens = chat._tokenizer.encode("<|channel>Maybe move forward 1 m.<channel|>Turn left.<|im_end|>")
    assert chat._text_of(tokens) == "Turn left."


def test_a_model_of_which_only_the_config_is_cached_is_fetched(tmp_path):
    script = (
        "from huggingface_hub import hf_hub_download\n"
        "from simyard.models import Model, ModelConfig\n"
        "hf_hub_download('Xenova/all-MiniLM-L6-v2', 'config.json')\n"
        "assert len(Model(ModelConfig()).embed(['a'])[0]) == 384"
    )
    subprocess.run([sys.executable, "-c", script], env=os.environ | {"HF_HUB_CACHE": str(tmp_path)}, check=True)


def test_a_text_model_follows_a_schema_and_is_refused_as_blind():
    model = Model(ModelConfig(model=TEXT_MODEL))
    assert model.ask_structured("What is the capital of France? Answer in JSON.", Capital).city == "Paris"
    with pytest.raises(ModelError, match="cannot see images"):
        require_vision(model)


def test_embeddings_put_like_meanings_together():
    cat, kitten, tax = np.array(Model(ModelConfig()).embed(["a cat sleeps", "the kitten naps", "income tax law"]))
    assert cat @ kitten > cat @ tax + 0.3


def test_the_end_of_a_long_text_counts_in_its_embedding():
    opening = "the weather was mild today. " * 50
    texts = [opening + "my kitten sleeps. " * 60, opening + "income tax is due. " * 60, "a cat naps"]
    kitten, tax, cat = np.array(Model(ModelConfig()).embed(texts))
    assert cat @ kitten > cat @ tax + 0.1


def test_the_end_of_a_long_passage_counts_in_its_rank():
    from simyard.models.backends.local.reranker import Reranker

    opening = "The weather was mild today. " * 50
    passages = [opening + "The spare key is under the mat.", opening + "The bus was late."]
    key, bus = Reranker("cross-encoder/ms-marco-MiniLM-L6-v2").scores("Where is the spare key?", passages)
    assert key > bus + 1


def test_the_end_of_a_long_name_counts_for_the_detector():
    opening = "thing that you will come to after going along the hall and past the door, which is a plain "
    names = (opening * 5 + "red square", opening * 5 + "green square")
    model = Model(config := ModelConfig(backend="detector"))
    reply = model.ask(Request((Message("", (_filled("green"),)),), options=names))
    assert reply.text == names[1] and reply.weights == weights_of(config)
    assert model.ask(Request((Message("", (_filled("green"),)),), options=names, schema={"type": "array"})).text


def test_a_prompt_beyond_the_context_is_refused(tmp_path):
    model = Model(
        ModelConfig(model=_altered_text_model(tmp_path, "config.json", lambda _: {"max_position_embeddings": 48}))
    )
    for prompt in ("and so on " * 20, "Tell me a very long story."):
        with pytest.raises(PromptTooLong, match="context holds 48 tokens"):
            model.ask(prompt)


def test_a_reply_names_the_hubs_commit():
    config = ModelConfig(model=TEXT_MODEL, max_tokens=2)
    commit = model_folder(TEXT_MODEL, ["*.json", "*.safetensors", "*.txt"]).name
    assert Model(config).probe(Request((Message("hello"),))).weights == weights_of(config) == commit


@pytest.mark.slow
def test_rounding_the_vision_encoder_hardly_moves_its_answers():
    from simyard.embodied.camera import png
    from simyard.spatial.pose import Pose
    from simyard.twin.config import TwinConfig
    from simyard.twin.session import open_scene

    config = TwinConfig()
    renderer = open_scene(config).renderer
    views = [png(renderer.render(config.camera, Pose(4.5, 2.6, 1.6, yaw, -15)).rgb) for yaw in (0, 90, 180)]
    question = "Is there a red sofa in this picture? Answer yes or no."
    requests = [Request((Message(question, (view,)),), options=("Yes", "No")) for view in views]
    plain, quick = (
        [reply.scores["Yes"] for reply in Model(ModelConfig(precision=precision)).ask_all(requests)]
        for precision in ("float32", "auto")
    )
    assert max(plain) - min(plain) > 0.3 and quick == pytest.approx(plain, abs=0.08)
