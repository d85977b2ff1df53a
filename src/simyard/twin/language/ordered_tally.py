"""Adds order in time to the tally, and the actions that are no plain movement."""

from contextlib import suppress
from dataclasses import replace

from simyard.spatial.pose import wrapped
from simyard.twin.language.meaning import Channel, InterpreterConfig, Unreadable, channel_of, meaning_of
from simyard.twin.language.phrase import Phrase, Verb
from simyard.twin.language.reading import Reading
from simyard.twin.language.tally import Tally

_OTHER_VERBS = ("done", "look around", "pixel")


class OrderedTally(Tally):
    """One decision is a turn, a straight move and another turn, at most. What is ordered beyond that is left out."""

    def __init__(self, config: InterpreterConfig) -> None:
        super().__init__(config)
        self._others: dict[Verb, Phrase] = {}
        self._sequence: list[Channel] = []  # the turns and moves that were ordered one after another
        self._turns_last = self._is_cut_short = False
        self._second_turn = 0.0

    def add(self, phrase: Phrase) -> None:
        if phrase.replaces:
            self._standing.clear()
            self._others.clear()
        if phrase.verb not in _OTHER_VERBS or phrase.stance == "mention":
            super().add(phrase)
        elif phrase.stance == "refusal":
            self._asides.append(f"'{phrase.text}' is negated")
            self._others.pop(phrase.verb, None)
        else:
            self._other_order(phrase)

    def reading(self, speech: str | None, other_actions: tuple[str, ...] = ()) -> Reading:
        others = self._others
        notes = (f"'{phrase.text}' -> {verb}" for verb, phrase in others.items())
        reading = super().reading(speech, (*notes, *other_actions))
        if reading.status == "unparsed":
            return reading
        pixel = others["pixel"].point if "pixel" in others else None
        reading = replace(reading, done="done" in others, looks_around="look around" in others, pixel=pixel)
        command = reading.command
        turn_after = self._second_turn or (command.yaw_delta if self._turns_last else 0.0)
        if not (turn_after and command.distance and "turn" in self._standing):
            return reading
        # A command's bearing counts from the heading that the body ends with.
        bearing, yaw_delta = wrapped(command.bearing - turn_after), command.yaw_delta + self._second_turn
        notes_in_order = (*reading.notes, f"the turn of {turn_after:+g} deg is made after the move")
        command = replace(command, bearing=bearing + 0.0, yaw_delta=yaw_delta)
        return replace(reading, command=command, notes=notes_in_order, turn_after=turn_after)

    def _order(self, phrase: Phrase) -> None:
        channel = channel_of(phrase)
        if channel in ("rise", "gaze"):
            super()._order(phrase)
        elif "pixel" in self._others and phrase.follows:
            self._asides.append(f"'{phrase.text}' is left for a later decision")
            return
        else:
            self._turn_or_move(phrase, channel)
        if channel in self._standing and self._standing[channel][0] is phrase:  # it takes back what it follows
            self._others = {verb: each for verb, each in self._others.items() if (verb, channel) == ("pixel", "gaze")}

    def _turn_or_move(self, phrase: Phrase, channel: Channel) -> None:
        if not phrase.follows or not set(self._sequence) <= set(self._standing):
            self._sequence, self._is_cut_short, self._second_turn = [], False, 0.0
        if self._is_cut_short or (channel in self._sequence and channel != self._sequence[-1]):
            self._go_on(phrase, channel)
            return
        is_restated = channel in self._standing and not self._sequence
        super()._order(phrase)
        if channel not in self._standing or self._standing[channel][0] is not phrase:
            return
        self._sequence.append(channel)
        if not is_restated:
            self._turns_last = (channel == "turn") != phrase.comes_first and {"move", "turn"} <= set(self._standing)

    def _go_on(self, phrase: Phrase, channel: Channel) -> None:
        """The third leg of a sequence, or a later one."""
        if channel == "turn" and not (self._second_turn or self._is_cut_short or self._turns_last):
            with suppress(Unreadable):
                self._second_turn = meaning_of(phrase, self._config).fields["yaw_delta"]
                return
        self._is_cut_short = True
        self._asides.append(f"'{phrase.text}' is left for a later decision")

    def _other_order(self, phrase: Phrase) -> None:
        exact = [meaning for _, meaning in self._standing.values() if meaning and not meaning.used_default]
        if phrase.verb == "done":
            # "Walk to the sofa, then say done" is a plan, since the walk cannot be made now.
            if self._is_cut_short or (phrase.follows and not (exact or self._hold or "pixel" in self._others)):
                self._asides.append(f"'{phrase.text}' is left for a later decision")
                return
        elif phrase.verb == "pixel":
            self._standing = {channel: each for channel, each in self._standing.items() if channel == "gaze"}
            self._others.clear()
        elif exact or "pixel" in self._others or (self._standing and phrase.shares_sentence):
            self._asides.append(f"'{phrase.text}' takes a decision of its own; ignored")
            return
        else:
            self._standing.clear()
            self._others.clear()
        self._others[phrase.verb] = phrase
