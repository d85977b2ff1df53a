"""Measures whether small vision models recognise the things in generated buildings.

Each kind is photographed in its room with the agent's default camera, from 1.5 to 4 m and looking 20 degrees down, or
level for what hangs on a wall. A picture with no pixel of a kind is a negative for it.
SigLIP needs the packages sentencepiece and protobuf, and DETR needs timm.
"""

import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from building_faults import Walked, room_of
from PIL import Image, ImageDraw
from reporting import parser, report
from scipy.stats import mannwhitneyu

from simyard.embodied.camera import CameraConfig, png
from simyard.embodied.renderer import SoftwareRenderer
from simyard.scenes.building.words import in_words
from simyard.scenes.built_in import cached_scene
from simyard.scenes.generate.catalogue import THINGS
from simyard.spatial.pose import Pose, heading_to

DISTANCES_M, POSES_TRIED, MAX_OFF_CENTRE_DEG, MIN_SHARE = (1.5, 4.0), 6, 15, 0.005
CAPTIONS = [f"a photo of a {name}" for name in THINGS]
PITCH_DEG, ON_A_WALL_M = -20, 1.3
# DETR's names for our kinds. Those that it has no class for are left out of its figures.
COCO = {"sofa": "couch", "television": "tv", "fridge": "refrigerator", "stove": "oven", "bookshelf": "book"} | {
    name: name
    for name in (
        *("bed", "bicycle", "chair", "clock", "dining table", "laptop", "microwave"),
        *("potted plant", "sink", "suitcase", "teddy bear", "toilet"),
    )
}


@dataclass(frozen=True)
class Picture:
    subject: str
    rgb: np.ndarray
    box: tuple[int, int, int, int]  # a square round the subject
    in_view: set[str]


# For a picture and a kind: the model's belief that the kind is there.
Scorer = Callable[[Picture, str], float]


def photograph(first_seed: int, per_kind: int) -> list[Picture]:
    """At most one picture of a kind from each building, until every kind has enough."""
    taken: dict[str, list[Picture]] = {name: [] for name in THINGS}
    seed = first_seed
    while wanted := {name for name, pictures in taken.items() if len(pictures) < per_kind}:
        walked, rng = Walked(cached_scene(seed), with_textures=True), random.Random(seed)
        paths = {in_words(path): path for path in rng.sample(list(walked.boxes), len(walked.boxes))}
        renderer = SoftwareRenderer(walked.body.space)
        for name in sorted(wanted & paths.keys()):
            if views := list(_views(walked, renderer, paths[name], rng)):
                taken[name].append(max(views, key=lambda view: view[0])[1])
        seed += 1
    return [picture for pictures in taken.values() for picture in pictures]


def _views(walked: Walked, renderer: SoftwareRenderer, path: str, rng: random.Random) -> Iterator[tuple[Any, Picture]]:
    """Each with its rank: those that hold the whole thing come first, and then the larger."""
    middle, spots = walked.boxes[path].mean(axis=0), walked.spots[room_of(path)]
    distances = np.linalg.norm(spots[:, :2] - middle[:2], axis=1)
    spots = list(spots[(distances >= DISTANCES_M[0]) & (distances <= DISTANCES_M[1])])
    owners = np.array([each.rpartition("/")[0] for each in walked.scene.prim_paths] + [""])
    for x, y, z in rng.sample(spots, min(POSES_TRIED, len(spots))):
        yaw = heading_to((x, y, z), middle) + rng.uniform(-1, 1) * MAX_OFF_CENTRE_DEG
        pitch = 0 if middle[2] - z > ON_A_WALL_M else PITCH_DEG
        frame = renderer.render(CameraConfig(), walked.body.eye(Pose(x, y, z, yaw, pitch)))
        mask = (owners == path)[frame.prim_ids]
        if mask.mean() >= MIN_SHARE:
            rows, columns = np.nonzero(mask)
            (top, left), (bottom, right) = (rows.min(), columns.min()), (rows.max(), columns.max())
            u, v, half = (left + right) // 2, (top + bottom) // 2, round(0.65 * max(right - left, bottom - top))
            box = (max(u - half, 0), max(v - half, 0), min(u + half, mask.shape[1]), min(v + half, mask.shape[0]))
            in_view = {in_words(owner) for owner in owners[np.unique(frame.prim_ids)]}
            is_whole = bottom < mask.shape[0] - 1
            yield (is_whole, mask.mean()), Picture(in_words(path), frame.rgb, box, in_view)


def _once_a_picture(scores_of: Callable[[Picture], dict[str, float]]) -> Scorer:
    known: dict[int, dict[str, float]] = {}

    def score(picture: Picture, name: str) -> float:
        if id(picture) not in known:
            known[id(picture)] = scores_of(picture)
        return known[id(picture)][name]

    return score


def detr() -> Scorer:
    """The surest box of the class, anywhere in the picture, which is not enlarged first."""
    import torch
    import transformers

    name = "facebook/detr-resnet-50"
    processor = transformers.AutoImageProcessor.from_pretrained(name, do_resize=False)
    model = transformers.AutoModelForObjectDetection.from_pretrained(name).eval()
    classes = {label: int(number) for number, label in model.config.id2label.items()}

    @torch.inference_mode()
    def scores_of(picture: Picture) -> dict[str, float]:
        best = model(**processor(picture.rgb, return_tensors="pt")).logits[0].softmax(-1).max(0).values
        return {thing: float(best[classes[label]]) for thing, label in COCO.items()}

    return _once_a_picture(scores_of)


