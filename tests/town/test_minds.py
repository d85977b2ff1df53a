import os
import threading
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.command_line import first, simyard_json
from support.fake_model_server import Answer, free_port
from support.fitting_answers import answering
from support.town import HOUR, assign, done, events, until

from simyard.compat.smallworld import load_mind_config
from simyard.errors import SimyardError
from simyard.people.memory import Memory
from simyard.people.ranking import MemoryIndex
from simyard.town import MindConfig, MindSettings, Town, load_scenario
from simyard.town.minds import mind as mind_module
from simyard.town.minds.interview import support
from simyard.town.play.live import LiveTown
from simyard.town.scenario.generate.growth import with_population


@pytest.fixture
def clock(monkeypatch):
    """The mind's clock, which moves only when the test sets `now_s`."""
    stopped = SimpleNamespace(now_s=0.0)
    monkeypatch.setattr(mind_module, "time", SimpleNamespace(monotonic=lambda: stopped.now_s))
    return stopped


def _ollama(server, **settings):
    return MindConfig(provider="ollama", model="m", base_url=server.url, **settings)


def _prompts(server, kind):
    return [
        each.body["messages"][0]["content"]
        for each in server.received
        if each.body.get("format", {}).get("title") == kind
    ]


@pytest.mark.parametrize(
    "embeddings", [{}, {"embedding_model": "e", "live_embeddings": True, "max_embed_requests": 10**6}]
)
def test_with_every_feature_on_residents_plan_talk_and_reflect_within_five_requests_an_hour(server, embeddings):
    server.answers = answering()
    with Town(None, with_population(load_scenario(), 12), mind=_ollama(server, **embeddings)) as town:
        times = {}
        town.on_call = lambda call: times.setdefault(call.request.labels.get("resident"), []).append(town.world.now)
        town.run(11 * HOUR)
        spoken = Counter(each["by"] for each in events(town, "speech"))
        assert spoken["ollama:m"] > 20 and len(events(town, "planned")) >= 12 and events(town, "reflected")
        assert sum("otter" in person.knows for person in town.world.people.values()) > 2
    embedded = len(times.pop(None, []))
    assert all(
        later - earlier >= HOUR for each in times.values() for earlier, later in zip(each, each[5:], strict=False)
    )
    assert len(server.received) <= 5 * 12 * 11 and bool(embedded) == bool(embeddings)
    assert server.received[-1].body.get("options", {"num_ctx": 4096})["num_ctx"] == 4096


def test_a_prompt_holds_only_the_speakers_own_memories(server):
    server.answers = answering(telling={"fact": "none"})
    with Town(None, mind=_ollama(server)) as town:
        done(town, "Tove", "Meet Samir")
    prompts = [each.body["messages"][-1]["content"] for each in server.received]
    assert len(prompts) >= 4 and {
        "otter" in each or "forgot to put my name" in each for each in prompts if each.startswith("You are Samir")
    } == {False}
    assert any("otter" in each for each in prompts if each.startswith("You are Tove"))


def test_a_resident_goes_where_the_model_plans_and_declines_when_it_says_so(server):
    server.answers = answering(
        plan={"plan": [{"hour": 8, "place": "conservatory", "activity": "Sniffing lemons"}]},
        invitation={"say": "I would rather not."},
    )
    with Town(None, mind=_ollama(server)) as town:
        town.run(900)
        assert town.world.grid.is_in(town.setting.places["conservatory"], town.world.people["samir"].tile)
        assert done(town, "Maya", "Invite Noah to the park at 4pm")["blocker"] == "Nobody accepted the invitation."
        assert events(town, "invitation_declined")[0]["by"] == "ollama:m"


def test_a_decision_that_comes_after_a_cancel_is_dropped(server):
    server.answers = answering(errand={"steps": [{"kind": "talk_to", "person": "elena"}]})
    with Town(None, mind=_ollama(server, plans=False)) as town:
        key = assign(town, "Samir", "Cheer Elena up")
        while town.errand(key)["status"] != "interpreting":
            town.tick()
        (question,) = [town.question(each) for each in town.world.thoughts.values() if each.for_player]
        town.command(type="cancel", errand=key)
        town.apply({"decision": town.mind.answer(question)})
        assert until(town, key)["status"] == "cancelled" and events(town, "decision_dropped")


