"""Zero-shot detection and classification. Each name is encoded once, and each picture once for all the names."""

import functools
import io
import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers
from PIL import Image
from torchvision.ops import nms

from simyard.disk_cache import Arrays, cached
from simyard.models.backends.local import int8_vision
from simyard.models.backends.local.hub import TORCH_FILES, model_folder, weights_in
from simyard.models.backends.local.torch_chat import device
from simyard.models.errors import ModelError
from simyard.models.messages import ANY_OF, Reply

# For a 512x384 frame this is its own size, and a third of the work of the 768x768 that OWL-ViT would enlarge it to.
MAX_PATCHES = 192
MIN_SCORE, MAX_BOXES, MAX_OVERLAP = 0.02, 6, 0.3
RIVALS = 4  # the other names that fit a box best
REMEMBERED = 128  # pictures: an agent with a new goal asks again about those that it has kept
_WORDING = "a photo of a {}"


class _ImageTextModel:
    kind: Any
    model_types: tuple[str, ...]

    def __init__(self, name: str, precision: str) -> None:
        folder = model_folder(name, TORCH_FILES)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            if (found := transformers.AutoConfig.from_pretrained(folder).model_type) not in self.model_types:
                raise ValueError(f"it is of the type {found}, and not {' or '.join(self.model_types)}")
            self._processor = transformers.AutoProcessor.from_pretrained(folder)
            self._model = self.kind.from_pretrained(folder, dtype=torch.float32).to(device()).eval()
        except Exception as error:  # each kind of model and weight file has errors of its own
            raise ModelError(f"cannot load the model {name}: {' '.join(str(error).split())}") from None
        self._both = getattr(self._model, found, self._model)  # the two encoders, under a detector's heads
        self.precision = "float32"
        if precision == "auto" and device() == "cpu" and int8_vision.has_vnni():
            int8_vision.quantise(self._both.vision_model)
            self.precision = "int8 vision, float32 text"
        self._weights = weights_in(name, TORCH_FILES)
        self._texts: dict[str, torch.Tensor] = {}

    def _encoded(self, names: Sequence[str]) -> Any:
        for name in names:
            if name not in self._texts:  # kept on disk, since a hundred rivals take a core ten seconds
                (vector,) = cached([self._weights, _WORDING, name], functools.partial(self._encode, name))
                self._texts[name] = torch.tensor(vector, device=device())
        return torch.stack([self._texts[name] for name in names])

    def _encode(self, name: str) -> Arrays:
        length = self._model.config.text_config.max_position_embeddings
        parts = self._in_parts(name.lower(), length)
        tokens = self._processor.tokenizer(parts, padding="max_length", max_length=length, return_tensors="pt")
        vectors = self._both.get_text_features(**tokens.to(device())).pooler_output
        return [torch.nn.functional.normalize(vectors.mean(0), dim=0).cpu().numpy()]

    def _in_parts(self, name: str, length: int) -> list[str]:
        """Gives the name's wording, halved until each part fits the text encoder. OWL-ViT's reads only 16 tokens."""
        wording = _WORDING.format(name)
        if len(self._processor.tokenizer(wording)["input_ids"]) <= length:
            return [wording]
        joint = " " if len(name.split()) > 1 else ""
        pieces = name.split() if joint else list(name)
        if len(pieces) < 2:
            raise ValueError(f"its text encoder reads only {length} tokens")
        halves = pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]
        return [part for half in halves for part in self._in_parts(joint.join(half), length)]

    def _pixels(self, picture: Image.Image, size: tuple[int, int]) -> Any:
        images = self._processor.image_processor
        values = np.asarray(picture.convert("RGB").resize(size, Image.Resampling.BICUBIC)) / 255
        values = (values - images.image_mean) / images.image_std
        return torch.tensor(values, dtype=torch.float32, device=device()).permute(2, 0, 1)[None]


class ZeroShotDetector(_ImageTextModel):
    """OWL-ViT."""

    kind, model_types = transformers.AutoModelForZeroShotObjectDetection, ("owlvit",)

    @functools.lru_cache(REMEMBERED)  # noqa: B019
    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def detect(self, png: bytes, names: tuple[str, ...]) -> Reply:
        """Gives as JSON the boxes of the first name, as shares of the picture, each with its rivals' scores."""
        features, boxes = self._seen(png)
        own = names[0].split(ANY_OF)
        scores = self._model.class_predictor(features, self._encoded([*own, *names[1:]])[None])[0][0].sigmoid()
        scores = torch.cat([scores[:, : len(own)].amax(1, keepdim=True), scores[:, len(own) :]], dim=1)
        found = []
        for box in nms(boxes, scores[:, 0], MAX_OVERLAP)[:MAX_BOXES].tolist():
            if scores[box, 0] >= MIN_SCORE:
                rivals = (1 + scores[box, 1:].argsort(descending=True)[:RIVALS]).tolist()
                named = {names[number]: round(float(scores[box, number]), 3) for number in (0, *rivals)}
                found.append({"box": [round(share, 3) for share in boxes[box].tolist()], "scores": named})
        return Reply(json.dumps(found))

    @functools.lru_cache(REMEMBERED)  # noqa: B019
    def _seen(self, png: bytes) -> tuple[Any, Any]:
        """Gives each patch's features and its box."""
        picture, patch = Image.open(io.BytesIO(png)), self._model.config.vision_config.patch_size
        shrink = (MAX_PATCHES / (picture.width * picture.height)) ** 0.5
        width, height = (patch * max(round(side * shrink), 1) for side in picture.size)
        grid, _ = self._model.image_embedder(self._pixels(picture, (width, height)), interpolate_pos_encoding=True)
        features = grid.flatten(1, 2)
        middles, sizes = self._model.box_predictor(features, grid, interpolate_pos_encoding=True)[0].split(2, dim=1)
        # It learnt each box as an offset from its patch's far corner, on a grid of smaller patches.
        middles = middles - (patch / middles.new_tensor([width, height]) - 1 / self._model.num_patches_width) / 2
        return features, torch.cat([middles - sizes / 2, middles + sizes / 2], dim=1).clamp(0, 1)


class ZeroShotClassifier(_ImageTextModel):
    """SigLIP, or SigLIP 2 at a fixed size."""

    kind, model_types = transformers.AutoModel, ("siglip",)

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def classify(self, png: bytes, names: tuple[str, ...]) -> Reply:
        """Gives the best name, with each one's chance."""
        logits = self._encoded(names) @ self._seen(png) * self._model.logit_scale.exp()
        scores = {name: round(chance, 4) for name, chance in zip(names, logits.softmax(0).tolist(), strict=True)}
        return Reply(max(scores, key=scores.__getitem__), scores=scores)

    @functools.lru_cache(REMEMBERED)  # noqa: B019
    def _seen(self, png: bytes) -> Any:
        side = self._model.config.vision_config.image_size
        vector = self._model.get_image_features(self._pixels(Image.open(io.BytesIO(png)), (side, side))).pooler_output
        return torch.nn.functional.normalize(vector[0], dim=0)