def owlvit() -> Scorer:
    """The surest box for "a photo of a ...", anywhere in the picture, which is not enlarged first."""
    import torch
    import transformers

    name = "google/owlvit-base-patch32"
    processor = transformers.AutoProcessor.from_pretrained(name)
    model = transformers.OwlViTForObjectDetection.from_pretrained(name).eval()
    with torch.inference_mode():
        words = processor.tokenizer(CAPTIONS, padding=True, return_tensors="pt")
        queries = model.owlvit.text_projection(model.owlvit.text_model(**words).pooler_output)[None]

    @torch.inference_mode()
    def scores_of(picture: Picture) -> dict[str, float]:
        pixels = processor.image_processor(picture.rgb, do_resize=False, return_tensors="pt").pixel_values
        patches = model.image_embedder(pixels, interpolate_pos_encoding=True)[0].flatten(1, 2)
        best = model.class_predictor(patches, queries)[0][0].sigmoid().max(0).values
        return dict(zip(THINGS, best.tolist(), strict=True))

    return _once_a_picture(scores_of)


def siglip() -> Scorer:
    """It is shown the square round the subject, and shares its belief out among all the kinds."""
    import torch
    import transformers

    name = "google/siglip-base-patch16-224"
    processor = transformers.AutoProcessor.from_pretrained(name)
    model = transformers.AutoModel.from_pretrained(name).eval()
    with torch.inference_mode():
        words = processor.tokenizer(CAPTIONS, padding="max_length", max_length=64, return_tensors="pt")
        captions = torch.nn.functional.normalize(model.text_model(words.input_ids).pooler_output)

    @torch.inference_mode()
    def scores_of(picture: Picture) -> dict[str, float]:
        pixels = processor.image_processor(Image.fromarray(picture.rgb).crop(picture.box), return_tensors="pt")
        seen = torch.nn.functional.normalize(model.vision_model(pixels.pixel_values).pooler_output)
        return dict(zip(THINGS, (model.logit_scale.exp() * seen @ captions.T)[0].softmax(0).tolist(), strict=True))

    return _once_a_picture(scores_of)


def smolvlm() -> Scorer:
    """The chance of "yes", to the question that the embedded agent asks."""
    from simyard.models import Message, Model, ModelConfig, Request

    model = Model(ModelConfig())

    def score(picture: Picture, name: str) -> float:
        question = Message(f"Is there a {name} in this picture? Answer yes or no.", (png(picture.rgb),))
        return (model.ask(Request((question,), options=("Yes", "No"))).scores or {})["Yes"]

    return score


# With each: its kinds, the score above which a thing counts as found (0.1 is OWL-ViT's usual threshold), and the most
# positives and negatives of a kind that it is asked about.
MODELS: dict[str, tuple[Callable[[], Scorer], Sequence[str], float, int | None]] = {
    "owlvit": (owlvit, THINGS, 0.1, None),
    "siglip": (siglip, THINGS, 0.5, None),
    "detr": (detr, sorted(COCO), 0.5, None),
    "smolvlm": (smolvlm, THINGS, 0.5, 1),
}


def measure(model: str, pictures: list[Picture]) -> dict[str, Any]:
    make, kinds, threshold, limit = MODELS[model]
    score, rng, started = make(), random.Random(0), time.process_time()
    pool = [picture for picture in pictures if picture.subject in kinds]
    scores: dict[bool, dict[str, list[float]]] = {True: defaultdict(list), False: defaultdict(list)}
    for kind in kinds:
        without = [picture for picture in pool if kind not in picture.in_view]
        scores[True][kind] = [score(each, kind) for each in [p for p in pool if p.subject == kind][:limit]]
        scores[False][kind] = [score(each, kind) for each in rng.sample(without, limit or len(without))]
        print(model, kind, np.round(scores[True][kind], 2), f"against {max(scores[False][kind]):.2f}", file=sys.stderr)
    there, absent = (np.concatenate(list(scores[is_there].values())) for is_there in (True, False))
    return {
        "kinds": len(kinds),
        "found": f"{(there > threshold).sum()} of {len(there)}",
        "false_alarms": f"{(absent > threshold).sum()} of {len(absent)}",
        "auc": round(float(mannwhitneyu(there, absent).statistic) / len(there) / len(absent), 3),
        "never_found": [kind for kind in kinds if max(scores[True][kind]) <= threshold],
        "cpu_s": round(time.process_time() - started),
    }


def contact_sheet(pictures: list[Picture], path: Path, columns: int = 12, side: int = 160) -> None:
    sheet = Image.new("RGB", (columns * side, -(-len(pictures) // columns) * side))
    for number, picture in enumerate(pictures):
        tile = Image.fromarray(picture.rgb).crop(picture.box).resize((side, side))
        ImageDraw.Draw(tile).text((3, 2), picture.subject, "white", stroke_width=1, stroke_fill="black")
        sheet.paste(tile, (number % columns * side, number // columns * side))
    sheet.save(path)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--models", nargs="*", choices=list(MODELS), default=list(MODELS))
    arguments.add_argument("--pictures", type=int, default=2, help="of each kind")
    arguments.add_argument("--first", type=int, default=1000, help="the first building's seed")
    arguments.add_argument("--sheet", type=Path, help="write the subjects as one picture")
    options = arguments.parse_args()
    pictures = photograph(options.first, options.pictures)
    if options.sheet:
        contact_sheet(pictures, options.sheet)
    result: dict[str, Any] = {"pictures": len(pictures)}
    for model in options.models:
        result[model] = measure(model, pictures)
        print(model, result[model], file=sys.stderr)
    report(result, options.json)


if __name__ == "__main__":
    main()
