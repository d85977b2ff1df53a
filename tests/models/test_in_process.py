"""The embedded models, with their real weights."""

import io
from typing import Literal

import numpy as np
import pytest
from PIL import Image
from pydantic import BaseModel

from simyard.models import Message, Model, ModelConfig, ModelError, Request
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


def test_a_text_model_follows_a_schema_and_is_refused_as_blind():
    model = Model(ModelConfig(model=TEXT_MODEL))
    assert model.ask_structured("What is the capital of France? Answer in JSON.", Capital).city == "Paris"
    with pytest.raises(ModelError, match="cannot see images"):
        require_vision(model)


def test_embeddings_put_like_meanings_together():
    cat, kitten, tax = np.array(Model(ModelConfig()).embed(["a cat sleeps", "the kitten naps", "income tax law"]))
    assert cat @ kitten > cat @ tax + 0.3
