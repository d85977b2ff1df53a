"""Times a resident's replies from the embedded model, against the same model in float32 transformers.

A player holds a conversation in a live town, and then gives an errand, while the other residents go on thinking. The
model is converted anew, and no prompt is cached at the start. A reply's time is that of all the requests that it takes.

The peer is given the same prompts, and writes as many tokens. For `speedup` it reads each prompt whole, as the
`transformers` back end does. `speedup_over_cached_peer` is against a peer that keeps its keys and values too.
"""

import operator
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple

from reporting import in_own_process, parser, peak_mb, report

from simyard.models import Call
from simyard.models.config import EMBEDDED_CHAT

RESIDENT = "samir"
LINES = (
    "Hello! What do you do here?",
    "Do you know Maya?",
    "Where does she work?",
    "How much is a coffee there?",
    "I slept badly last night.",
    "What are you doing this afternoon?",
)
ERRAND = "could you grab a coffee and run it over to Elena"
PATIENCE_S = 1800


class Work(NamedTuple):
    """One request, as the peer is to repeat it."""

    purpose: str
    turns: list[dict[str, str]]
    prefill: str
    new_tokens: int


class Exchange(NamedTuple):
    """What one of the player's lines took."""

    work: list[Work]
    seconds: float
    cpu_seconds: float  # of the whole town


def work_of(call: Call) -> Work:
    assert call.reply
    turns = [{"role": message.role, "content": message.text} for message in call.request.messages]
    return Work(call.request.purpose, turns, call.request.prefill, call.reply.output_tokens)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the town did not answer")
        time.sleep(0.01)


def play(model: str) -> tuple[list[Exchange], dict[str, Any]]:
    from simyard.town import MindConfig, Town
    from simyard.town.play.live import LiveTown
    from simyard.town.state.clock import PACE, TICK_S

    with Town(mind=MindConfig(provider="embedded", model=model)) as town:
        started = time.monotonic()
        town.mind.prepare()
        figures: dict[str, Any] = {"convert_and_load_s": round(time.monotonic() - started, 1)}
        calls: list[Call] = []
        town.on_call = calls.append
        live = LiveTown(town)
        live.start()
        resident = town.world.people[RESIDENT]
        thinking_s = ticks = 0.0

        def say(kind: str, text: str) -> Exchange:
            nonlocal thinking_s, ticks
            town.command(type=kind, resident=RESIDENT, text=text)
            wait_until(lambda: resident.listening_for)
            calls.clear()
            began, began_cpu, began_in_town = time.monotonic(), time.process_time(), town.world.now
            wait_until(lambda: resident.listening_for not in town.world.thoughts)
            thinking_s += time.monotonic() - began
            ticks += (town.world.now - began_in_town) / TICK_S
            own = [call for call in calls if not call.request.background and call.request.purpose != "embed"]
            if not own or any(call.error for call in own):
                raise RuntimeError(f"the model did not answer {text!r} in time")
            return Exchange(list(map(work_of, own)), time.monotonic() - began, time.process_time() - began_cpu)

        exchanges = [say("chat", line) for line in LINES]
        figures["first_errand_s"] = round(say("assign", ERRAND).seconds, 1)
        live.stop()
    ticks_due = round(thinking_s * PACE / TICK_S)
    return exchanges, figures | {"ticks_while_thinking": round(ticks), "ticks_due": ticks_due, "peak_mb": peak_mb()}


class Peer:
    """The model in float32 transformers."""

    def __init__(self, name: str) -> None:
        # As in our own session: threads that spin would slow the peer unfairly on a busy machine.
        os.environ["OMP_WAIT_POLICY"] = "PASSIVE"
        import torch
        import transformers

        torch.set_num_threads(os.cpu_count() or 1)  # as ONNX Runtime takes every core
        torch.set_grad_enabled(False)
        transformers.logging.disable_progress_bar()
        self._torch = torch
        self._new_cache = transformers.DynamicCache
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        self._model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
        self._kept: dict[str, tuple[list[int], Any]] = {}  # for each purpose, the last prompt and its cache

    def timed(self, exchange: Exchange, *, keeps_prompts: bool) -> Exchange:
        began, began_cpu = time.monotonic(), time.process_time()
        for work in exchange.work:
            self._write(work, keeps_prompts)
        return Exchange(exchange.work, time.monotonic() - began, time.process_time() - began_cpu)

    def _write(self, work: Work, keeps_prompts: bool) -> None:
        text = self._tokenizer.apply_chat_template(work.turns, add_generation_prompt=True, tokenize=False)
        prompt = self._tokenizer.encode(text + work.prefill, add_special_tokens=False)
        cache = self._new_cache()
        if keeps_prompts and work.purpose in self._kept:
            earlier, cache = self._kept[work.purpose]
            shared = sum(1 for _ in takewhile(bool, map(operator.eq, earlier, prompt[:-1])))
            cache.crop(shared - cache.get_seq_length())  # a negative count removes so many
        self._kept[work.purpose] = (prompt, cache)
        unread = self._torch.tensor([prompt[cache.get_seq_length() :]])
        for _ in range(work.new_tokens):
            unread = self._model(unread, cache=cache, logits_to_keep=1).logits.argmax(-1)


def repeat(model: str, exchanges: list[Exchange]) -> tuple[list[Exchange], list[Exchange], int]:
    """Times the peer on each exchange but the first: with the one before in its cache, and then with nothing."""
    peer = Peer(model)
    peer.timed(exchanges[0], keeps_prompts=False)
    cached, plain = [], []
    for exchange in exchanges[1:]:
        cached.append(peer.timed(exchange, keeps_prompts=True))
        plain.append(peer.timed(exchange, keeps_prompts=False))
    return plain, cached, peak_mb()


def ratio(peers: list[Exchange], ours: list[Exchange], clock: str) -> float:
    return round(sum(getattr(peer, clock) for peer in peers) / sum(getattr(own, clock) for own in ours), 1)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--model", default=EMBEDDED_CHAT)
    arguments.add_argument("--compared", type=int, default=2, help="how many of the last replies the peer repeats")
    options = arguments.parse_args()

    from huggingface_hub.constants import HF_HOME

    with tempfile.TemporaryDirectory() as empty:
        os.environ |= {"HF_HOME": HF_HOME, "XDG_CACHE_HOME": empty}
        exchanges, figures = in_own_process(play, options.model)
    print(f"The town is measured: {figures}. The peer takes some minutes more, and 16 GB.", file=sys.stderr)
    ours = exchanges[-options.compared :]
    plain, cached, peer_mb = in_own_process(repeat, options.model, exchanges[-options.compared - 1 :])
    result = {
        "model": options.model,
        "speedup": ratio(plain, ours, "seconds"),
        "speedup_in_cpu_time": ratio(plain, ours, "cpu_seconds"),
        "speedup_over_cached_peer": ratio(cached, ours, "seconds"),
        "first_reply_s": round(exchanges[0].seconds, 1),
        "later_replies_s": [round(exchange.seconds, 1) for exchange in exchanges[1:]],
        "median_reply_cpu_s": round(statistics.median(exchange.cpu_seconds for exchange in exchanges[1:]), 1),
        "peer_replies_s": [round(exchange.seconds, 1) for exchange in plain],
        "peer_peak_mb": peer_mb,
    }
    report(result | figures, options.json)


if __name__ == "__main__":
    main()
