"""Answers for FakeModelServer that imitate how real servers treat a town's survey."""

import json

from support.fake_model_server import Answer

CHARS_PER_TOKEN = 4


def _words(body):
    return "".join(message["content"] for message in body["messages"])


def cuts(body):
    """As Ollama: a prompt longer than the context loses its front. It says yes if it still sees "owns_car: yes"."""
    words = _words(body)
    tokens = len(words) // CHARS_PER_TOKEN
    context = body.get("options", {}).get("num_ctx", 4096)
    if tokens > context:
        if body.get("truncate") is False:
            return Answer("the input length exceeds the context length", status=400)
        tokens = context // 2 + 2
        words = words[-CHARS_PER_TOKEN * tokens :]
    return Answer(json.dumps({"answer": "yes" if "owns_car: yes" in words else "no"}), input_tokens=tokens)


def capitals(body):
    """Ignores the schema, as cloud models do, and gives the last choice with a capital, or a number in quotes."""
    choices = body.get("format", {}).get("properties", {}).get("answer", {}).get("enum", [""])
    return Answer(json.dumps({"answer": str(choices[-1]).capitalize()}))
