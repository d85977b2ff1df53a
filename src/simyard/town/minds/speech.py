"""Has a model take a turn in a conversation: it chooses whether to act, and otherwise speaks in plain words."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from simyard.models import Message, Reply, Request
from simyard.models.replies.thinking import without_thinking
from simyard.people.grounding import Grounds
from simyard.people.memory import Memory
from simyard.town.minds.lead_in import NOT_KNOWN, lead_in, without_admissions
from simyard.town.minds.prompts import filled
from simyard.town.minds.speech_examples import ACT_EXAMPLES, SPEECH_EXAMPLES
from simyard.town.minds.turn import Turn
from simyard.town.state.values import Answer

# Each is scored whether or not it can be acted on, or its chance would go to one that can.
KINDS_OF_LINE = ("question", "remark", "purchase", "errand", "yes", "no")
_WANTS_SOMETHING = ("purchase", "errand")
LEAST_CHANCE = 0.6  # of an act, where the back end has probabilities
MAX_SENTENCES, MAX_TOKENS = 3, 60
# After so many words a small model starts no new sentence, since that is where it embroiders.
ENOUGH_WORDS, ENOUGH_WORDS_ON_FACTS = 8, 16
SECOND_TRY_TEMPERATURE = 0.7
SMALL_LINE_CHARS = 200  # of each earlier line, so that a whole transcript fits a small model's context
# Only the rules hand things over and take errands on, so a model's own words may not.
_COMMITMENT = re.compile(
    r"\b(?:here you (?:go|are)|here(?:'s| is) (?:your|one|a)|coming (?:right )?up|on the house|"
    r"(?:i|we)(?:'ll| will| can| could| shall|'d be \w+ to|'m \w+ to) (?:\w+ )?"
    r"(?:buy|get|bring|fetch|give|make|take|show|send|sell|meet|come|go|ask|tell \w+ that|let|lend|put|pour|wrap)|"
    r"let me (?!think|know)|let's|(?:can|shall) i (?:get|bring|fetch)|would you like)\b"
)
_STAGE_DIRECTION = re.compile(r"^\s*(?:\([^)]*\)|\*[^*]*\*)")
# What comes before one of these stands by itself, and is still spoken if only the rest is refused.
_AFTERTHOUGHT = re.compile(r", (?:but|and|where|which|though|especially)\b|,? because\b|;")
MIN_CLAUSE_WORDS = 4
_NOT_SPEECH = re.compile(r"[{}<>\[\]]|^\W*$")


Listener = Callable[[str], None]  # of each sentence that is spoken


def unheard(sentence: str) -> None:
    """The listener where nobody listens."""


class Unspoken(Exception):
    """Nothing that the model wrote could be spoken. The message says why."""


@dataclass(frozen=True)
class Voice:
    """A model as one resident's voice, for one turn."""

    consult: Callable[[Request], Reply]
    blank: Request  # with the purpose and labels that each of the turn's requests has
    templates: Mapping[str, str]
    persona: str
    checks_replies: bool
    is_small: bool

    def take(self, turn: Turn, memories: Sequence[Memory], on_spoken: Listener) -> Answer:
        """Returns the act that the model chooses, or else what it says."""
        if turn.acts and (act := self._kind_of_line(turn)) and act in turn.acts:
            return turn.acts[act]
        grounds = turn.grounds(self.persona, memories)
        unknown = turn.unknown_words(grounds)
        request = self._speech_request(turn, _knowledge(turn, unknown, memories))
        attempts = (
            self._for_a_small_model(request, turn, lead_in(turn, unknown, memories)) if self.is_small else [request]
        )
        check = _SentenceCheck(turn, grounds if self.checks_replies else None, on_spoken)
        for attempt in attempts:
            self.consult(replace(attempt, on_sentence=check))
            if check.spoken:
                return {"say": " ".join(check.spoken)}
        raise Unspoken(check.objection)

    def _for_a_small_model(self, request: Request, turn: Turn, first_words: str) -> list[Request]:
        """Begins the reply and keeps it short. Where nothing factual is asked, a player's line gets a second try."""
        enough_words = ENOUGH_WORDS_ON_FACTS if turn.bearing() and not first_words else ENOUGH_WORDS
        enough_words = 1 if first_words == NOT_KNOWN else enough_words
        request = replace(request, prefill=f"{turn.speaker}: {first_words}".strip(), enough_words=enough_words)
        if first_words or request.background:
            return [request]
        return [request, replace(request, temperature=SECOND_TRY_TEMPERATURE)]

    def _kind_of_line(self, turn: Turn) -> str | None:
        prompt = filled("act", self.templates, {"news": turn.news_on_offer, "text": turn.last_words})
        options = tuple(dict.fromkeys((*KINDS_OF_LINE, *turn.acts)))
        messages = (*ACT_EXAMPLES, Message(prompt))
        reply = self.consult(replace(self.blank, messages=messages, options=options, purpose="act"))
        word = without_thinking(reply.text).strip(" \n.\"'*").casefold()
        if not reply.scores:
            return word
        # "Get me some seeds" is as much the one as the other, and either ends in an offer that the player sees.
        alike = _WANTS_SOMETHING if word in _WANTS_SOMETHING else (word,)
        chance = sum(reply.scores.get(kind, 0) for kind in alike if kind in turn.acts)
        return word if chance >= LEAST_CHANCE else None

    def _speech_request(self, turn: Turn, knowledge: Sequence[str]) -> Request:
        """Lays the prompt out with what changes last, so that a cached prefix serves from one line to the next."""
        shown = without_admissions(turn.lines, turn.speaker) if self.is_small else turn.lines
        lines = [f"{str(line)[: SMALL_LINE_CHARS if self.is_small else None]}\n" for line in shown]
        fields = {
            **turn.background,
            "lines": "".join(lines),
            "earlier": "".join(lines[:-1]),
            "knowledge": " ".join(knowledge),
            "last": str(turn.lines[-1]) if lines else f"({turn.speaker} speaks first.)",
            "text": turn.last_words,
            "news": turn.news_on_offer,
            "promise": "",
        }
        prompt = f"{self.persona}\n{filled(self.blank.purpose, self.templates, fields)}"
        return replace(
            self.blank,
            messages=(*SPEECH_EXAMPLES, Message(prompt)),
            stop=("\n",),
            max_sentences=MAX_SENTENCES,
            max_tokens=MAX_TOKENS,
        )


