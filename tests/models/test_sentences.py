"""Where a reply in plain words ends, on any back end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simyard.models import Message, Model, ModelConfig, Reply, Request
from simyard.models.replies.sentences import SentenceStream


def _heard(text, **limits):
    heard = []
    request = Request((Message("Hello"),), on_sentence=lambda sentence: not heard.append(sentence), **limits)
    return heard, Model(ModelConfig(replies=(text,))).ask(request).text


@pytest.mark.parametrize(
    "sentences",
    [
        ["It costs 3.50 credits.", "Ask Dr. Okafor!"],
        ['She said "no."', "Really?!", "Well...", "Bye"],
        ["钥匙在门口。", "你呢？"],
    ],
)
def test_each_whole_sentence_is_handed_on(sentences):
    assert _heard(" ".join(sentences)) == (sentences, " ".join(sentences))


def test_a_reply_ends_at_its_stop_or_its_last_allowed_sentence():
    assert _heard("Yes. Of course\nAlex: thanks.", stop=("Alex:",)) == (["Yes.", "Of course"], "Yes. Of course")
    assert _heard("One. Two. Three.", max_sentences=2) == (["One.", "Two."], "One. Two.")


def test_thinking_is_not_handed_on():
    assert _heard("<think>Be brief. Lie.</think> Hello.") == (["Hello."], "Hello.")


def test_nothing_follows_a_refused_sentence():
    request = Request((Message("Hello"),), on_sentence=lambda sentence: "Oslo" not in sentence)
    assert Model(ModelConfig(replies=("Hello. I live in Oslo. Goodbye.",))).ask(request).text == "Hello."


def test_a_reply_that_is_cut_off_goes_back_to_its_last_whole_sentence():
    def finished(text, **limits):
        reply = SentenceStream(Request((), **limits)).finish(Reply(text, cut_off=True))
        return reply.text, reply.cut_off

    assert finished("Good day. The bak", max_tokens=5) == ("Good day.", False)
    assert finished("Good day. It costs 3.", max_tokens=5) == ("Good day.", False)
    assert finished("The bak", max_tokens=5) == ("The bak", True)
    assert finished("Good day. The bak") == ("Good day. The bak", True)


@given(st.text('ab3 .!?"\n。', max_size=30))
def test_a_reply_gives_the_same_sentences_however_it_arrives(text):
    def sentences(beginnings):
        heard = []
        stream = SentenceStream(Request((), on_sentence=lambda sentence: not heard.append(sentence)))
        for beginning in beginnings:
            stream.take(beginning)
        assert stream.finish(Reply(text)).text == text.strip()
        return heard

    assert sentences(text[:end] for end in range(len(text))) == sentences([])
