"""Model time for whole episodes of the navigator, against plain float32 transformers asked at every decision.

The peer gets every frame of the same episode and the same names, through OWL-ViT's own processor, and checks the same
crops with SigLIP. With --avx2, both sides are kept to AVX2 and float32, as on a CPU with no AVX-512.
"""

import os
import sys

if "--avx2" in sys.argv:  # read when torch loads
    os.environ |= {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}

import io
import tempfile
import time
from pathlib import Path

from PIL import Image
from reporting import in_own_process, parser, peak_mb, report

from simyard import twin
from simyard.embodied.navigation.vocabulary import INDOOR_THINGS
from simyard.models.config import EMBEDDED_CLASSIFIER, EMBEDDED_DETECTOR
from simyard.runs import open_run

EXAMPLE = Path(__file__).parents[1] / "examples" / "twin" / "find.yaml"


def ours(config: Path, folder: str, precision: str) -> dict[str, object]:
    started = time.perf_counter()
    summary = twin.run(twin.load_config(config, {"visualization.output_dir": folder, "vlm.precision": precision}))
    calls = list(open_run(summary.run_dir).typed_calls())
    return {
        "run_dir": str(summary.run_dir),
        "success": summary.outcome["success"],
        "decisions": summary.outcome["decisions"],
        "views_asked": sum(call.purpose == "decide" for call in calls),
        "model_s": round(sum(call.wall_ms for call in calls) / 1000, 1),
        "whole_run_s": round(time.perf_counter() - started, 1),
        "peak_mb": peak_mb(),
    }


def plain(run_dir: str, every: int) -> float:
    """Each decision costs the same, so one in `every` is timed."""
    import torch
    import transformers

    def opened(name: str, kind: type) -> tuple[object, object]:
        return transformers.AutoProcessor.from_pretrained(name), kind.from_pretrained(name).eval()

    def seconds(pair: tuple[object, object], names: list[str], frame: str, **options: str) -> float:
        picture, started = Image.open(io.BytesIO(run.read(frame))), time.perf_counter()
        with torch.inference_mode():
            pair[1](
                **pair[0](
                    text=[f"a photo of a {name}" for name in names], images=picture, return_tensors="pt", **options
                )
            )
        return time.perf_counter() - started

    run, detector = open_run(run_dir), opened(EMBEDDED_DETECTOR, transformers.AutoModelForZeroShotObjectDetection)
    classifier, events = opened(EMBEDDED_CLASSIFIER, transformers.AutoModel), list(run.events())
    views = [seconds(detector, list(INDOOR_THINGS), event["frame"]) for event in events[::every]]
    checks = [call for call in run.typed_calls() if call.purpose.startswith("check")]
    crops = [seconds(classifier, list(call.reply.scores), call.frame, padding="max_length") for call in checks[::every]]
    return sum(views) / len(views) * len(events) + sum(crops) / max(len(crops), 1) * len(checks)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--config", type=Path, default=EXAMPLE)
    arguments.add_argument("--avx2", action="store_true")
    arguments.add_argument("--every", type=int, default=1, help="time one in this many of the peer's decisions")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        result = in_own_process(ours, options.config, folder, "float32" if options.avx2 else "auto")
        plain_s = in_own_process(plain, result.pop("run_dir"), options.every)
    report(
        result | {"plain_s": round(plain_s, 1), "share_of_plain": round(result["model_s"] / plain_s, 3)}, options.json
    )


if __name__ == "__main__":
    main()
