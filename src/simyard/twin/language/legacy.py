"""Reads a reply as version 1 of the rules did, so that its records replay. No new run uses it."""

import re

from simyard.models.thinking import without_thinking
from simyard.twin.language.command import Command
from simyard.twin.language.forms.cleanup import plain, split_speech
from simyard.twin.language.grammar import english, japanese
from simyard.twin.language.grammar.sentences import phrases_of
from simyard.twin.language.interpreter import MAX_REPLY_CHARS
from simyard.twin.language.meaning import InterpreterConfig
from simyard.twin.language.reading import Reading
from simyard.twin.language.tally import Tally

_THINKING = re.compile(r"(?P<opens><{0}>)|(?P<closes></{0}>)".format("(?:think|thinking|thought|reasoning)"), re.I)
_JAPANESE = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")


def legacy_plain(reply: str) -> str:
    """Without the thinking and the markup that those rules knew."""
    return plain(without_thinking(reply, _THINKING))


def legacy_interpret(reply: str, config: InterpreterConfig | None = None) -> Reading:
    """Only moves and speech, in English or Japanese prose. A turn always comes first."""
    if len(without_thinking(reply, _THINKING)) > MAX_REPLY_CHARS:
        return Reading(Command(), "unparsed", ("the reply is too long",))
    text, speech = split_speech(legacy_plain(reply))
    tally = Tally(config or InterpreterConfig())
    for phrase in phrases_of(
        text.lower(),
        lambda each: (japanese if _JAPANESE.search(each.body) else english).phrases_in(
            each.body, stands_alone=each.stands_alone
        ),
    ):
        tally.add(phrase)
    return tally.reading(speech)
