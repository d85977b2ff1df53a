"""The model writes what it likes, and the motion language reads it."""

from dataclasses import replace

from simyard.embodied.language.interpreter import interpret
from simyard.twin.agents.minds.base import Mind, Percept, Proposal, ReplySource
from simyard.twin.agents.minds.prompt import situation

_CLOSING = "Say briefly what you see. Then end with one sentence that gives your action, its direction and its amount."


class FreeTextMind(Mind):
    """Lets the model write its action in words: `action_mode: text`."""

    def decide(self, seen: Percept, source: ReplySource) -> Proposal:
        lines = [situation(self.settings, seen)]
        if form := seen.awaited.again:
            lines.append(f"Your answer could not be read. Give it once more, with nothing else: {form.in_words}.")
        else:
            lines += [*self._abilities(seen), *_endings(seen), _CLOSING]
        (reply,) = source.ask_all([replace(seen.request("\n".join(lines)), schema=form.schema if form else None)])
        return Proposal(reply.text, interpret(reply.text, self.settings.interpreter, seen.awaited), reply.wall_ms)

    def _abilities(self, seen: Percept) -> list[str]:
        """Lists what it can do, with no example, because small models repeat the first one that they are shown."""
        body = self.settings.body
        camera = self.settings.camera
        ways = "forward, back, left, right, up or down" if body.movement == "fly" else "forward, back, left or right"
        width, height = {"thousandths": (1000, 1000), "percent": (100, 100)}.get(
            self.settings.interpreter.point_unit or "pixels", (camera.width, camera.height)
        )
        lines = [
            f"You can move {ways} by up to {body.max_translation:g} m, turn left or right by up to "
            f"{body.max_turn:g} degrees, look up or down by up to {body.max_pitch_change:g} degrees, or stay. "
            "A turn and a move are made in the order in which you give them.",
            "Instead, you can go to pixel (x, y), which heads for what that place of your present view shows: "
            f"x runs from 0 at the left to {width} at the right, and y from 0 at the top to {height} at the bottom. "
            "Or you can look around, which takes one decision and shows you the views all round.",
        ]
        if body.discrete:
            actions = ", ".join(move.as_text() for move in body.discrete.moves)
            lines = [f"In one decision you can do exactly one of these: {actions}, or stay. The amounts are fixed."]
        if self.settings.takes_notes:
            lines.append('To remember something, write note "your words" before your action.')
        if seen.companions:
            lines.append('To speak to those near you, write say "your words".')
        return lines


def _endings(seen: Percept) -> list[str]:
    lines = []
    if seen.awaited.done:
        lines.append("When you are at your goal, write done as your action. That ends the task, wherever you are.")
    if seen.awaited.answer:
        when = "This is your last chance: write" if seen.is_last else "When you know the answer, write"
        lines.append(f'{when} answer "your answer" as your action. That ends the task.')
    return lines
