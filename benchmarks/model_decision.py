"""Times one decision of the embedded model against plain transformers: float32, with no image splitting.

A decision is three questions, each about a third of a new view of the flat. The two sides take turns on each one.
"""

import io
import statistics
import time

import torch
import transformers
from PIL import Image
from reporting import parser, peak_mb, report
from twin_views import views

from simyard.embodied.camera import png
from simyard.models import Message, Model, ModelConfig, Request
from simyard.models.backends.local.in_process import arithmetic
from simyard.models.config import EMBEDDED_MODEL
from simyard.twin.agents.minds.looking import PARTS
from simyard.twin.config import TwinConfig
from simyard.twin.session import open_scene

THINGS = ("sofa", "bed", "table", "door", "window")


class Plain:
    def __init__(self) -> None:
        self._processor = transformers.AutoProcessor.from_pretrained(EMBEDDED_MODEL, do_image_splitting=False)
        self._model = transformers.AutoModelForImageTextToText.from_pretrained(EMBEDDED_MODEL, dtype=torch.float32)
        tokenizer = self._processor.tokenizer
        self._tokens = [
            [tokenizer.encode(form, add_special_tokens=False)[0] for form in (word, f" {word}")]
            for word in ("Yes", "No")
        ]

    def chance_of_yes(self, question: str, picture: bytes) -> float:
        content = [{"type": "image", "image": Image.open(io.BytesIO(picture))}, {"type": "text", "text": question}]
        inputs = self._processor.apply_chat_template(
            [{"role": "user", "content": content}],
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
        )
        assert inputs["pixel_values"].shape[1] == 1, "the picture was split"
        made = self._model.generate(**inputs, max_new_tokens=1, output_logits=True, return_dict_in_generate=True)
        return float(made.logits[0][0][torch.tensor(self._tokens)].logsumexp(1).softmax(0)[0])


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--decisions", type=int, default=10)
    options = arguments.parse_args()
    config, ours = TwinConfig(), Model(ModelConfig())
    scene = open_scene(config)

    def chance_of_yes(question: str, picture: bytes) -> float:
        return (ours.ask(Request((Message(question, (picture,)),), options=("Yes", "No"))).scores or {})["Yes"]

    chance_of_yes("Is it grey?", png(scene.renderer.render(config.camera, views(config, scene.space, 1)[0]).rgb))
    our_peak_mb = peak_mb()
    sides = {"transformers": Plain().chance_of_yes, "simyard": chance_of_yes}
    seconds, chances = ({name: list[float]() for name in sides} for _ in range(2))
    for number, eye in enumerate(views(config, scene.space, options.decisions + 1)):
        rgb = scene.renderer.render(config.camera, eye).rgb
        question = f"Is there a {THINGS[number % len(THINGS)]} in this picture? Answer yes or no."
        crops = [png(rgb[:, round(a * rgb.shape[1]) : round(b * rgb.shape[1])]) for a, b in PARTS.values()]
        for name, ask in sides.items():
            started = time.perf_counter()
            chances[name] += [ask(question, crop) for crop in crops]
            seconds[name] += [time.perf_counter() - started] if number else []  # the first warms up
    ratios = [a / b for a, b in zip(*seconds.values(), strict=True)]
    pairs = list(zip(*chances.values(), strict=True))
    result = {
        "speedup": round(statistics.median(ratios), 2),
        "speedup_range": [round(min(ratios), 2), round(max(ratios), 2)],
        "s_per_decision": {name: round(statistics.median(each), 2) for name, each in seconds.items()},
        "precision": arithmetic(ours.config),
        "same_answers": f"{sum((a >= 0.5) == (b >= 0.5) for a, b in pairs)} of {len(pairs)}",
        "mean_difference_in_chance": round(statistics.mean(abs(a - b) for a, b in pairs), 3),
        "peak_mb": our_peak_mb,
    }
    report(result, options.json)


if __name__ == "__main__":
    main()
