"""Answers requests with a loaded model."""

import atexit
import math
from dataclasses import replace

from jinja2 import TemplateError

from simyard.models.backends.local.embedded.decoder import Decoder
from simyard.models.backends.local.embedded.options import option_chances, spellings
from simyard.models.backends.local.embedded.sampling import Sampler, SchemaGuide
from simyard.models.backends.local.embedded.turns import Queue, Turn
from simyard.models.backends.local.embedded.vocabulary import Vocabulary
from simyard.models.config import ModelConfig
from simyard.models.errors import ModelError
from simyard.models.messages import Reply, Request
from simyard.models.replies.sentences import SentenceStream


class OnnxChat:
    """A loaded model. Any number of threads may ask it, and they take turns."""

    def __init__(self, decoder: Decoder, vocabulary: Vocabulary) -> None:
        self._decoder = decoder
        self._vocabulary = vocabulary
        self._queue = Queue()
        atexit.register(self._queue.close)

    def chat(self, request: Request, config: ModelConfig, seed: int) -> Reply:
        if any(message.images for message in request.messages):
            raise ModelError(f"{config.label} cannot see images; choose a vision model")
        takes_prefill = bool(request.options) or not request.schema
        try:
            prompt = self._vocabulary.prompt(request.messages, request.prefill if takes_prefill else "")
        except (TemplateError, ValueError) as error:
            raise ModelError(f"{config.label} failed: {error}") from None
        with Turn(self._decoder, self._queue, config, request.background, self._lasting(request, prompt)) as turn:
            if request.options:
                reply = self._score(turn, prompt, request)
            else:
                reply = self._generate(turn, prompt, request, config, seed)
        return replace(reply, input_tokens=len(prompt))

    def _lasting(self, request: Request, prompt: list[int]) -> int:
        """Counts the tokens that someone is likely to wait for again: all that comes before the last message."""
        if request.background or len(request.messages) < 2:
            return 0
        return len(prompt) - len(self._vocabulary.encode(request.messages[-1].text + request.prefill))

    def _score(self, turn: Turn, prompt: list[int], request: Request) -> Reply:
        spelled = spellings(request.options, request.prefill, self._vocabulary)
        chances = option_chances(turn, turn.read_prompt(prompt), spelled)
        scores = {option: chances.get(option, 0.0) for option in request.options}
        return Reply(max(scores, key=scores.__getitem__), scores=scores, output_tokens=1)

    def _generate(self, turn: Turn, prompt: list[int], request: Request, config: ModelConfig, seed: int) -> Reply:
        max_tokens = request.max_tokens or config.max_tokens
        temperature = config.temperature if request.temperature is None else request.temperature
        sampling = {
            "temperature": temperature or 0,
            "min_p": config.min_p or 0,
            "repeat_penalty": config.repeat_penalty or 1,
        }
        write = self._write_json if request.schema else self._write_prose
        reply = write(turn, prompt, request, Sampler(seed, **sampling), max_tokens)
        return replace(reply, sent={"max_tokens": max_tokens, **sampling, "seed": seed})

    def _write_prose(self, turn: Turn, prompt: list[int], request: Request, sampler: Sampler, max_tokens: int) -> Reply:
        stream = SentenceStream(request)
        # Some tokenizers drop the space before a first word, so the prefill is decoded with the rest.
        begun = self._vocabulary.encode(request.prefill)
        avoided = [self._vocabulary.encode(f" {word}")[0] for word in request.avoided]
        written: list[int] = []
        text, has_ended = request.prefill, False
        while not has_ended and len(written) < max_tokens:
            logits = turn.read(written[-1:])[0] if written else turn.read_prompt(prompt)
            logits[avoided] = -math.inf
            written.append(sampler.choose(logits, written))
            text = self._vocabulary.decode(begun + written)
            has_ended = not stream.take(text) or self._vocabulary.ends_reply(written[-1])
        return stream.finish(Reply(text, cut_off=not has_ended, output_tokens=len(written)))

    def _write_json(self, turn: Turn, prompt: list[int], request: Request, sampler: Sampler, max_tokens: int) -> Reply:
        assert request.schema
        guide = SchemaGuide(request.schema, self._vocabulary.for_grammars)
        written = guide.follow([])
        unread: list[int] = []
        while not guide.is_whole and len(written) < max_tokens:
            logits = turn.read(unread)[0] if unread else turn.read_prompt(prompt + written)
            guide.rule_out(logits)
            chosen = [sampler.choose(logits, written)]
            unread = chosen + guide.follow(chosen)
            written += unread
        return Reply(self._vocabulary.decode(written), cut_off=not guide.is_whole, output_tokens=len(written))
