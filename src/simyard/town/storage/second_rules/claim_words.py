"""How version 2 of the rules read a claim and a stance from words, for replaying its records."""

import functools
import re
from collections.abc import Iterable

from simyard.people.claims import Claim, ClaimT, Stance, Statement
from simyard.people.vocabulary import Vocabulary
from simyard.people.words import stem, terms

# The share of a claim's weight that words must have. A word that the town does not use every day weighs double.
ENOUGH = 0.51
NEARLY_ALL = 0.8
_LIGHT = frozenset(
    terms(
        """see seen saw hear heard say said tell told know think go going gone get got come came make made take took
        now new today tonight tomorrow yesterday under over near up down out off again still really story rumour rumor
        not no never nobody nothing yes true one someone somebody something people everyone must may might
        isn't aren't wasn't weren't don't doesn't didn't hasn't haven't won't can't cannot
        isn aren wasn don doesn won"""
    )
)
# The words of a row mean the same, and those after the bar mean the opposite.
_SENSES = (
    "closed shut | open reopened",
    "broken damaged | fixed repaired mended",
    "dangerous unsafe | safe",
    "dirty filthy polluted | clean",
    "cancelled | proceed",
    "lost missing | found",
    "rise rising rose raise increase higher | fall falling fell decrease lower",
    "ill sick unwell | healthy",
    "dead died | alive",
)
_SENSE_OF = {
    stem(word): (row.split()[0], bool(side))
    for row in _SENSES
    for side, words in enumerate(row.split("|"))
    for word in words.split()
}
_IDIOMS = re.compile(
    r"\b(?:(?:can|could|would|will|wo)(?:n?'t|not| not| never) (?:believe|guess)|no (?:joke|kidding|doubt|wonder)|"
    r"believe it or not|not only|don't (?:tell|forget)|never (?:seen|thought)|^no,)"
)
_NEGATION = re.compile(r"\b(?:not|no|never|nobody|cannot)\b|n't\b")
_DENIAL = re.compile(
    r"\b(?:an? (?:\w+ )?lie|lies|lying|false|untrue|hoax|nonsense|rubbish|myth|fake|made[- ]up|wrong)\b"
)
_DISBELIEF = re.compile(r"(?:\bnot|n't) (?:true|so\b|believe|real)|\bno truth|never happened")
_DOUBT = re.compile(
    r"\b(?:doubts?|doubtful|unsure|supposedly|allegedly|sc?[ek]+ptical|hard to believe|unlikely)\b|"
    r"(?:\bnot|n't) (?:so |too )?(?:sure|certain|convinced|know (?:if|whether))"
)
_REFERS = re.compile(r"\b(?:story|rumou?r|tale|gossip|claim|business|talk)\b")
_TELLING_QUESTION = re.compile(r"^\W*(?:did|have|do) you (?:hear|heard|know)\b(?! (?:any|if|whether|wh|how))")


def stated_in(
    vocabulary: Vocabulary, text: str, facts: Iterable[ClaimT], *, meant: ClaimT | None = None
) -> Statement[ClaimT] | None:
    """Finds the claim that the text states, and its stance.

    `meant` is the claim that the speaker named, for which fewer words are enough.
    """
    lowered = text.casefold().replace("’", "'")
    sentences = [
        sentence
        for sentence in re.findall(r"[^.!?]+[.!?]*", lowered)
        if not sentence.endswith("?") or _TELLING_QUESTION.match(sentence)
    ]
    said = _keywords(vocabulary, " ".join(sentences))
    best = None
    most = 0.0
    has_verdict = any(pattern.search(lowered) for pattern in (_DENIAL, _DISBELIEF, _DOUBT))
    for fact in facts:
        own = _keywords(vocabulary, fact.text)
        shared = [weight for key, (weight, _) in own.items() if key in said]
        whole = sum(weight for weight, _ in own.values()) or 1
        share = 1.0 if fact.text.casefold() in lowered else sum(shared) / whole
        is_referred_to = 2 in shared and (fact is meant or bool(_REFERS.search(lowered) and has_verdict))
        share = max(share, ENOUGH if is_referred_to else 0)
        if share >= ENOUGH and share + (fact is meant) > most:
            best = fact
            most = share + (fact is meant)
    best = best or (meant if has_verdict else None)
    return Statement(best, _stance(vocabulary, sentences or [lowered], best)) if best else None


def says_the_same(vocabulary: Vocabulary, text: str, fact: Claim) -> bool:
    said, own = (_keywords(vocabulary, words).keys() for words in (text, fact.text))
    return len(said & own) >= NEARLY_ALL * len(said | own)


def _stance(vocabulary: Vocabulary, sentences: list[str], fact: Claim) -> Stance:
    own = _keywords(vocabulary, fact.text)
    claim = fact.text.casefold().replace("’", "'")
    rest = _IDIOMS.sub("", " ".join(" ".join(sentences).split()).replace(claim.rstrip(".!"), ""))
    if _DOUBT.search(rest) and not _DOUBT.search(claim):
        return "doubts"
    denial = _DENIAL.search(rest)
    calls_it_false = denial and denial[0] not in claim and not _NEGATION.search(rest[: denial.start()][-8:])
    if calls_it_false or (_DISBELIEF.search(rest) and not _DISBELIEF.search(claim)):
        return "denies"
    clauses = (clause for sentence in sentences for clause in re.split(r";|, (?:and|but|so)\b| but ", sentence))
    clause = max(clauses, key=lambda clause: len(own.keys() & _keywords(vocabulary, clause).keys()))
    if claim.rstrip(".!") in clause:
        return "believes"
    said = _keywords(vocabulary, clause)
    opposites = sum(said[key][1] != own[key][1] for key in said.keys() & own.keys())
    negations = sum(bool(_NEGATION.search(_IDIOMS.sub("", words.strip()))) for words in (clause, claim))
    return "denies" if (opposites + negations) % 2 else "believes"


@functools.lru_cache(maxsize=4096)
def _keywords(vocabulary: Vocabulary, text: str) -> dict[str, tuple[int, bool]]:
    """Returns each keyword with its weight, and whether the text has its opposite.

    All names of one thing are one keyword.
    """
    found = {}
    for words, mentions in vocabulary.split(text):
        if mentions:
            found[f"{mentions[0].kind} {mentions[0].keys[0]}"] = (1, False)
        elif (term := next(iter(terms(words)), None)) and term not in _LIGHT:
            sense, is_opposite = _SENSE_OF.get(term, (term, False))
            found[sense] = (2, is_opposite)
    return found
