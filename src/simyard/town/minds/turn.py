"""A resident's turn to speak: the transcript, and what they know that bears on its last line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from simyard.people.conversation import Utterance, asks, is_about_its_speaker, is_self_disclosure
from simyard.people.grounding import Grounds
from simyard.people.memory import Memory
from simyard.people.notes import Note, bearing_on
from simyard.people.reading import Reading, read
from simyard.people.spelling import is_everyday, spelt_out, with_slips_mended
from simyard.people.vocabulary import Vocabulary
from simyard.people.words import terms
from simyard.town.minds.knowledge import neighbours, notes_of, oneself
from simyard.town.minds.knowledge.viewpoint import Viewpoint
from simyard.town.state.values import Answer

# A small model reads few tokens a second, and mixes up facts that lie side by side.
NOTES_SHOWN, MEMORIES_SHOWN = 2, 2


@dataclass(frozen=True)
class Turn:
    """All that a model needs in order to speak. It holds copies, so that the town can go on meanwhile."""

    speaker: str  # a name
    lines: Sequence[Utterance]
    reading: Reading  # of the last line
    background: Mapping[str, str]  # fields of the prompt that stay the same from line to line
    notes: Sequence[Note]
    story: str  # the resident's own, for a personal question that no note bears on
    vocabulary: Vocabulary
    # What the resident can do besides speak, by the word with which a model chooses it.
    acts: Mapping[str, Answer] = field(default_factory=dict)
    news_on_offer: str = ""  # the claims that are among the acts, with their words

    @property
    def last_words(self) -> str:
        return self.lines[-1].text if self.lines else ""

    def bearing(self) -> list[str]:
        """What bears on the last line, the best first."""
        if told := self.told_of_themselves():
            return told
        found = [note.text for note in bearing_on(self.reading, self.notes, NOTES_SHOWN)]
        is_personal = self.reading.is_question and set(self.reading.named) == {self.reading.listener}
        return found or ([self.story] if is_personal and self.story else [])

    @property
    def cue(self) -> str:
        """What to recall memories about. A line that points back brings the one that it follows up."""
        earlier = self.lines[-3].text if self.reading.points_back and len(self.lines) > 2 else ""
        return f"{self.last_words} {earlier}".strip()

    def relevant(self, memories: Sequence[Memory], *, by_meaning: bool) -> list[Memory]:
        """Those of the recalled memories that share a telling word with the last line, and are not the line itself.

        If they were ranked `by_meaning`, the best is kept whatever its words.
        """
        words = (with_slips_mended(word, self.vocabulary) for word in spelt_out(self.cue))
        wanted = set(terms(" ".join(word for word in words if not is_everyday(word))))
        spoken = [line.text for line in self.lines]
        others = [memory for memory in memories if memory.kind != "said" and not memory.text.endswith(tuple(spoken))]
        found = [memory for memory in others if wanted.intersection(terms(memory.text))]
        return (found or others[: by_meaning and self.reading.is_question and bool(wanted)])[:MEMORIES_SHOWN]

    def unknown_words(self, grounds: Grounds) -> list[str]:
        """What the last line asks about, or ascribes to the resident, that they have never heard of."""
        words = {word.text for word in self.reading.words if not any(note.has(word) for note in self.notes)}
        return [word for word in grounds.unknown_in(self.last_words) if word in words]

    def grounds(self, persona: str, memories: Sequence[Memory]) -> Grounds:
        """What a reply may draw on."""
        own_lines = [line.text for line in self.lines if line.speaker == self.speaker]
        heard = [line.text for line in self.lines if line.speaker != self.speaker]
        heard += [memory.text for memory in memories if memory.kind == "heard"]
        lived = [memory.text for memory in memories if memory.kind not in ("heard", "said")]
        known = [persona, *self.background.values(), *(note.text for note in self.notes), *lived, *own_lines]
        told = [text for text in heard if not asks(text)]
        return Grounds(self.vocabulary, known, told, heard)

    def told_of_themselves(self) -> list[str]:
        """For a question about its asker, what the asker has said of themselves."""
        if not (self.reading.is_question and is_about_its_speaker(self.last_words)):
            return []
        told = [line for line in self.lines[:-1] if line.speaker != self.speaker and is_self_disclosure(line.text)]
        wanted = set(terms(self.last_words))
        told.sort(key=lambda line: len(wanted.intersection(terms(line.text))))
        return [f'{line.speaker} told me: "{line.text}"' for line in reversed(told[-NOTES_SHOWN:])]


def turn_of(view: Viewpoint, lines: Sequence[Utterance]) -> Turn:
    """Gathers a turn. The last of the lines, if there are any, is the one to be answered."""
    assert view.speaker
    reading = read(lines[-1].text if lines else "", view.vocabulary, lines[:-1], view.members)
    background = {
        "name": view.resident.name,
        "about_me": f"{oneself.work(view)} {oneself.home(view)}",
        "other": view.speaker.name,
        "about_other": f"{view.speaker.name} is {view.role_of(view.speaker.id)}.",
        "relationship": neighbours.relationship(view, view.speaker),
    }
    notes = notes_of(view, reading.subjects)
    return Turn(view.resident.name, lines, reading, background, notes, view.persona.bio, view.vocabulary)
