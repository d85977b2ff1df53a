"""Hands a reply on sentence by sentence, and ends it where its request says."""

import math
import re
from dataclasses import replace

from simyard.models.messages import Reply, Request

_TITLES = "".join(rf"(?<!\b{title})" for title in ("Mr", "Mrs", "Ms", "Dr", "St", "Prof", r"[ap]\.m", r"e\.g", r"i\.e"))
_CLOSERS = r"[\"'”’)」』]*"
# A sentence is known to have ended only once something follows it: "3." may become "3.50".
_SENTENCE_END = re.compile(
    rf"(?:{_TITLES}\.|[!?…؟।])+{_CLOSERS}(?=\s)|[。！？]+{_CLOSERS}(?=[^。！？\"'”’)」』])|(?=\n)"
)


def limits_prose(request: Request) -> bool:
    """True if the request is for plain words, and says where they end."""
    has_limit = (
        request.stop or request.max_sentences or request.enough_words or request.max_tokens or request.on_sentence
    )
    return bool(has_limit) and not (request.schema or request.options)


class SentenceStream:
    """Applies a request's `stop`, `max_sentences` and `on_sentence` to a reply as it grows."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._accepted = ""
        self._count = 0
        self._has_ended = False

    def take(self, text: str) -> bool:
        """Takes all of the reply so far, and says whether more is wanted."""
        text, has_stopped = self._up_to_stop(text.lstrip())
        for end in _SENTENCE_END.finditer(text, len(self._accepted)):
            self._offer(text[: end.end()])
        if has_stopped:
            self._offer(text)
            self._has_ended = True
        return not self._has_ended

    def finish(self, reply: Reply) -> Reply:
        """Gives the reply with only its accepted sentences.

        One that was cut off goes back to its last whole sentence, unless the request set no limit of its own.
        """
        if not limits_prose(self._request):
            return replace(reply, text=reply.text.strip())
        if not reply.cut_off:
            self.take(f"{reply.text}\n")
        else:
            self.take(reply.text if re.search(r"\d\.$", reply.text) else f"{reply.text} ")
        if reply.cut_off and not (self._accepted or self._has_ended):
            return reply
        return replace(reply, text=self._accepted.strip(), cut_off=False)

    def _up_to_stop(self, text: str) -> tuple[str, bool]:
        after_prefill = len(self._request.prefill.lstrip()) if text.startswith(self._request.prefill.lstrip()) else 0
        stops = [at for stop in self._request.stop if (at := text.find(stop, after_prefill)) >= 0]
        return text[: min(stops, default=None)], bool(stops)

    def _offer(self, text: str) -> None:
        """Offers the sentence with which `text` ends."""
        sentence = text[len(self._accepted) :].strip()
        if self._has_ended or not sentence:
            return
        if self._request.on_sentence and not self._request.on_sentence(sentence):
            self._has_ended = True
            return
        self._accepted = text
        self._count += 1
        is_long_enough = len(text.split()) >= (self._request.enough_words or math.inf)
        self._has_ended = is_long_enough or self._count == self._request.max_sentences
