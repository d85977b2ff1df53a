"""The claims that a resident has heard, and what they make of each."""

from collections.abc import Iterator

from simyard.people import claims
from simyard.people.notes import Note
from simyard.people.reading import subjects_in
from simyard.town.minds.knowledge.viewpoint import Viewpoint
from simyard.town.rules.social import beliefs, talks
from simyard.town.state.rows import Fact

_ASKING = "news gossip rumour rumours rumor rumors new interesting happening latest"
_FRAMING = "heard hear seen got lately today town going true"


def notes(view: Viewpoint) -> Iterator[Note]:
    for fact in beliefs.claims_known(view.world, view.resident):
        mentions = (view.me, *subjects_in(fact.text, view.vocabulary))
        yield Note(told(view, fact), None, "", f"{_ASKING} {_FRAMING} who where when", mentions, claim=fact.id)
    heard = view.speaker.knows if view.speaker else {}
    latest = min(talks.news_of(view.world, view.resident), key=lambda fact: fact.id in heard, default=None)
    text = (
        f"Here is the latest news. {told(view, latest)}" if latest else "I have not heard any news. It has been quiet."
    )
    yield Note(text, None, _ASKING, _FRAMING, (view.me,), claim=latest.id if latest else None)


def told(view: Viewpoint, fact: Fact) -> str:
    """A claim in its own words, with the resident's stance and source."""
    words = claims.in_words(fact, beliefs.stance_of(view.resident, fact.id) or "believes")
    source = view.world.people.get(view.resident.knows[fact.id]["source"] or "")
    if not source:
        return words
    return f"{words} You told me so." if source is view.speaker else f"{words} I heard it from {source.name}."
