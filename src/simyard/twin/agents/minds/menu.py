"""Choice mode for a model that can compare moves: it picks a letter from a fixed menu."""

import string
from dataclasses import replace

from simyard.embodied.language.command import Command
from simyard.embodied.language.interpreter import interpret, plain_reply
from simyard.embodied.language.reading import Reading
from simyard.twin.agents.minds.answering import ask_for_answer, letter_in
from simyard.twin.agents.minds.base import Mind, Percept, Proposal, ReplySource
from simyard.twin.agents.minds.prompt import situation
from simyard.twin.events import MoveChoice

DONE = "done: you are at your goal, and the task ends"
READY = "answer the question now"


class MenuMind(Mind):
    """Offers lettered moves: `choice_by: menu`. A question is put when the model picks it, or on the last decision."""

    def decide(self, seen: Percept, source: ReplySource) -> Proposal:
        intro = situation(self.settings, seen)
        if seen.awaited.answer and seen.is_last:
            return ask_for_answer(seen, source, "menu", intro=intro)
        moves = {move.as_text(): move for move in self._moves()}
        endings = [text for text, is_awaited in ((DONE, seen.awaited.done), (READY, seen.awaited.answer)) if is_awaited]
        texts = dict(zip(string.ascii_uppercase, [*moves, *endings], strict=False))
        lines = [intro, "Which move is best?", *(f"{letter}. {text}" for letter, text in texts.items())]
        (reply,) = source.ask_all(
            [seen.request("\n".join([*lines, "Answer with the letter alone."]), options=(*texts,))]
        )
        letter = letter_in(plain_reply(reply.text), texts) or self._spelt_out(reply.text, texts, moves, seen)
        if letter and texts[letter] == READY:
            answer = ask_for_answer(seen, source, "menu", intro=intro)
            return replace(answer, wall_ms=reply.wall_ms + answer.wall_ms)
        reading = Reading(Command(), "unparsed", (f"the reply names none of the moves {', '.join(texts)}",))
        if letter:
            text = texts[letter]
            reading = Reading(moves.get(text, Command()), "ok", (f"'{letter}' -> {text}",), done=text == DONE)
        return Proposal(reply.text, reading, reply.wall_ms, MoveChoice(by="menu", offered=texts, picked=letter))

    def _moves(self) -> list[Command]:
        body = self.settings.body
        if body.discrete:
            return list(body.discrete.moves)
        reach = body.max_translation
        veer = min(30.0, body.max_turn)
        turn = min(75.0, body.max_turn)
        moves = [Command(reach), Command(reach, yaw_delta=veer), Command(reach, yaw_delta=-veer)]
        moves += [Command(yaw_delta=turn), Command(yaw_delta=-turn)]
        if body.movement == "fly":
            moves += [Command(vertical=reach / 2), Command(vertical=-reach / 2)]
        return moves

    def _spelt_out(self, reply: str, texts: dict[str, str], moves: dict[str, Command], seen: Percept) -> str | None:
        """Finds the letter of the entry that the reply gives in words."""
        reading = interpret(reply, awaited=seen.awaited)
        move = next((text for text, move in moves.items() if reading.status == "ok" and move == reading.command), None)
        meant = READY if reading.answer is not None else DONE if reading.done else move
        return next((letter for letter, text in texts.items() if text == meant), None)
