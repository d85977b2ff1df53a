"""Conversations of several turns between two residents. Each turn is decided from the speaker's knowledge alone."""

from simyard.people import claims
from simyard.people.claims import Stance
from simyard.town.rules.body.needs import satisfy
from simyard.town.rules.body.walking import halt
from simyard.town.rules.social import meetings, promises, senses
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.rules.social.speech import Line
from simyard.town.rules.social.thinking import by_rules_at_once, cause_in, leave_unmade, think
from simyard.town.state.clock import MINUTE, TICK_S
from simyard.town.state.rows import Fact, Person, Talk
from simyard.town.state.town_state import TownState

TURN_S = 12  # two real seconds at 1x: time to read a line
QUIET_AFTER_S = 25 * MINUTE  # or neighbours would talk all day
FACTS_IN_MIND = 5  # keeps a prompt short
MIN_TURNS, TURN_CHOICES = 4, 3  # four to six lines: a greeting, room for news, and a goodbye
# The chance of stopping to talk: strangers seldom do, and friendship and loneliness (0 to 100) each add up to 0.4.
CHAT_CHANCE, FRIENDSHIP_SCALE, LONELINESS_SCALE = 0.15, 250, 300
# A fact's importance over this is the chance of telling it: one's own news eagerly, and hearsay now and then.
OWN_NEWS_SCALE, HEARSAY_SCALE = 12, 50
FRIENDSHIP_GAIN, COMPANY_PER_LINE = 2, 8  # of 100: friendship takes many talks, and one talk is company for hours
QUARREL = -4  # when one believes what the other denies, and neither gives way
MEET_STEP = "meet"  # the kind of errand step that a talk fulfils
_OPENERS = (
    "Hello, {name}. How is your day going?",
    "{name}! I hoped I would run into you.",
    "Good to see you, {name}.",
)
_REPLIES = ("Not bad. Just now I am {doing}.", "You find me {doing}.", "Busy enough: {doing}, as you see.")
_CLOSERS = ("I will let you get on, {name}.", "See you later, {name}.", "Take care, {name}.")
_REACTIONS = ("Really? I had not heard.", "Thank you for telling me.", "Well, that is news to me.")


def maybe_chat(world: TownState, person: Person, others: list[Person]) -> bool:
    if world.now - person.talked_at < QUIET_AFTER_S:
        return False
    for other in others:
        is_free = not (other.player or other.asleep or other.talk or other.errand or other.listening_for)
        is_ready = is_free and world.now - other.talked_at >= QUIET_AFTER_S
        if is_ready and world.grid.distance(person.tile, other.tile) < senses.EARSHOT:
            friendship = person.relationships.get(other.id, 0)
            loneliness = 100 - person.needs["social"]
            keenness = CHAT_CHANCE + friendship / FRIENDSHIP_SCALE + loneliness / LONELINESS_SCALE
            if world.chance(person.id, other.id, "chat") < keenness:
                begin(world, person, other)
                return True
    return False


def begin(world: TownState, person: Person, other: Person) -> None:
    turns = MIN_TURNS + int(TURN_CHOICES * world.chance(person.id, "turns"))
    talk = Talk(world.new_id("talk"), [person.id, other.id], turns=turns)
    for talker in (person, other):
        leave(world, talker)
        halt(talker)
        talker.talk = talk.id
        talker.asleep = False
        world.wake_after(talker, TICK_S)
    world.add(talk)


def leave(world: TownState, person: Person) -> None:
    if talk := world.talks.get(person.talk or ""):
        a, b = (world.people[key] for key in talk.people)
        if len(talk.lines) > 1:
            senses.befriend(a, b, FRIENDSHIP_GAIN)
            errand = world.errands.get(a.errand or "")
            if errand and errand.actions[errand.done]["kind"] == MEET_STEP:
                errand.progress = {"talked": errand.actions[errand.done]["person"] == b.id}
        for talker in (a, b):
            talker.talk = None
            talker.talked_at = world.now
            satisfy(world, talker, "social", COMPANY_PER_LINE * len(talk.lines))
            world.wake_after(talker, TICK_S)
        world.remove(talk)


