"""Answers requests with a loaded model."""

from dataclasses import replace

from jinja2 import TemplateError

from simyard.models.backends.local.embedded.decoder import Decoder
from simyard.models.backends.local.embedded.options import option_chances, spellings
from simyard.models.backends.local.embedded.sampling import Sampler, SchemaGuide
from simyard.models.backends.local.embedded.turns import Queue, Turn
from simyard.models.backends.local.embedded.vocabulary import Vocabulary
from simyard.models.config import ModelConfig
from simyard.models.errors import ModelError, timed_out, too_long
from simyard.models.messages import Reply, Request
from simyard.models.replies.sentences import SentenceStream


class OnnxChat:
    """A loaded model. Any number of threads may ask it, and they take turns."""

    def __init__(self, decoder: Decoder, vocabulary: Vocabulary) -> None:
        self._decoder = decoder
        self._vocabulary = vocabulary
        self._queue = Queue()

    def chat(self, request: Request, config: ModelConfig, seed: int) -> Reply:
        def check_time(worked_s: float) -> None:
            if worked_s > config.timeout_s:
                raise timed_out(config.label, config.timeout_s)

        prompt = self._prompt(request, config)
        with Turn(self._decoder, self._queue, request.background, check_time) as turn:
            if request.options:
                return self._score(turn, prompt, request, config)
            return self._generate(turn, prompt, request, config, seed)

    def _prompt(self, request: Request, config: ModelConfig) -> list[int]:
        if any(message.images for message in request.messages):
            raise ModelError(f"{config.label} cannot see images; choose a vision model")
        try:
            return self._vocabulary.prompt(request.messages, "" if _is_structured(request) else request.prefill)
        except (TemplateError, ValueError) as error:
            raise ModelError(f"{config.label} failed: {error}") from None

    def _score(self, turn: Turn, prompt: list[int], request: Request, config: ModelConfig) -> Reply:
        spelled = spellings(request.options, request.prefill, self._vocabulary)
        self._require_room(len(prompt) + max(map(len, spelled)), config)
        chances = option_chances(turn, turn.read_prompt(prompt), spelled)
        scores = {option: chances.get(option, 0.0) for option in request.options}
        return Reply(max(scores, key=scores.__getitem__), scores=scores, input_tokens=len(prompt), output_tokens=1)

    def _generate(self, turn: Turn, prompt: list[int], request: Request, config: ModelConfig, seed: int) -> Reply:
        max_tokens = request.max_tokens or config.max_tokens
        temperature = (config.temperature if request.temperature is None else request.temperature) or 0
        sampling = {
            "temperature": temperature,
            "min_p": config.min_p or 0,
            "repeat_penalty": config.repeat_penalty or 1,
        }
        sampler = Sampler(seed, **sampling)
        if request.schema:
            reply = self._write_json(
                turn, prompt, SchemaGuide(request.schema, self._vocabulary.for_grammars), sampler, max_tokens, config
            )
        else:
            reply = self._write_prose(turn, prompt, request, sampler, max_tokens, config)
        return replace(reply, input_tokens=len(prompt), sent={"max_tokens": max_tokens, **sampling, "seed": seed})

    def _write_prose(
        self, turn: Turn, prompt: list[int], request: Request, sampler: Sampler, max_tokens: int, config: ModelConfig
    ) -> Reply:
        stream = SentenceStream(request)
        # Some tokenizers drop the space before a first word, so the prefill is decoded with the rest.
        begun = self._vocabulary.encode(request.prefill)
        written: list[int] = []
        has_ended = False
        while not has_ended and len(written) < max_tokens:
            self._require_room(len(prompt) + len(written), config)
            logits = turn.read(written[-1:])[0] if written else turn.read_prompt(prompt)
            written.append(sampler.choose(logits, written))
            goes_on = stream.take(self._vocabulary.decode(begun + written))
            has_ended = self._vocabulary.ends_reply(written[-1]) or not goes_on
        return stream.finish(Reply(self._vocabulary.decode(begun + written), not has_ended, output_tokens=len(written)))

    def _write_json(
        self, turn: Turn, prompt: list[int], guide: SchemaGuide, sampler: Sampler, max_tokens: int, config: ModelConfig
    ) -> Reply:
        written = guide.follow([])
        unread: list[int] = []
        while not guide.is_whole and len(written) < max_tokens:
            self._require_room(len(prompt) + len(written), config)
            logits = turn.read(unread)[0] if unread else turn.read_prompt(prompt + written)
            guide.rule_out(logits)
            chosen = [sampler.choose(logits, written)]
            unread = chosen + guide.follow(chosen)
            written += unread
        return Reply(self._vocabulary.decode(written), cut_off=not guide.is_whole, output_tokens=len(written))

    def _require_room(self, tokens: int, config: ModelConfig) -> None:
        if tokens >= self._decoder.context_tokens:
            raise too_long(config.label, self._decoder.context_tokens)


def _is_structured(request: Request) -> bool:
    return bool(request.schema) and not request.options
