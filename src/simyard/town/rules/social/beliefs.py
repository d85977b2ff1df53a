"""Decides what a hearer makes of a claim: to have heard one is not to believe it."""

from collections.abc import Iterator

from simyard.people.claims import Stance, Statement
from simyard.town.rules.social import thinking
from simyard.town.rules.social.thinking import BY_RULES
from simyard.town.state.rows import Fact, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import EventDetails, Hearing

# The chance that being contradicted changes a mind. Friendship (0 to 100) adds up to 0.5.
PERSUASION, FRIENDSHIP_SCALE, PERSUASION_OF_AN_ANNOUNCEMENT = 0.25, 200, 0.7
SHAKEN = 0.25  # the further chance that it leaves the hearer in doubt
CLAIMS_IN_MIND = 20  # the newest, which talk may be about


def stance_of(person: Person, key: str | None) -> Stance | None:
    """Returns the person's stance on a claim, or None if they have not heard it or the model has not yet decided."""
    return person.knows[key].get("stance", "believes") if key is not None and key in person.knows else None


def maker_of(person: Person, key: str) -> str | None:
    """Returns who made the person's belief: a model, the rules or the scenario. None if there is no belief."""
    return person.knows[key].get("by", BY_RULES) if stance_of(person, key) else None


def claims_known(world: TownState, person: Person) -> Iterator[Fact]:
    """Yields the claims that the person has most recently learned and has a stance on, newest first."""
    newest = zip(reversed(person.knows), range(CLAIMS_IN_MIND), strict=False)
    return (world.facts[key] for key, _ in newest if stance_of(person, key))


def hearing_of(said: Statement[Fact], words: str, speaker: Person | None, how: str) -> Hearing:
    return Hearing(fact=said.fact.id, stance=said.stance, words=words, speaker=speaker.id if speaker else None, how=how)


def weigh(world: TownState, hearer: Person, hearing: Hearing, *, is_new: bool) -> None:
    """Has the model, or else the rules, decide on a claim that is new to the hearer or that contradicts them."""
    if not is_new and stance_of(hearer, hearing["fact"]) == hearing["stance"]:
        return
    if not world.meta.news_by_model or hearer.player or _is_a_personal_invitation(world, hearing):
        weigh_by_rules(world, hearer, hearing, BY_RULES, is_new=is_new)
        return
    if is_new:
        hearer.knows = hearer.knows | {hearing["fact"]: hearer.knows[hearing["fact"]] | {"stance": None}}
    speaker = world.people.get(hearing["speaker"] or "")
    if speaker is None or speaker.player:  # the town's residents did not cause this request
        thinking.think_outside_allowance(world, hearer, "belief", hearing=hearing)
    elif not thinking.think_or_wait(world, hearer, "belief", hearing=hearing):
        weigh_by_rules(world, hearer, hearing, thinking.by_rules_at_once(world), is_new=is_new)


def weigh_by_rules(world: TownState, hearer: Person, hearing: Hearing, by: str, *, is_new: bool) -> None:
    fact = world.facts[hearing["fact"]]
    speaker = world.people.get(hearing["speaker"] or "")
    if is_new:
        take_stance(world, hearer, fact, _first_stance(world, hearer, fact, hearing["stance"]), speaker, by)
    elif stance := _second_thought(world, hearer, fact, hearing["stance"], speaker):
        take_stance(world, hearer, fact, stance, speaker, by)


def take_stance(
    world: TownState, person: Person, fact: Fact, stance: Stance, source: Person | None = None, by: str = BY_RULES
) -> None:
    """Sets a belief, and records who made it."""
    known = person.knows[fact.id].copy()
    is_changed = stance != stance_of(person, fact.id)
    if is_changed:
        known["stance"] = stance
    if by != known.get("by", BY_RULES):
        known["by"] = by
    if known != person.knows[fact.id]:
        person.knows = person.knows | {fact.id: known}
    if is_changed:
        text = f"{person.name} now {stance} this: {fact.text}"
        details = EventDetails(fact=fact.id, stance=stance, source=source.id if source else None)
        world.log("stance", person.id, text, **details | (EventDetails() if by == BY_RULES else EventDetails(by=by)))


def fresh_beliefs(world: TownState, person: Person) -> Iterator[Fact]:
    """Yields the news that the person believes, apart from meetings."""
    for fact in claims_known(world, person):
        if stance_of(person, fact.id) == "believes" and fact.is_news_at(world.now) and not fact.meeting:
            yield fact


def _is_a_personal_invitation(world: TownState, hearing: Hearing) -> bool:
    """True if a host speaks of their own private meeting. The guest then decides whether to come, and no more."""
    meeting = world.meetings.get(world.facts[hearing["fact"]].meeting or "")
    return meeting is not None and not meeting.is_open and meeting.host == hearing["speaker"]


def _first_stance(world: TownState, hearer: Person, fact: Fact, said: Stance) -> Stance:
    persona = world.setting.personas.get(hearer.id)
    trust = (fact.credibility if said == "believes" else 1) * (1 - (persona.scepticism if persona else 0))
    return said if trust == 1 or world.leaning(hearer.id, "trust", fact.text) < trust else "doubts"


def _second_thought(
    world: TownState, hearer: Person, fact: Fact, said: Stance, speaker: Person | None
) -> Stance | None:
    """Returns the stance to which a contradicted hearer changes, if any. Nobody is talked out of what they saw."""
    if hearer.knows[fact.id]["how"] == "saw":
        return None
    chance = PERSUASION_OF_AN_ANNOUNCEMENT
    if speaker:
        chance = PERSUASION + hearer.relationships.get(speaker.id, 0) / FRIENDSHIP_SCALE
    draw = world.leaning(hearer.id, "persuasion", fact.text, said, speaker and speaker.id)
    if draw < chance:
        return said
    return "doubts" if said != "doubts" and draw < chance + SHAKEN else None
