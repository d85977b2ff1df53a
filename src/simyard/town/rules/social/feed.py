"""The public feed, on which residents read the newest posts and post what they make of a claim."""

from simyard.people import claims, importance
from simyard.people.claims import Statement
from simyard.town.rules.social import beliefs, meetings, senses, talks, thinking
from simyard.town.state.clock import MINUTE
from simyard.town.state.rows import Fact, PendingQuestion, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, Post

POSTS_KEPT = 40  # twice the most that anyone reads at a visit


def visit_if_due(world: TownState, person: Person) -> None:
    """Has a resident who is awake and not talking visit the feed, once in each of their own periods."""
    feed = world.setting.scenario.feed
    if not feed or person.player or person.asleep or person.talk:
        return
    period_s = feed.every_minutes * MINUTE
    offset_s = int(world.leaning(person.id, "feed") * period_s)  # so that residents do not all come at once
    if (world.now + offset_s) // period_s == (person.feed_read_at + offset_s) // period_s:
        return
    unread = [post for post in world.meta.posts if post["time"] >= person.feed_read_at and post["author"] != person.id]
    person.feed_read_at = world.now
    _consider_posting(world, person)
    for post in unread[-feed.posts :]:
        _read(world, person, post)


def take_post(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    """Posts the claim that the mind chose, if any. With no answer, the rules choose."""
    if answer is None:
        _post_by_rules(world, person, by)
    elif key := answer.get("fact"):
        _post(world, person, world.facts[key], by)


def _read(world: TownState, reader: Person, post: Post) -> None:
    author = world.people[post["author"]]
    said = Statement(world.facts[post["fact"]], post["stance"])
    text = claims.in_words(*said)
    world.log("read_post", author.id, text, heard_by=[reader.id], fact=post["fact"], stance=post["stance"])
    words = f"{author.name} posted on the public feed: {text}"
    memory = world.remember(reader, "heard", words, said.fact.importance, author.id)
    hearing = beliefs.hearing_of(said, words, author, "read")
    if senses.hear(world, reader, hearing, memory):
        meetings.act_on(world, reader, hearing)


def _consider_posting(world: TownState, person: Person) -> None:
    if not talks.news_of(world, person):
        return
    if not world.meta.news_by_model:
        _post_by_rules(world, person, thinking.BY_RULES)
    elif thinking.think(world, person, "post"):
        return
    elif world.meta.rules_stand_in:
        _post_by_rules(world, person, thinking.by_rules_at_once(world))
    else:
        thinking.leave_unmade(world, person, "post")


def _post_by_rules(world: TownState, person: Person, by: str) -> None:
    """Posts a claim as eagerly as the resident would tell it."""
    for fact in talks.news_of(world, person):
        scale = talks.OWN_NEWS_SCALE if person.knows[fact.id]["source"] is None else talks.HEARSAY_SCALE
        if world.chance(person.id, "post", fact.text) < fact.importance / scale:
            _post(world, person, fact, by)
            return


def _post(world: TownState, author: Person, fact: Fact, by: str) -> None:
    if stance := beliefs.stance_of(author, fact.id):
        text = claims.in_words(fact, stance)
        post = Post(author=author.id, fact=fact.id, stance=stance, time=world.now)
        world.meta.posts = [*world.meta.posts, post][-POSTS_KEPT:]
        world.log("posted", author.id, text, fact=fact.id, stance=stance, by=by)
        world.remember(author, "said", f"I posted on the public feed: {text}", importance.OWN_WORDS)