def carry_on(world: TownState, person: Person) -> None:
    talk = world.talks[person.talk or ""]
    speaker, listener = turn_of(world, talk)
    world.wake_after(person, TURN_S)
    if speaker is not person or talk.thought:
        return
    if len(talk.lines) >= talk.turns or not world.grid.sees(speaker.tile, listener.tile, senses.EARSHOT):
        leave(world, person)
    elif thought := think(world, person, "talk", talk=talk.id):
        talk.thought = thought
    else:
        say_by_rules(world, talk, by_rules_at_once(world))


def turn_of(world: TownState, talk: Talk) -> tuple[Person, Person]:
    turn = len(talk.lines) % 2
    return world.people[talk.people[turn]], world.people[talk.people[1 - turn]]


def say(world: TownState, talk: Talk, line: Line, by: str, *, with_promise: bool = False) -> None:
    speaker, listener = turn_of(world, talk)
    if with_promise and (promise := promises.on_offer(world, speaker, listener)):
        line = line._replace(text=f"{line.text} {promises.in_words(world, promise)}".strip())
        promises.make(world, speaker, promise)
    talk.lines = [*talk.lines, f"{speaker.name}: {line.text}"]
    talk.thought = None
    for talker in (speaker, listener):
        world.wake_after(talker, TURN_S)
    meetings.tell(world, speaker, listener, line, by)
    if line.fact and {line.stance, stance_of(listener, line.fact.id)} == {"believes", "denies"}:
        senses.befriend(speaker, listener, QUARREL)


def pass_nothing_on(talk: Talk, speaker: Person) -> None:
    """Notes that the speaker will keep to small talk. The turn is still theirs."""
    talk.has_chosen = [*talk.has_chosen, speaker.id]
    talk.thought = None


def say_by_rules(world: TownState, talk: Talk, by: str) -> None:
    """Says the next line. It has no news and no promise where that choice is the model's alone, or has been made."""
    speaker = turn_of(world, talk)[0]
    if not _rules_choose(world, talk, speaker):
        if news_of(world, speaker) and speaker.id not in talk.has_chosen:
            leave_unmade(world, speaker, "telling", cause_in(by))
        say(world, talk, _small_talk(world, talk), by)
        return
    is_parting = len(talk.lines) == talk.turns - 1
    with_promise = is_parting and promises.is_inclined(world, *turn_of(world, talk))
    say(world, talk, _small_talk(world, talk), by, with_promise=with_promise)


def news_of(world: TownState, person: Person) -> list[Fact]:
    """What a person might bring up, newest first."""
    facts = (world.facts[key] for key in reversed(person.knows) if stance_of(person, key))
    return [fact for fact in facts if fact.is_news_at(world.now)][:FACTS_IN_MIND]


def _rules_choose(world: TownState, talk: Talk, speaker: Person) -> bool:
    return world.meta.rules_stand_in and speaker.id not in talk.has_chosen


def _is_worth_saying(talk: Talk, listener: Person, fact: Fact, stance: Stance) -> bool:
    return stance != stance_of(listener, fact.id) and fact.text not in "".join(talk.lines)


def _small_talk(world: TownState, talk: Talk) -> Line:
    speaker, listener = turn_of(world, talk)
    turn = len(talk.lines)
    heard = next(reversed(speaker.knows.values()), None)
    for fact in news_of(world, speaker) if turn and _rules_choose(world, talk, speaker) else ():
        eagerness = fact.importance / (OWN_NEWS_SCALE if speaker.knows[fact.id]["source"] is None else HEARSAY_SCALE)
        stance = stance_of(speaker, fact.id) or "believes"
        if _is_worth_saying(talk, listener, fact, stance) and world.chance(speaker.id, fact.id) < eagerness:
            return Line(f"Have you heard? {claims.in_words(fact, stance)}", fact, stance)
    has_just_heard = heard and heard["source"] == listener.id and world.now - heard["time"] <= TURN_S
    if has_just_heard:
        lines = _REACTIONS
    elif not turn:
        lines = _OPENERS
    else:
        lines = _CLOSERS if turn >= max(MIN_TURNS - 1, talk.turns - 2) else _REPLIES
    doing = speaker.doing or "passing the time"
    return Line(world.pick(lines, speaker.id).format(name=listener.name.split()[0], doing=doing[0].lower() + doing[1:]))
