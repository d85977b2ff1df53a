"""Reads a whole reply. Movements given as data are built from it, and all else is read as plain sentences."""

import re
from collections.abc import Iterator
from dataclasses import replace

from simyard.embodied.language.answers import MAX_ANSWER_CHARS, AnswerFinder, with_marks_as_labels
from simyard.embodied.language.command import Command
from simyard.embodied.language.forms.cleanup import plain, split_speech
from simyard.embodied.language.forms.fields import with_fields_in_words, with_tags_as_labels
from simyard.embodied.language.forms.movements import movements_in
from simyard.embodied.language.forms.structured import calls_in, with_data_in_words
from simyard.embodied.language.forms.tool_calls import with_plain_calls
from simyard.embodied.language.grammar import actions
from simyard.embodied.language.grammar.chinese import with_english_labels
from simyard.embodied.language.grammar.sentences import phrases_of
from simyard.embodied.language.meaning import InterpreterConfig
from simyard.embodied.language.memos import split_memo
from simyard.embodied.language.phrase import Phrase
from simyard.embodied.language.points import with_points_as_words, without_point_tags
from simyard.embodied.language.reading import ExpectedReply, Reading
from simyard.embodied.language.tally import PhraseTally
from simyard.models.replies.thinking import without_thinking

MAX_REPLY_CHARS = 50_000

_SAYS_DONE = re.compile(
    r"\b(say) ?:? ?[\"']done[.!]?[\"']|^done ?: ?(?:true|yes)\b|「(?:完了|done)」と言(?:う|います)", re.I | re.M
)


def interpret(text: str, config: InterpreterConfig | None = None, awaited: ExpectedReply | None = None) -> Reading:
    """Reads a reply in English, Japanese or Chinese. The body's limits are not applied.

    With no `awaited`, the task is not known, and only the unmistakable forms of `done` and `answer` are read.
    """
    reply = without_thinking(text)
    if len(reply) > MAX_REPLY_CHARS:
        return Reading(Command(), "unparsed", (f"the reply passes the limit of {MAX_REPLY_CHARS:,} characters",))
    return _Interpreter(config or InterpreterConfig(), awaited).read(reply)


def plain_reply(text: str) -> str:
    """Rewrites a reply in plain sentences, for one that picks from a list.

    What it marks as its answer follows "Answer:".
    """
    reply = without_thinking(text)[-MAX_REPLY_CHARS:]
    return _Interpreter(InterpreterConfig(), ExpectedReply(answer=True)).plain_reply(reply)


class _Interpreter:
    def __init__(self, config: InterpreterConfig, awaited: ExpectedReply | None) -> None:
        self._config = config
        self._is_task_known = awaited is not None
        self._awaited = awaited or ExpectedReply(done=True, answer=True)
        self._is_asked = self._is_task_known and self._awaited.answer

    def read(self, reply: str) -> Reading:
        reading = self._read(reply)
        if self._awaited.again is None or reading.answer is not None:
            return reading
        answer = " ".join(reply.split())[:MAX_ANSWER_CHARS]  # nothing but the answer was asked for
        return Reading(Command(), "ok", (f"answers '{answer}'",), answer=answer)

    def _read(self, reply: str) -> Reading:
        text = self._without_framing(reply)
        if movements := movements_in(calls_in(text)):
            return PhraseTally(self._config, movements).reading(None)
        text, memo = split_memo(self._in_sentences(text), self._holds_action)
        text, speech = split_speech(text)
        finder = AnswerFinder(self._holds_action, self._goes_on, self._awaited.choices, self._is_asked)
        rest, answer = finder.split(text)
        memo_notes = (f"notes '{memo}'",) if memo else ()
        if answer is not None and self._awaited.answer:
            return Reading(Command(), "ok", (f"answers '{answer}'", *memo_notes), speech, answer=answer, memo=memo)
        tally = PhraseTally(self._config, self._phrases(rest))
        return replace(tally.reading(speech, memo_notes), memo=memo)

    def plain_reply(self, reply: str) -> str:
        return self._in_sentences(self._without_framing(reply))

    def _without_framing(self, reply: str) -> str:
        """Rewrites each model family's tags and tool calls as labels and plain calls."""
        text = with_marks_as_labels(without_point_tags(reply), self._holds_action, may_answer=self._is_asked)
        return with_tags_as_labels(with_plain_calls(text))

    def _in_sentences(self, text: str) -> str:
        text = with_data_in_words(text)
        text = with_fields_in_words(with_english_labels(plain(text)))
        return _SAYS_DONE.sub("done", text) if self._awaited.done else text

    def _phrases(self, text: str) -> Iterator[Phrase]:
        reads_done = self._awaited.done
        stop_is_done = reads_done and self._is_task_known
        words = with_points_as_words(text, self._config.point_unit or "pixels").lower()
        return phrases_of(
            words, lambda sentence: actions.phrases_in(sentence, reads_done=reads_done, stop_is_done=stop_is_done)
        )

    def _holds_action(self, text: str) -> bool:
        return any(self._orders(text))

    def _goes_on(self, text: str) -> bool:
        return any(order.verb not in ("hold", "done") for order in self._orders(text))

    def _orders(self, text: str) -> Iterator[Phrase]:
        """Yields the text's clear orders. A bare "1.2 m" is none here, since it may be how wide something is."""
        orders = (phrase for phrase in self._phrases(text) if phrase.stance == "order" and not phrase.doubt)
        return (phrase for phrase in orders if phrase.has_verb or phrase.directions)
