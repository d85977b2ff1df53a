"""A resident's turn to speak: the transcript, and what they know that bears on its last line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from simyard.people.conversation import Utterance, asks
from simyard.people.grounding import Grounds
from simyard.people.importance import PERSONAL
from simyard.people.meanings import Meanings
from simyard.people.memory import Memory
from simyard.people.notes import Note, bearing_on
from simyard.people.reading import Reading, read
from simyard.people.spelling import spelt_out, with_slips_mended
from simyard.people.vocabulary import Vocabulary
from simyard.town.minds.knowledge import neighbours, notes_of, oneself
from simyard.town.minds.knowledge.viewpoint import Viewpoint
from simyard.town.state.values import Answer

# A small model reads few tokens a second, and mixes up facts that lie side by side.
FOUND_BY_WORDS, FOUND_BY_MEANING = 3, 3
OTHER_GOODS = "other"


@dataclass(frozen=True)
class Turn:
    """All that a model needs in order to speak. It holds copies, so that the town can go on meanwhile."""

    speaker: str  # a name
    lines: Sequence[Utterance]
    reading: Reading  # of the last line
    background: Mapping[str, str]  # fields of the prompt that stay the same from line to line
    notes: Sequence[Note]
    vocabulary: Vocabulary
    # What the resident can do besides speak, by the word with which a model chooses it.
    acts: Mapping[str, Answer] = field(default_factory=dict)
    # What to do about an order that names no item, by the name of what it may mean.
    goods: Mapping[str, Answer] = field(default_factory=dict)
    news: Mapping[str, str] = field(default_factory=dict)  # the words of each act that tells a claim

    @property
    def news_on_offer(self) -> str:
        listed = "".join(f"- {label}: {text}\n" for label, text in self.news.items())
        return f"News:\n{listed}Line: " if listed else ""

    @property
    def last_words(self) -> str:
        return self.lines[-1].text if self.lines else ""

    @property
    def cue(self) -> str:
        """What to recall memories about: the last line, and the exchange that it may follow up."""
        return " ".join(line.text for line in reversed(self.lines[-3:]))

    def without_unrelated_news(self) -> "Turn":
        """Offers only the claims that bear on the last line."""
        bearing = {note.claim for note in bearing_on(self.reading, self.notes, FOUND_BY_WORDS)}
        news = {label: text for label, text in self.news.items() if self.acts[label].get("fact") in bearing}
        acts = {label: act for label, act in self.acts.items() if label in news or label not in self.news}
        return replace(self, acts=acts, news=news)

    def new_in(self, memories: Sequence[Memory]) -> list[Memory]:
        """Those of the recalled memories that are neither the resident's own words nor in the transcript."""
        spoken = tuple(line.text for line in self.lines)
        return [memory for memory in memories if memory.kind != "said" and not memory.text.endswith(spoken)]

    def bearing(self, memories: Sequence[Memory], meanings: Meanings | None) -> list[str]:
        """What the resident knows that bears on the last line, the best first."""
        by_words = [note.text for note in bearing_on(self.reading, self.notes, FOUND_BY_WORDS)]
        if not meanings:
            return _without_repeats([*by_words, *(memory.text for memory in memories)])
        notes = _without_repeats(sorted((note.text for note in self.notes), key=len))
        line = " ".join(with_slips_mended(word, self.vocabulary) for word in spelt_out(self.last_words))
        by_meaning = meanings.closest(line, notes, memories, FOUND_BY_MEANING)
        in_context = meanings.closest(self.cue, [], [memory for memory in memories if memory.importance >= PERSONAL], 1)
        return _without_repeats([*by_words[:1], *by_meaning, *in_context])

    def grounds(self, persona: str, memories: Sequence[Memory], meanings: Meanings | None) -> Grounds:
        """What a reply may draw on."""
        own_lines = [line.text for line in self.lines if line.speaker == self.speaker]
        heard = [line.text for line in self.lines if line.speaker != self.speaker]
        heard += [memory.text for memory in memories if memory.kind == "heard"]
        lived = [memory.text for memory in memories if memory.kind not in ("heard", "said")]
        known = [persona, *self.background.values(), *(note.text for note in self.notes), *lived, *own_lines]
        told = [text for text in heard if not asks(text)]
        return Grounds(self.vocabulary, known, told, heard, meanings.is_abstract if meanings else None)


def _without_repeats(texts: Sequence[str]) -> list[str]:
    """Drops each text that holds an earlier one, or is a part of it."""
    kept: list[str] = []
    for text in texts:
        if not any(text in other or other in text for other in kept):
            kept.append(text)
    return kept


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
    return Turn(view.resident.name, lines, reading, background, notes, view.vocabulary)
