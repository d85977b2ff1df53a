"""Has a model take a turn in a conversation: it chooses whether to act, and otherwise speaks in plain words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from simyard.models import Message, Reply, Request
from simyard.models.replies.thinking import without_thinking
from simyard.people.grounding import Grounds
from simyard.people.meanings import Meanings
from simyard.people.memory import Memory
from simyard.town.minds.prompts import filled
from simyard.town.minds.speech_examples import ACT_EXAMPLES, ORDER_EXAMPLES, SPEECH_EXAMPLES
from simyard.town.minds.turn import OTHER_GOODS, Turn
from simyard.town.state.values import Answer

# Each is scored whether or not it can be acted on, or its chance would go to one that can.
KINDS_OF_LINE = ("question", "remark", "purchase", "errand", "yes", "no")
_WANTS_SOMETHING = ("purchase", "errand")
LEAST_CHANCE = 0.6  # of an act, where the back end has probabilities
LEAST_CHANCE_OF_AN_ERRAND = 0.9  # a small model leans towards one whenever a line speaks of going somewhere
MAX_SENTENCES, MAX_TOKENS = 3, 60
# After so many words a small model starts no new sentence, since that is where it embroiders.
ENOUGH_WORDS = 6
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
    meanings: Meanings | None

    def take(self, turn: Turn, memories: Sequence[Memory], on_spoken: Listener) -> Answer:
        """Returns the act that the model chooses, or else what it says."""
        if self.is_small:  # it would tell whatever news it is shown
            turn = turn.without_unrelated_news()
        kind = self._kind_of_line(turn) if turn.acts else None
        if kind == "purchase" and len(turn.goods) > 1:
            return turn.goods[self._goods_meant(turn)]
        if kind and kind in turn.acts:
            return turn.acts[kind]
        request = self._speech_request(turn, turn.bearing(memories, self.meanings))
        grounds = turn.grounds(self.persona, memories, self.meanings) if self.checks_replies else None
        check = _SentenceCheck(turn, grounds, on_spoken)
        if self.is_small:
            request = replace(request, prefill=f"{turn.speaker}:", enough_words=ENOUGH_WORDS)
        self.consult(replace(request, on_sentence=check))
        if self.is_small and not (check.spoken or request.background):
            again = replace(request, avoided=check.invented, temperature=SECOND_TRY_TEMPERATURE)
            self.consult(replace(again, on_sentence=check))
        if not check.spoken:
            raise Unspoken(check.objection)
        return {"say": " ".join(check.spoken)}

    def _kind_of_line(self, turn: Turn) -> str | None:
        prompt = filled("act", self.templates, {"news": turn.news_on_offer, "text": turn.last_words})
        word, scores = self._choice(ACT_EXAMPLES, prompt, (*KINDS_OF_LINE, *turn.acts))
        if not scores:
            return word
        # "Get me some seeds" is as much the one as the other, and either ends in an offer that the player sees.
        alike = _WANTS_SOMETHING if word == "purchase" else (word,)
        chance = sum(scores.get(kind, 0) for kind in alike if kind in turn.acts)
        return word if chance >= (LEAST_CHANCE_OF_AN_ERRAND if word == "errand" else LEAST_CHANCE) else None

    def _goods_meant(self, turn: Turn) -> str:
        """Asks which of the goods an order means, when it names none."""
        values = {"lines": "\n".join(map(str, turn.lines[-3:])), "goods": ", ".join(turn.goods)}
        word, _ = self._choice(ORDER_EXAMPLES, filled("order", self.templates, values), turn.goods)
        return next((name for name in turn.goods if name.casefold() == word), OTHER_GOODS)

    def _choice(self, examples: Sequence[Message], prompt: str, options: Iterable[str]) -> tuple[str, dict[str, float]]:
        """Gives the model's word, and each option's chance if the back end has probabilities."""
        request = replace(self.blank, messages=(*examples, Message(prompt)), purpose="act")
        reply = self.consult(replace(request, options=tuple(dict.fromkeys(options))))
        return without_thinking(reply.text).strip(" \n.\"'*").casefold(), reply.scores or {}

    def _speech_request(self, turn: Turn, knowledge: Sequence[str]) -> Request:
        """Lays the prompt out with what changes last, so that a cached prefix serves from one line to the next."""
        lines = [f"{str(line)[: SMALL_LINE_CHARS if self.is_small else None]}\n" for line in turn.lines]
        fields = {
            **turn.background,
            "lines": "".join(lines),
            "earlier": "".join(lines[:-1]),
            "knowledge": " ".join(reversed(knowledge)),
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


class _SentenceCheck:
    """Passes a reply's sentences on, up to the first that invents something or commits the speaker to anything."""

    def __init__(self, turn: Turn, grounds: Grounds | None, on_spoken: Listener) -> None:
        self._turn = turn
        self._grounds = grounds
        self._on_spoken = on_spoken
        self.spoken: list[str] = []
        self.objection = "the model said nothing"
        self.invented: tuple[str, ...] = ()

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
        if invention := self._grounds.invention_in(words):
            self.invented += (invention,)
            return "the model's reply named something that the resident does not know"
        if _COMMITMENT.search(words.casefold().replace("’", "'")):
            return "the model's reply promised what it had not chosen to do"
        return None
