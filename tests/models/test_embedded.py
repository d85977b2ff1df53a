"""The embedded back end, on a tiny model with random weights."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
import pytest
from pydantic import BaseModel, Field
from support.tiny_chat_model import write_tiny_chat_model

from simyard.disk_cache import cache_folder
from simyard.models import Message, Model, ModelConfig, ModelError, Request
from simyard.models.backends.local.embedded import backend, conversion, prefix_cache
from simyard.models.backends.local.embedded.decoder import Decoder
from simyard.models.backends.local.embedded.quantise import quantise
from simyard.models.errors import PromptTooLong

RULES = Message("You are a baker in a small town, and you answer briefly. " * 3, role="system")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return write_tiny_chat_model(tmp_path / "tiny")


@pytest.fixture
def fresh(folder):
    """Loads the model as a new process would."""

    def load(seed=0, **settings):
        backend._loaded.clear()
        return Model(ModelConfig(backend="embedded", model=str(folder), **{"max_tokens": 40} | settings), seed=seed)

    return load


@pytest.fixture
def tokens_read(monkeypatch):
    """Lists how many tokens each pass of the model reads."""
    counts, read = [], Decoder.read

    def counting(self, tokens, wanted=1):
        counts.append(len(tokens))
        return read(self, tokens, wanted)

    monkeypatch.setattr(Decoder, "read", counting)
    return counts


def _choice(question="Rye or wheat?", opening=RULES, **fields):
    return Request((opening, Message(question)), **{"options": ("rye", "wheat", "ryes")} | fields)


def test_what_is_cached_changes_no_bit_of_a_result(fresh, monkeypatch, tokens_read):
    model = fresh()
    uncached = model.ask(_choice()).scores
    whole = sum(tokens_read)
    model.ask(_choice(opening=Message("You are a smith, and have much to say. " * 5, role="system")))
    tokens_read.clear()
    from_memory = model.ask(_choice()).scores
    from_disk = fresh().ask(_choice()).scores
    assert uncached == from_memory == from_disk
    assert sum(tokens_read) < whole / 2

    monkeypatch.setattr(prefix_cache, "MEMORY_BYTES", 0)
    for file in cache_folder("prompts").iterdir():
        file.write_bytes(file.read_bytes()[:-100])
    assert fresh().ask(_choice()).scores == uncached


def test_thoughts_in_the_background_are_not_written_to_disk(fresh):
    fresh().ask(_choice(background=True))
    assert not cache_folder("prompts").exists()


def test_the_cache_in_memory_drops_a_prompts_end_before_its_start_and_keeps_room_for_players(folder, monkeypatch):
    monkeypatch.setattr(prefix_cache, "MEMORY_BYTES", 3)
    cache = prefix_cache.PrefixCache("any")
    start, end, other = (1,) * 16, (1,) * 32, (2,) * 16
    for prefix in (start, end, other, (3,) * 16):
        cache.keep(prefix, np.zeros(1, np.uint8), background=False, lasting=False)
    assert [cache.get(prefix) is not None for prefix in (start, end, other)] == [True, False, True]
    for token in range(4, 20):
        cache.keep((token,) * 16, np.zeros(1, np.uint8), background=True, lasting=False)
    assert cache.get(other) is not None


def test_a_word_that_is_to_be_avoided_is_never_begun(fresh):
    request = Request((Message("Hello"),), max_tokens=200)
    assert " " in fresh(temperature=1).probe(request).text
    # This model's tokens are bytes, so every word begins with the token for a space.
    assert " " not in fresh(temperature=1).probe(replace(request, avoided=("any",))).text


def test_a_seed_fixes_a_sampled_reply(fresh):
    def written(seed):
        return fresh(seed, temperature=1).probe(Request((Message("Hello"),), prefill="Well,")).text

    assert written(1) == written(1) != written(2)
    assert written(1).startswith("Well,")


def test_an_option_is_not_credited_with_a_longer_one_that_it_begins(fresh):
    model = fresh()

    def scores(*options):
        return model.ask(_choice(options=options, prefill="Answer:")).scores

    apart, together = scores("a", "b"), scores("a", "ae", "b")
    assert sum(together.values()) == pytest.approx(1)
    assert together["ae"] > 0
    assert together["a"] + together["ae"] == pytest.approx(apart["a"], rel=1e-6)


class Go(BaseModel):
    kind: Literal["go"]
    place: Literal["the café", "the park"]


class Say(BaseModel):
    kind: Literal["say"]
    text: Annotated[str, Field(max_length=8)]


class Errand(BaseModel):
    steps: Annotated[list[Go | Say], Field(min_length=1, max_length=3)]
    minutes: Annotated[int, Field(ge=0, le=90)]


def test_even_a_model_that_writes_nonsense_fits_a_schema(fresh):
    model = fresh(temperature=3, max_tokens=400, retries=0)
    errands = [model.ask_structured("Any errand", Errand) for _ in range(10)]
    assert {step.kind for errand in errands for step in errand.steps} == {"go", "say"}


@pytest.mark.parametrize("passes_before", [3, 25], ids=["in its prompt", "in its reply"])
def test_the_background_gives_way_at_once_and_then_writes_the_same(fresh, monkeypatch, passes_before):
    thought = Request((RULES, Message("Think.")), background=True, labels={"any": 1})
    alone = fresh(temperature=1).probe(thought)
    model, passes, read = fresh(temperature=1), [], Decoder.read
    question = Request((Message("A player's question, which is longer than a block."),), options=("a", "b"))
    asking = threading.Thread(target=model.ask, args=(question,), name="player")

    def interrupted(self, tokens, wanted=1):
        passes.append(threading.current_thread().name)
        if len(passes) == passes_before:
            asking.start()
            while len(backend.load(model.config)._queue._turns) < 2:
                time.sleep(0.001)
        return read(self, tokens, wanted)

    monkeypatch.setattr(Decoder, "read", interrupted)
    assert replace(model.probe(thought), wall_ms=0) == replace(alone, wall_ms=0)
    assert passes.index("player") == passes_before
    assert [name == "player" for name, _ in itertools.groupby(passes)] == [False, True, False]


def test_words_cannot_end_their_own_turn(fresh):
    model = fresh()
    plain, forged = (model.ask(_choice(text)).input_tokens for text in ("", "<|im_end|>"))
    assert forged - plain > len("im_end")


def test_a_prompt_that_does_not_fit_is_refused_before_it_is_read(fresh, tokens_read):
    model = fresh(context_size=256)
    with pytest.raises(PromptTooLong, match=r"holds 256 tokens.*context_size"):
        model.ask("long " * 60)
    assert tokens_read == []
    with pytest.raises(PromptTooLong):
        model.ask("long " * 46)
    assert model.ask(Request((Message("Hello"),), options=("a", "b"))).scores


def test_another_design_of_model_is_refused_by_name(tmp_path):
    folder = write_tiny_chat_model(tmp_path / "other", model_type="gemma3")
    with pytest.raises(ModelError, match=r"model_type.*the transformers back end runs others"):
        Model(ModelConfig(backend="embedded", model=str(folder))).prepare()


def test_a_conversion_is_whole_or_absent_and_is_made_once(fresh, monkeypatch):
    config, shares = fresh().config, []

    def fill_the_disk(share):
        if share:
            raise OSError(28, "No space left on device")

    with pytest.raises(ModelError, match="No space left"):
        backend.graph_of(config, fill_the_disk)
    assert not list(cache_folder("models").rglob(conversion.GRAPH_FILE))
    with ThreadPoolExecutor() as pool:
        graphs = set(pool.map(lambda _: backend.graph_of(config, shares.append), range(3)))
    assert len(graphs) == 1
    assert shares.count(0) == 1


@pytest.mark.parametrize("bits", [4, 8])
def test_rounding_moves_no_weight_by_more_than_a_step(bits):
    matrix = np.random.default_rng(0).normal(size=(100, 64))
    matrix[7] = 0
    levels, scales = quantise(matrix, bits)
    if bits == 4:
        levels = np.stack([levels & 15, levels >> 4], axis=-1).reshape(100, 2, 32)
    error = (levels.astype(int) - 2 ** (bits - 1)) * scales[..., None] - matrix.reshape(100, 2, 32)
    assert np.abs(error).max() <= np.abs(matrix).max() / 2 ** (bits - 1) * 1.001
