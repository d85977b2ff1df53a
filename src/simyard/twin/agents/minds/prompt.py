"""The part of a prompt that tells an agent its task and its situation."""

import json

from simyard.twin.agents.minds.base import MindBrief, PastAction, Percept


def situation(settings: MindBrief, seen: Percept) -> str:
    """Words the task, the body, the pose, and what the agent remembers and has heard."""
    pose = seen.pose
    body = settings.body
    camera = settings.camera
    goal = settings.task.goal
    task = (settings.task.prompt or "").strip()
    who = f"You are {settings.name}, and you" if seen.companions else "You"
    lines = [
        f"{who} {'fly' if body.movement == 'fly' else 'walk'} through a 3D space. "
        f"{'Picture 1' if seen.pictures else 'The picture'} is what you see now.",
        *(f"Picture {number} is {picture.caption}." for number, picture in enumerate(seen.pictures, 2)),
        f"Your view is {camera.view_width_deg:.0f} degrees wide and {camera.fov:.0f} degrees high, from "
        f"{body.eye_height:g} m above your feet. Your body is {2 * body.body_size.radius:g} m wide.",
        f"Task: {task}",
        *([] if seen.question in task else [f"Question: {seen.question}"]),
        f"This is decision {seen.step + 1}. You are at x = {pose.x:.2f} m, y = {pose.y:.2f} m, z = {pose.z:.2f} m, "
        f"with heading {round(pose.yaw)} degrees (0 is +x, 90 is +y) and gaze {pose.pitch:+.0f} degrees.",
    ]
    if seen.awaited.done or seen.awaited.answer:
        lines.append(f"Decisions left, with this one: {seen.decisions_left}.")
    if goal and goal.visit:
        lines.append(f"You have made {seen.stops_done} of your {len(goal.visit)} stops.")
    if seen.history:
        lines += ["Your previous actions, oldest first:", *(f"- {recalled(past)}" for past in seen.history)]
    if seen.notes:
        lines += ["Your notes, oldest first:", *(f"- {_quoted(note)}" for note in seen.notes)]
    if seen.companions:
        lines.append(f"Also in this space: {', '.join(seen.companions)}.")
    lines += [f"You heard {speaker} say: {_quoted(words)}" for speaker, words in seen.heard]
    return "\n".join(lines)


def recalled(past: PastAction) -> str:
    """Words a past action, and what came of it."""
    if not past.understood:
        return f"{past.words} ({past.problem or 'your reply held no action that could be read'})"
    if past.collided:
        return f"{past.words} (something was in the way {past.blocked_side}; you moved {past.moved_m:.2f} m)"
    return f"{past.words} ({past.problem})" if past.problem else past.words


def _quoted(words: str) -> str:
    """Quotes as JSON, so that a model's words cannot pass for a line of the prompt."""
    return json.dumps(words, ensure_ascii=False)
