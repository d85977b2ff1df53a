"""What a privileged agent is told from the simulator's own state. It is never told where an object is."""

import numpy as np

from simyard.robot.diagnosis.rules import TOPPLED_DEG
from simyard.robot.diagnosis.trace import FALL_M
from simyard.robot.session import Session


def things_in_words(session: Session) -> str:
    names = ", ".join(item.name for item in session.simulator.require_items().layout.items)
    return f"Privileged: the things here are {names}."


def events_in_words(session: Session, since: int) -> str:
    """Says what the fingers hold, and what has fallen or tipped over since the step `since`."""
    tracks = session.trace().tracks
    held = [track.name for track in tracks if track.is_gripped[-1]]
    lines = [f"Privileged: the fingers hold {', '.join(held) or 'nothing'}."]
    for track in (track for track in tracks if track.is_loose):
        fall_m = -np.diff(track.position[since:, 2])[~track.is_gripped[since + 1 :]].sum()
        if fall_m > FALL_M:
            lines.append(f"{track.name} fell {fall_m:.2f} m.")
        if track.tilt_deg[since] < TOPPLED_DEG <= track.tilt_deg[-1] and not track.is_gripped[-1]:
            lines.append(f"{track.name} tipped over.")
    return " ".join(lines)


def why_it_stopped(session: Session) -> str:
    return "the arm is blocked" if session.is_obstructed() else "nothing is in the way, but the arm gets no nearer"