def _knowledge(turn: Turn, unknown: Sequence[str], memories: Sequence[Memory]) -> list[str]:
    """What the resident knows that bears on the last line, the best last, and what in a question is new to them."""
    known = [*(memory.text for memory in reversed(memories)), *reversed(turn.bearing())]
    if unknown:
        known.append(f'I know nothing about "{" ".join(unknown)}".')
    return list(dict.fromkeys(known))


class _SentenceCheck:
    """Passes a reply's sentences on, up to the first that invents something or commits the speaker to anything."""

    def __init__(self, turn: Turn, grounds: Grounds | None, on_spoken: Listener) -> None:
        self._turn = turn
        self._grounds = grounds
        self._on_spoken = on_spoken
        self.spoken: list[str] = []
        self.objection = "the model said nothing"

    def __call__(self, sentence: str) -> bool:
        words = _STAGE_DIRECTION.sub("", sentence.strip().removeprefix(f"{self._turn.speaker}:")).strip(' "“”')
        if self.spoken and any(words in line.text for line in self._turn.lines):
            return False  # a model that has run out of things to say repeats itself
        if not (objection := self._objection_to(words)):
            self._speak(words)
            return True
        self.objection = objection
        first_clause = _AFTERTHOUGHT.split(words)[0]
        if len(first_clause.split()) >= MIN_CLAUSE_WORDS and not self._objection_to(first_clause):
            self._speak(f"{first_clause}.")
        return False

    def _speak(self, words: str) -> None:
        self.spoken.append(words)
        self._on_spoken(words)

    def _objection_to(self, words: str) -> str | None:
        if _NOT_SPEECH.search(words) or words.startswith(f"{self._turn.background['other']}:"):
            return "the model's reply was not speech"
        if not self._grounds:
            return None
        if self._grounds.invention_in(words):
            return "the model's reply named something that the resident does not know"
        if _COMMITMENT.search(words.casefold().replace("’", "'")):
            return "the model's reply promised what it had not chosen to do"
        return None
