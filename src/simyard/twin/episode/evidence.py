"""Picks the frames that stand behind an agent's answer."""

from collections.abc import Sequence

import numpy as np

from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.events import DecisionEvent
from simyard.twin.tasks.targets import Target, find_target
from simyard.worlds.outcomes import AnswerEvidence, EvidenceFrame

MAX_THINGS = 6
SHRINK = 4  # the views are drawn again this much smaller, which is enough to tell what they show
MIN_SHARE = 0.001  # of a picture: about 14 pixels a side at the default size


def evidence_for(agent: EmbodiedAgent, events: Sequence[DecisionEvent]) -> AnswerEvidence | None:
    """Picks the agent's best view of each thing that the truth rests on, and its last view. None with no question."""
    if not (question := agent.judge.question):
        return None
    own = [event for event in events if event.agent == agent.config.name]
    targets = {name: find_target(agent.body.space.scene, name) for name in question.evidence[:MAX_THINGS]}
    shares = view_shares(agent, own, list(targets.values())) * (not agent.config.blind)
    captions: dict[int, list[str]] = {}
    unseen = []
    for reference, share in zip(targets, shares.T, strict=True):
        name = " / ".join(reference.strip("/").split("/")[-2:])
        if share.max(initial=0) < MIN_SHARE:
            unseen.append(name)
        else:
            captions.setdefault(int(share.argmax()), []).append(f"best view of {name}")
    if own:
        captions.setdefault(len(own) - 1, []).append("last view" if agent.judge.answer is None else "it answers")
    frames = [
        EvidenceFrame(file=file, caption=f"Decision {own[row].step + 1}: {'; '.join(words)}")
        for row, words in sorted(captions.items())
        if (file := own[row].frame)
    ]
    note = f"Never straight ahead of it: {', '.join(unseen)}" if unseen else ""
    return AnswerEvidence(
        question=question.text, answer=agent.judge.answer, truth=question.truth, note=note, frames=frames
    )


def view_shares(agent: EmbodiedAgent, events: Sequence[DecisionEvent], targets: Sequence[Target]) -> np.ndarray:
    """Measures how much of the agent's view each target filled, as (decisions, targets)."""
    size = {side: max(getattr(agent.sensors.camera, side) // SHRINK, 16) for side in ("width", "height")}
    camera = agent.sensors.camera.plain().model_copy(update=size)
    shares = np.zeros((len(events), len(targets)))
    for row, event in enumerate(events if targets else ()):
        eye = agent.body.eye(event.pose_before)
        frame = agent.sensors.renderer.render(camera, eye)
        shares[row] = [target.pixels_in(frame, agent.body.space.scene, camera, eye).mean() for target in targets]
    return shares
