"""Chat and vision with a transformers model, on CUDA where there is a GPU and otherwise on the CPU."""

import functools
import io
import sys
import time
from typing import Any

import llguidance
import llguidance.hf
import llguidance.numpy
import torch
import transformers
from PIL import Image

from simyard.models.backends.local import int8_vision
from simyard.models.backends.local.hub import TORCH_FILES, model_folder
from simyard.models.backends.servers.request_fields import Fields, edited
from simyard.models.config import EMBEDDED_MODEL, ModelConfig
from simyard.models.errors import ModelError, timed_out, too_long
from simyard.models.messages import Message, Reply, Request
from simyard.models.replies.thinking import without_thinking

SCORES_REMEMBERED = 16
# Enough for what a chat template writes to open the model's turn.
TURN_OPENING_TOKENS = 8


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


class TorchChat:
    def __init__(self, name: str, precision: str = "auto") -> None:
        folder, may_round = model_folder(name, TORCH_FILES), precision == "auto"
        is_half = may_round and device() == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        self.precision = "bfloat16" if is_half else "float32"
        # An agent that is stuck or blind asks the same again and again, and scoring draws no random numbers.
        self._scores: dict[object, Reply] = {}
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self.sees = hasattr(transformers.AutoConfig.from_pretrained(folder), "vision_config")
            kind = transformers.AutoModelForImageTextToText if self.sees else transformers.AutoModelForCausalLM
            reader = transformers.AutoProcessor if self.sees else transformers.AutoTokenizer
            # torchvision resizes a little differently, which would move the embedded model's published scores.
            self._processor = reader.from_pretrained(folder, **({"backend": "pil"} if name == EMBEDDED_MODEL else {}))
            self._model = kind.from_pretrained(folder, dtype=getattr(torch, self.precision)).to(device()).eval()
        except Exception as error:  # each kind of model and weight file has errors of its own
            raise ModelError(f"cannot load the model {name}: {' '.join(str(error).split())}") from None
        if may_round and device() == "cpu" and int8_vision.is_supported(self._model):
            int8_vision.quantise(self._model.model.vision_model)
            self.precision = "int8 vision, float32 text"
        self._tokenizer = getattr(self._processor, "tokenizer", self._processor)
        if self.sees and hasattr(self._processor.image_processor, "do_image_splitting"):
            # Splitting enlarges a small frame into 13 tiles: over ten times the work for no more detail.
            images = self._processor.image_processor
            images.do_image_splitting = False
            images.size = dict(images.max_image_size)

    def chat(self, request: Request, config: ModelConfig, seed: int) -> Reply:
        try:
            with torch.inference_mode():
                key = (request.messages, request.options, config.think)
                reply = self._scores.pop(key, None)
                if reply is None:
                    inputs = self._encode(request, config)
                    reply = self._score(inputs, request.options) if request.options else None
                    if reply is None:
                        return self._generate(inputs, request, config, seed)
                self._scores = dict([*self._scores.items(), (key, reply)][-SCORES_REMEMBERED:])
                return reply
        except (RuntimeError, ValueError, IndexError, TypeError) as error:
            raise ModelError(f"{config.label} failed: {' '.join(str(error).split())}") from None

    def _encode(self, request: Request, config: ModelConfig) -> Any:
        if not self.sees and any(message.images for message in request.messages):
            raise ModelError(f"{config.label} cannot see images; choose a vision model")
        inputs = self._processor.apply_chat_template(
            [{"role": message.role, "content": self._content(message)} for message in request.messages],
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
            **({} if config.think is None else {"enable_thinking": not config.thinking_is_off}),
        )
        if inputs["input_ids"].shape[1] >= self._context_tokens:
            raise too_long(config.label, self._context_tokens)
        return inputs.to(self._model.device)

    def _content(self, message: Message) -> Any:
        text = message.text
        for token in self._tokenizer.all_special_tokens:
            # Otherwise "<image>" in someone's words would be taken for a picture.
            text = text.replace(token, f"{token[0]} {token[1:]}")
        if not self.sees:
            return text
        images = [{"type": "image", "image": Image.open(io.BytesIO(png)).convert("RGB")} for png in message.images]
        return [*images, {"type": "text", "text": text}]

    def _score(self, inputs: Any, options: tuple[str, ...]) -> Reply | None:
        """Scores each option by its first token, with or without a space before it, in one forward pass.

        None when the model is about to think, since its first token is then no answer.
        """
        starts = [
            sorted({self._tokenizer.encode(form, add_special_tokens=False)[0] for form in (option, f" {option}")})
            for option in options
        ]
        if len({token for tokens in starts for token in tokens}) < sum(map(len, starts)):
            raise ModelError(f"the options {options} do not each begin with a token of their own; use letters")
        logits = self._model(**inputs, logits_to_keep=1, use_cache=False).logits[0, -1].float()
        opening = self._tokenizer.decode(
            [*inputs["input_ids"][0, -TURN_OPENING_TOKENS:].tolist(), int(logits.argmax())]
        )
        if not without_thinking(f"{opening} answer").endswith(" answer"):
            return None
        chances = torch.stack([logits[tokens].logsumexp(0) for tokens in starts]).softmax(0).tolist()
        scores = {option: round(chance, 4) for option, chance in zip(options, chances, strict=True)}
        best = max(options, key=scores.__getitem__)
        return Reply(best, scores=scores, input_tokens=inputs["input_ids"].shape[1], output_tokens=1)

    def _generate(self, inputs: Any, request: Request, config: ModelConfig, seed: int) -> Reply:
        torch.manual_seed(seed)
        own = {"max_tokens": request.max_tokens, "temperature": request.temperature}
        config = config.model_copy(update={name: value for name, value in own.items() if value is not None})
        settings = edited(self._settings(config), config)
        prompt_tokens = inputs["input_ids"].shape[1]
        room = self._context_tokens - prompt_tokens
        settings["max_new_tokens"] = min(settings.get("max_new_tokens", room), room)
        started = time.monotonic()
        tokens = self._model.generate(
            **inputs,
            **settings,
            max_time=config.timeout_s,
            eos_token_id=self._endings,
            logits_processor=[self._follow(request.schema, prompt_tokens)] if request.schema else None,
        )[0, prompt_tokens:].tolist()
        finished = tokens[-1] in self._endings
        if not finished and time.monotonic() - started >= config.timeout_s:
            raise timed_out(config.label, config.timeout_s)
        if not finished and len(tokens) == room:
            raise too_long(config.label, self._context_tokens).costing(prompt_tokens, len(tokens))
        return Reply(
            self._text_of(tokens),
            cut_off=not finished,
            input_tokens=prompt_tokens,
            output_tokens=len(tokens),
            sent=settings | {"seed": seed},
        )

    def _text_of(self, tokens: list[int]) -> str:
        """Decodes a reply.

        Where thinking is marked by special tokens, it must go before they do, or it would pass for the answer.
        """
        marked, plain = (self._tokenizer.decode(tokens, skip_special_tokens=skips) for skips in (False, True))
        if (answer := without_thinking(marked)) == marked or without_thinking(plain) != plain:
            return str(plain).strip()
        kept = self._tokenizer.encode(answer, add_special_tokens=False)
        return str(self._tokenizer.decode(kept, skip_special_tokens=True)).strip()

    def _settings(self, config: ModelConfig) -> Fields:
        """Gives the sampling settings.

        What the user leaves unset is as the model's own generation_config.json has it.
        """
        own = self._model.generation_config
        samples = bool(own.do_sample) if config.temperature is None else config.temperature > 0
        settings: Fields = {"max_new_tokens": config.max_tokens, "do_sample": samples}
        if samples:
            settings |= {"temperature": config.temperature or own.temperature, "min_p": config.min_p}
        settings["repetition_penalty"] = config.repeat_penalty or own.repetition_penalty
        return {name: value for name, value in settings.items() if value is not None}

    @functools.cached_property
    def _context_tokens(self) -> int:
        """Gives the most tokens that the model was made to read. Past them it raises no error, and writes nonsense."""
        text = self._model.config.get_text_config()
        rope = getattr(text, "rope_parameters", None) or {}
        # YaRN stretches the context, and configs that use it may leave the old length in place.
        stretched = rope.get("factor", 1) * rope.get("original_max_position_embeddings", 0)
        is_yarn = rope.get("rope_type") == "yarn"
        return max(getattr(text, "max_position_embeddings", None) or sys.maxsize, int(stretched) if is_yarn else 0)

    @functools.cached_property
    def _endings(self) -> list[int]:
        configured = self._model.generation_config.eos_token_id
        endings = [self._tokenizer.eos_token_id, *(configured if isinstance(configured, list) else [configured])]
        return [token for token in dict.fromkeys(endings) if token is not None]

    @functools.cached_property
    def _vocabulary(self) -> Any:
        size = max(len(self._tokenizer), self._model.config.get_text_config().vocab_size)
        return llguidance.hf.from_tokenizer(self._tokenizer, n_vocab=size, eos_token=self._endings[0])

    def _follow(self, schema: object, prompt_tokens: int) -> Any:
        """Makes a logits processor that rules out each token that would break the schema."""
        grammar = llguidance.LLMatcher.grammar_from_json_schema(schema, defaults={"whitespace_flexible": False})
        matcher = llguidance.LLMatcher(self._vocabulary, grammar, log_level=0)
        if matcher.is_error():
            raise ModelError(f"cannot follow this JSON schema: {matcher.get_error()}")
        allowed = llguidance.numpy.allocate_token_bitmask(1, self._vocabulary.vocab_size)

        def mask(tokens: Any, logits: Any) -> Any:
            if tokens.shape[1] > prompt_tokens:
                matcher.consume_token(int(tokens[0, -1]))
            llguidance.numpy.fill_next_token_bitmask(matcher, allowed)
            masked = logits.float().cpu()
            llguidance.numpy.apply_token_bitmask_inplace(masked.numpy(), allowed)
            return masked.to(logits.device)

        return mask
