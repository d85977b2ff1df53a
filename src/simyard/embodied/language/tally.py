"""Weighs a reply's movements against each other: the last word on each kind stands."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from simyard.embodied.language.command import Command
from simyard.embodied.language.meaning import Channel, InterpreterConfig, Meaning, Unreadable, channel_of, meaning_of
from simyard.embodied.language.phrase import Phrase, Verb, split_by_axis
from simyard.embodied.language.reading import Reading, Status
from simyard.spatial.pose import wrapped

MAX_ASIDES = 8
_OTHER_VERBS = ("done", "look around", "pixel")  # the actions that are no plain movement


class PhraseTally:
    """Adds phrases up to one decision: at most a turn, a straight move and another turn. The rest is left out."""

    def __init__(self, config: InterpreterConfig, phrases: Iterable[Phrase]) -> None:
        self._config = config
        self._standing: dict[Channel, tuple[Phrase, Meaning | None]] = {}
        self._hold: Phrase | None = None
        self._asides: list[str] = []
        self._refuses = False
        self._others: dict[Verb, Phrase] = {}
        self._sequence: list[Channel] = []  # the turns and moves that were ordered one after another
        self._turns_last = self._is_cut_short = False
        self._second_turn = 0.0
        for phrase in phrases:
            self._add(phrase)

    def reading(self, speech: str | None, other_actions: tuple[str, ...] = ()) -> Reading:
        """Returns the action that stands. `other_actions` are notes on what else the reply does."""
        others = self._others
        notes = (f"'{phrase.text}' -> {verb}" for verb, phrase in others.items())
        reading = self._movement(speech, (*notes, *other_actions))
        if reading.status == "unparsed":
            return reading
        pixel = others["pixel"].point if "pixel" in others else None
        reading = replace(reading, done="done" in others, looks_around="look around" in others, pixel=pixel)
        command = reading.command
        turn_after = self._second_turn or (command.yaw_delta if self._turns_last else 0.0)
        if not (turn_after and command.distance and "turn" in self._standing):
            return reading
        # A command's bearing counts from the heading that the body ends with.
        bearing = wrapped(command.bearing - turn_after)
        yaw_delta = command.yaw_delta + self._second_turn
        notes_in_order = (*reading.notes, f"the turn of {turn_after:+g} deg is made after the move")
        command = replace(command, bearing=bearing + 0.0, yaw_delta=yaw_delta)
        return replace(reading, command=command, notes=notes_in_order, turn_after=turn_after)

    def _add(self, phrase: Phrase) -> None:
        if phrase.replaces:
            self._standing.clear()
            self._others.clear()
        if phrase.stance == "mention":
            if phrase.text:
                self._asides.append(f"'{phrase.text}' is not the agent's own intent; ignored")
        elif phrase.stance == "refusal":
            self._refuse(phrase)
        elif phrase.verb in _OTHER_VERBS:
            self._other_order(phrase)
        elif phrase.verb == "hold":
            if not phrase.in_sequence:
                self._standing.clear()
            self._hold = phrase
        else:
            for part in split_by_axis(phrase):
                self._order(part)

    def _movement(self, speech: str | None, other_actions: tuple[str, ...]) -> Reading:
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

    def _set_channel(self, phrase: Phrase) -> None:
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
        if phrase.verb == "hold" or phrase.verb in _OTHER_VERBS:
            self._others.pop(phrase.verb, None)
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

    def _order(self, phrase: Phrase) -> None:
        channel = channel_of(phrase)
        if channel in ("rise", "gaze"):
            self._set_channel(phrase)
        elif "pixel" in self._others and phrase.follows:
            self._asides.append(f"'{phrase.text}' is left for a later decision")
            return
        else:
            self._turn_or_move(phrase, channel)
        if channel in self._standing and self._standing[channel][0] is phrase:  # it takes back what it follows
            self._others = {verb: kept for verb, kept in self._others.items() if (verb, channel) == ("pixel", "gaze")}

    def _turn_or_move(self, phrase: Phrase, channel: Channel) -> None:
        if not phrase.follows or not set(self._sequence) <= set(self._standing):
            self._sequence = []
            self._is_cut_short = False
            self._second_turn = 0.0
        if self._is_cut_short or (channel in self._sequence and channel != self._sequence[-1]):
            self._go_on(phrase, channel)
            return
        is_restated = channel in self._standing and not self._sequence
        self._set_channel(phrase)
        if channel not in self._standing or self._standing[channel][0] is not phrase:
            return
        self._sequence.append(channel)
        if not is_restated:
            self._turns_last = (channel == "turn") != phrase.comes_first and {"move", "turn"} <= set(self._standing)

    def _go_on(self, phrase: Phrase, channel: Channel) -> None:
        """Takes the third leg of a sequence, or a later one."""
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
            self._standing = {channel: kept for channel, kept in self._standing.items() if channel == "gaze"}
            self._others.clear()
        elif exact or "pixel" in self._others or (self._standing and phrase.shares_sentence):
            self._asides.append(f"'{phrase.text}' takes a decision of its own; ignored")
            return
        else:
            self._standing.clear()
            self._others.clear()
        self._others[phrase.verb] = phrase