@pytest.mark.parametrize(
    ("answer", "settings", "cause", "requests"),
    [
        (Answer("Lorem ipsum {"), {}, "answer was invalid", range(6, 40)),
        (Answer(status=500), {}, "the model failed", [1]),
        (Answer(delay_s=3600), {"timeout_s": 0.2}, "the model failed", [1]),
        (Answer("{}"), {"max_requests": 2}, "request cap", [2]),
    ],
)
@pytest.mark.usefixtures("clock")
def test_a_bad_model_leads_to_labelled_fallbacks_and_the_town_goes_on(server, answer, settings, cause, requests):
    server.answers = [answer]
    with Town(None, mind=_ollama(server, **settings)) as town:
        assert done(town, "Tove", "Meet Noah")["status"] == "completed"
        assert any(cause in each["by"] and "fallback" in each["by"] for each in events(town, "speech"))
        assert town.mind.status()["requests"] in requests and town.mind.status()["last_error"]


def test_the_model_is_tried_again_after_a_pause(server, clock):
    server.answers = [Answer(status=503), *answering()]
    with Town(None, mind=_ollama(server)) as town:
        town.run(60)
        assert "requests are paused" in town.interview("Maya", "How are you?")["by"]
        clock.now_s += mind_module.PAUSE_S
        assert town.interview("Maya", "How are you?")["by"] == "ollama:m"


def test_a_live_town_ticks_while_the_model_hangs_and_the_player_goes_first(server):
    released = threading.Event()
    server.answers = [lambda body: released.wait() and Answer("{}")]
    with Town(None, mind=_ollama(server, timeout_s=86_400)) as town:
        town.command(type="chat", resident="Elena", text="What is growing?")
        while len(town.world.thoughts) < 6:
            town.tick()
        thought = next(each for each in town.world.thoughts.values() if each.for_player)
        assert list(town.world.thoughts).index(thought.id) > 0
        (live := LiveTown(town)).start()
        try:
            first(lambda: server.received)
            asked_at = town.world.now
            first(lambda: town.world.now > asked_at)
        finally:
            live.stop()
            released.set()
        assert [each.body["messages"][-1]["content"] for each in server.received] == ['"What is growing?"']


def test_a_run_with_a_model_replays_without_it_and_keeps_its_key_out(server, monkeypatch):
    server.answers = answering()
    Path(".env").write_text(
        f"AGENT_PROVIDER=openai\nAGENT_MODEL=m\nAGENT_BASE_URL={server.url}/v1\nOPENAI_API_KEY=sk-very-secret\n"
    )
    one, two = (simyard_json("town", "run", "--hours", 2) for _ in range(2))
    assert one["state_hash"] == two["state_hash"] and not one["stand_in"] and one["mind"]["requests"] >= 5
    assert (
        server.received[0].body["store"] is False
        and server.received[0].headers["authorization"] == "Bearer sk-very-secret"
    )
    asked = len(server.received)
    assert simyard_json("verify", one["run_dir"])["ok"] and len(server.received) == asked
    assert not [file for file in Path("runs").rglob("*.*") if b"very-secret" in file.read_bytes()]


def test_smallworlds_env_keys_are_read(monkeypatch):
    monkeypatch.setattr(os, "environ", {"AGENT_MAX_REQUESTS": "7"})
    text = "# a comment\nAGENT_PROVIDER=Ollama\nAGENT_MODEL=gemma4:31b\n\nOLLAMA_BASE_URL=http://127.0.0.1:1\nAGENT_MAX_REQUESTS=100\nAGENT_EMBEDDING_MODEL=\nAGENT_ROUTINE_MODEL=off\nOPENAI_API_KEY=\n"
    Path(".env").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert (
        load_mind_config()
        == MindConfig(
            provider="ollama", model="gemma4:31b", base_url="http://127.0.0.1:1", max_requests=7, plans=False
        ).resolve()
    )
    for line, message in (
        ("AGENT_MODEL_TIMEOUT=soon", "AGENT_MODEL_TIMEOUT"),
        ("AGENT_PROVIDER=olama", "AGENT_PROVIDER"),
        ("AGENT_MODEL gemma", "line 1"),
    ):
        Path(".env").write_text(line)
        with pytest.raises(SimyardError, match=message):
            load_mind_config()


@pytest.mark.parametrize(("live", "mode", "requests"), [(None, "lexical", 0), (True, "semantic", 1)])
def test_embeddings_are_cached_and_only_fetched_when_live(server, live, mode, requests):
    with Town(None, mind=_ollama(server, embedding_model="e", live_embeddings=live)) as town:
        for _ in range(2):
            assert town.mind.recall.about("tove", "otter", town.world.now, 1)[0].text.startswith("An otter")
        assert (town.mind.recall.mode, len(server.received)) == (mode, requests)


