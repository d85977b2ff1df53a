"""Checks a record by taking its actions again, with no model."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image

from simyard.config.settings import check
from simyard.errands.config import ErrandConfig
from simyard.errands.events import ErrandOutcome, Moment
from simyard.errands.session import Session
from simyard.runs import Run
from simyard.runs.format import CONFIG

NOT_REPLAYED = ("reply", "frame", "frame_sha256")
MAX_MEAN_DIFFERENCE = 0.5  # of 255, between two pictures: processors round a few pixels differently


def differences(run: Run) -> Iterator[str]:
    """Says where the replay parts from the record: in a step, in a picture, or in the outcome."""
    session = Session(check(ErrandConfig, run.config(), str(run.path / CONFIG)))
    for recorded in run.typed_events(Moment):
        if recorded.action and session.is_over:
            yield f"step {recorded.step} comes after the errand was over"
            return
        if recorded.action:
            session.act(recorded.action)
        replayed = session.moment()
        fields = (name for name in Moment.model_fields if name not in NOT_REPLAYED)
        if changed := [name for name in fields if getattr(recorded, name) != getattr(replayed, name)]:
            yield f"step {recorded.step} replays with another {', '.join(changed)}"
            return
        if recorded.frame and not _is_same_picture(run.read(recorded.frame), session.observe().rgb):
            yield f"step {recorded.step} replays with another picture than {recorded.frame}"
    if run.typed_outcome(ErrandOutcome) not in (None, session.outcome()):
        yield "the outcome does not follow from the steps"


def _is_same_picture(png: bytes, rgb: np.ndarray) -> bool:
    recorded = np.asarray(Image.open(io.BytesIO(png)), np.int16)
    return recorded.shape == rgb.shape and bool(np.abs(recorded - rgb).mean() <= MAX_MEAN_DIFFERENCE)
