"""What a town's mind sends to its model."""

from pathlib import Path

from support.fake_model_server import Answer
from support.fitting_answers import answering

from simyard.town import MindConfig, Town, load_scenario
from simyard.town.minds.mind import Occasion
from simyard.town.minds.questions import persona_of
from simyard.town.scenario.generate.growth import with_population


def _ollama(server, **settings):
    return MindConfig(provider="ollama", model="m", base_url=server.url, **settings)


def test_no_two_thoughts_share_a_seed_whatever_the_threads_do(server):
    def seeds(concurrency):
        server.answers, server.received = answering(), []
        mind = _ollama(server, model_options={"concurrency": concurrency})
        with Town(None, with_population(load_scenario(), 6), mind=mind) as town:
            town.run(3600)
        return sorted(received.body["options"]["seed"] for received in server.received)

    in_turn = seeds(1)
    assert len(set(in_turn)) == len(in_turn) > 6 and seeds(4) == in_turn


def test_a_long_memory_is_given_whole(server):
    server.answers = [Answer('{"say": "Under the mat."}')]
    text = "It was a long day. " * 40 + "The key is under the mat."
    with Town(None, mind=_ollama(server)) as town:
        memory = town.store.memories("tove", limit=1)[0]._replace(text=text)
        persona = persona_of(town.world, town.world.people["tove"])
        town.mind.ask("interview", Occasion("tove", 0, ""), persona, [memory], {"question": "Where?"}, {"say": str})
    assert text in server.received[0].body["messages"][0]["content"]


def test_a_prompt_that_is_too_long_is_named_and_pauses_nobody(server):
    server.model_info = {"llama.context_length": 4096}
    server.answers = [Answer("the input length exceeds the context length", status=400), Answer('{"say": "Fine."}')]
    with Town(None, mind=_ollama(server)) as town:
        assert "the prompt is too long" in town.interview("Tove", "How are you?")["by"]
        assert town.interview("Maya", "How are you?")["answer"] == "Fine."


def test_saved_vectors_serve_only_the_weights_that_made_them(server):
    def requests_and_mode(digest, live):
        server.pages["/api/tags"], server.received = {"models": [{"model": "e", "digest": digest}]}, []
        with Town(Path("town.db"), mind=_ollama(server, embedding_model="e", live_embeddings=live)) as town:
            town.mind.recall.about("tove", "otter", town.world.now, 1)
            return len(server.received), town.mind.recall.mode

    uses = [("aaa", True), ("aaa", True), ("aaa", False), ("bbb", True)]
    assert [requests_and_mode(*use) for use in uses] == [(requests, "semantic") for requests in (1, 0, 0, 1)]