def test_failed_embeddings_fall_back_on_words():
    mind = MindConfig(
        provider="ollama",
        model="m",
        base_url=f"http://127.0.0.1:{free_port()}",
        embedding_model="e",
        live_embeddings=True,
    )
    with Town(None, mind=mind) as town:
        assert (
            "otter" in town.interview("Tove", "Have you seen an otter?")["answer"]
            and town.mind.recall.mode == "lexical"
        )


def test_relevance_recency_and_importance_each_count():
    def best(query, *memories):
        stream = MemoryIndex()
        stream.extend(
            Memory(n, "r", hours * HOUR, "saw", text, importance)
            for n, (hours, text, importance) in enumerate(memories)
        )
        return stream.best(query, 100 * HOUR, 1)[0].id

    assert best("painting herons", (0, "She painted a heron", 1), (99, "The shop burnt down", 9)) == 0
    assert best("heron", (0, "A heron landed", 3), (99, "A heron flew", 3)) == 1
    assert best("heron", (98, "A heron landed", 8), (99, "A heron flew", 2)) == 0


@pytest.mark.parametrize(
    ("question", "answer", "supported"),
    [
        ("Any news?", "An otter was seen under the pier.", True),
        ("Any news?", "An otter was seen under the pier by Gustav.", False),
        ("Any news?", "There were 12 otters under the pier.", False),
        ("Any news?", "The mayor resigned in disgrace.", False),
        ("Do you know Gustav?", "Yes.", False),
        ("Do you know Gustav?", "No, I do not know Gustav.", True),
    ],
)
def test_an_answer_that_no_memory_supports_is_flagged(question, answer, supported):
    assert (
        support(
            answer,
            question,
            "You are Tove.",
            [Memory(1, "tove", 0, "saw", "An otter has been seen under the pier.", 5)],
        )["supported"]
        == supported
    )


def test_offline_chat_and_interviews_quote_only_the_residents_own_memories(town):
    town.command(type="chat", resident="Elena", text="What do you remember?")
    town.run(120)
    reply = town.store.events(player="visitor")[-1]
    assert (
        "lemon tree" in reply["text"]
        and reply["by"] == "offline rules (stand-in)"
        and town.world.people["elena"].recalled
    )
    before = town.state_hash()
    assert [("pier" in town.interview(name, "What about the otter?")["answer"]) for name in ("Tove", "Elena")] == [
        True,
        False,
    ]
    assert town.state_hash() == before


@pytest.mark.slow
def test_the_in_process_mind_plans_and_talks_with_minilm():
    with Town(None, with_population(load_scenario(), 2), mind=MindConfig(provider="transformers")) as town:
        assert done(town, "Samir", "Meet Maya")["status"] == "completed"
        assert any(each["by"].startswith("transformers:") for each in events(town, "speech")) and events(
            town, "planned"
        )
        assert "scones" in town.mind.recall.about("maya", "baking mishap", town.world.now, 1)[0].text


def test_recall_favours_the_speaker_who_is_named_and_a_reranker_lifts_a_memory_with_the_one_before():
    index, texts = MemoryIndex(), ["Tove told me: Noah likes rowing.", "Noah told me: Tove likes rowing."]
    texts += ["I saw a grey cat.", "Maya told me: Where is the key?", "Samir told me: Under the pot."]
    index.extend(Memory(n, "elena", HOUR * min(n, 3), "heard", text, 2) for n, text in enumerate(texts))
    assert index.best("What does Noah like?", 4 * HOUR, 1)[0].id == 1
    assert index.best("What does Tove like?", 4 * HOUR, 1)[0].id == 0
    best = index.best("rowing", 4 * HOUR, 2, rerank=lambda query, passages: [20 * ("pot" in each) for each in passages])
    assert {each.id for each in best} == {3, 4}


@pytest.mark.slow
def test_a_real_reranker_finds_a_memory_that_shares_no_word_with_the_question():
    with Town(mind=MindSettings(reranker="cross-encoder/ms-marco-MiniLM-L6-v2")) as town:
        for text in ("The ferry leaves at noon.", "My puppy is a brown spaniel.", "Rain is due on Friday."):
            town.command(type="announce", resident="Maya", text=text)
            town.run(700)
        best = town.mind.recall.about("maya", "Which breed of dog?", town.world.now, 2)
    assert any("spaniel" in each.text for each in best)
