"""Weighs a reply's movements against each other: the last word on each kind stands."""

from simyard.twin.language.command import Command
from simyard.twin.language.meaning import Channel, InterpreterConfig, Meaning, Unreadable, channel_of, meaning_of
from simyard.twin.language.phrase import Phrase, split_by_axis
from simyard.twin.language.reading import Reading, Status

MAX_ASIDES = 8


class Tally:
    """Takes the phrases one by one. It knows nothing of their order in time: a turn comes before a move."""

    def __init__(self, config: InterpreterConfig) -> None:
        self._config = config
        self._standing: dict[Channel, tuple[Phrase, Meaning | None]] = {}
        self._hold: Phrase | None = None
        self._asides: list[str] = []
        self._refuses = False

    def add(self, phrase: Phrase) -> None:
        if phrase.replaces:
            self._standing.clear()
        if phrase.stance == "mention":
            if phrase.text:
                self._asides.append(f"'{phrase.text}' is not the agent's own intent; ignored")
        elif phrase.stance == "refusal":
            self._refuse(phrase)
        elif phrase.verb == "hold":
            if not phrase.in_sequence:
                self._standing.clear()
            self._hold = phrase
        else:
            for part in split_by_axis(phrase):
                self._order(part)

    def reading(self, speech: str | None, other_actions: tuple[str, ...] = ()) -> Reading:
        """`other_actions` are notes on what else the reply does."""
        meanings = [meaning for _, meaning in self._standing.values() if meaning]
        asides = self._asides[-MAX_ASIDES:]
        # Doing half of "turn 30 degrees and move 1 m" would walk the wrong way.
        if len(meanings) < len(self._standing) or not (meanings or self._hold or speech or other_actions):
            reasons = tuple(asides or ["no movement was found in the reply"])
            return Reading(Command(), "unparsed", reasons, speech, self._refuses)
        notes = [note for meaning in meanings for note in meaning.notes]
        if self._hold and not meanings:
            notes.append(f"'{self._hold.text}' -> hold still")
        if speech:
            notes.append(f"says '{speech}'")
        command = Command(**{name: value + 0.0 for meaning in meanings for name, value in meaning.fields.items()})
        status: Status = "partial" if any(meaning.used_default for meaning in meanings) else "ok"
        return Reading(command, status, (*notes, *other_actions, *asides), speech, self._refuses)

    def _order(self, phrase: Phrase) -> None:
        channel = channel_of(phrase)
        try:
            meaning = meaning_of(phrase, self._config)
        except Unreadable as reason:
            self._asides.append(f"'{phrase.text}' cannot be carried out: {reason}")
            if not (phrase.amounts or set(phrase.directions) - {"around", "forward"}):
                return  # "walk to the door" names an aim; it takes nothing back
            meaning = None
        self._standing.pop(channel, None)
        self._standing[channel] = (phrase, meaning)

    def _refuse(self, phrase: Phrase) -> None:
        self._asides.append(f"'{phrase.text}' is negated")
        if phrase.verb == "hold":
            return
        self._refuses = True
        channel = channel_of(phrase)
        if channel in self._standing:
            earlier = self._standing[channel][0]
            same_amount = not phrase.amounts or [a.value for a in phrase.amounts] == [a.value for a in earlier.amounts]
            if set(phrase.directions) <= set(earlier.directions) and same_amount:
                del self._standing[channel]
        if phrase.text in ("move", "moving") or phrase.text.startswith(("動か", "動き", "移動")):
            self._hold = phrase
