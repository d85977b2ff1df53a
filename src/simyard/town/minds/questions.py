"""Words a pending question for a model: what the resident knows, what is asked, and the answers allowed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, cast

from pydantic import Field, StringConstraints

from simyard.models import Message
from simyard.people.conversation import relationship_in_words
from simyard.town.minds import belief_questions, turn_questions
from simyard.town.minds.belief_questions import news_in_words as news_in_words
from simyard.town.minds.dialogue import RuleReply
from simyard.town.minds.errand_reading import ErrandReading, opening
from simyard.town.minds.knowledge.viewpoint import continued
from simyard.town.minds.plugins import Plugins
from simyard.town.minds.reply_types import Speech, one_of, shape
from simyard.town.minds.turn import Turn
from simyard.town.rules.activities.options import favourite, options_of
from simyard.town.rules.body.habits import habit
from simyard.town.rules.social import meetings
from simyard.town.rules.social.senses import where
from simyard.town.state import clock
from simyard.town.state.rows import PendingQuestion, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, PlanEntry, Topic

MAX_PLACES_OFFERED = 16  # a short list keeps the prompt within a small model's context
CARRY_ON = "carry_on"
_PARTS = belief_questions.BUILDERS | turn_questions.BUILDERS  # each gives fields of its question
Values = Mapping[str, object]  # for a prompt's template


@dataclass(frozen=True)
class MindQuestion:
    """A question for a mind. It holds copies, so that it can be answered on another thread while the town goes on."""

    thought: str
    kind: str
    resident: str
    now: int
    may_use_model: bool
    persona: Values
    values: Values = field(default_factory=dict)
    cue: str = ""  # what to recall memories about
    fields: Mapping[str, object] = field(default_factory=dict)  # the type of each field of the model's reply
    read: Callable[[dict[str, Any]], Answer] = lambda reply: cast(Answer, reply)  # from a reply that has those fields
    settled: Answer | None = None  # when there is nothing to ask
    by_rules: Answer | None = None  # when no model answers
    reply: RuleReply | None = None  # the same for a chat, which may still search memory
    turn: Turn | None = None  # in a conversation, where the model speaks in plain words
    prompt: str = ""  # the template, if it is not named after the kind
    for_player: bool = False
    names: dict[str, str] = field(default_factory=dict)
    opening: tuple[Message, ...] = ()  # fixed messages that take the place of the persona and memories
    about: str = ""  # tells it from others of its kind at the same time, and is the same in every arm


def persona_of(world: TownState, person: Person) -> Values:
    """Returns the values that open each prompt: who, where and when the resident is."""
    persona = world.setting.personas[person.id]
    attributes = "; ".join(f"{name}: {value}" for name, value in (persona.attributes | person.state).items())
    return {
        "name": person.name,
        "role": persona.role.lower() or "a resident",
        "town": world.setting.scenario.name,
        "bio": persona.bio,
        "goal": f" Your goal: {persona.goal}" if persona.goal else "",
        "attributes": f" About you: {attributes}." if attributes else "",
        "time": clock.in_words(world.now),
        "place": where(world, person.tile),
        "weather": world.meta.weather,
        "doing": f" You are {continued(person.doing)}." if person.doing else "",
    }


def question_for(world: TownState, pending: PendingQuestion, plugins: Plugins) -> MindQuestion:
    """Gathers, from the town as it is now, all that a mind needs in order to answer."""
    person = world.people[pending.resident]
    about = pending.about
    persona = persona_of(world, person)
    blank = MindQuestion(
        pending.id, pending.kind, person.id, world.now, pending.may_use_model, persona, for_player=pending.for_player
    )
    if pending.kind == "reflection":
        return replace(blank, names={key: world.people[key].name for key in (*person.relationships, *person.last_seen)})
    if pending.kind == "choice":
        return _choice(blank, world, person, about, plugins)
    if pending.kind == "effects":
        return replace(blank, settled=plugins.perform(world, person, about["action"]))
    if pending.kind in _PARTS:
        return replace(blank, **_PARTS[pending.kind](world, person, about))
    builders = {"invitation": _invitation, "plan": _plan, "errand": _errand}
    return builders[pending.kind](blank, world, person, about)


def _the_other(world: TownState, person: Person, other: Person) -> dict[str, object]:
    """Returns what anyone in town knows of the other person, and never their memories."""
    persona = world.setting.personas.get(other.id)
    return {
        "other": other.name,
        "about_other": f"{other.name} is {continued(persona.role) if persona and persona.role else 'new to you'}.",
        "relationship": relationship_in_words(other.name, person.relationships.get(other.id, 0)),
    }


def _invitation(blank: MindQuestion, world: TownState, person: Person, about: Topic) -> MindQuestion:
    if not (meeting := world.meetings.get(about["meeting"])):
        return replace(blank, settled={})
    inviter = world.people[about["inviter"]]
    text = world.facts[meeting.fact].text
    usual = habit(world.setting.personas[person.id], meeting.at).doing.lower()
    promised = " ".join(world.facts[other.fact].text for other in meetings.promised(world, person))
    values = _the_other(world, person, inviter) | {"text": text, "habit": usual, "promises": promised or "nothing"}
    fields = {"accept": bool, "say": Speech}
    return replace(blank, values=values, cue=f"{inviter.name} {text}", fields=fields, about=f"{inviter.id}: {text}")


def _choice(blank: MindQuestion, world: TownState, person: Person, about: Topic, plugins: Plugins) -> MindQuestion:
    added, errors = plugins.options(world, person, about["place"])
    options = {option.id: option for option in (*options_of(world, person, about["place"]), *added)}

    def read(reply: dict[str, Any]) -> Answer:
        chosen = options.get(reply["choice"])
        answer = Answer(choice=reply["choice"]) | (Answer(errors=errors) if errors else {})
        return answer | {"pursuit": chosen.pursuit} if chosen and chosen in added else answer

    best = favourite(list(options.values()))
    by_rules = read({"choice": best.id if best else CARRY_ON})
    texts = {key: option.text for key, option in options.items()}
    listed = "\n".join(f"- {key}: {text}" for key, text in ({CARRY_ON: "carry on with your day"} | texts).items())
    values = {"credits": person.credits, "needs": person.needs, "news": news_in_words(world, person), "options": listed}
    asked = replace(blank, values=values, cue=" ".join(texts.values()), fields={"choice": one_of([CARRY_ON, *options])})
    return replace(asked, read=read, by_rules=by_rules, settled=None if options else by_rules)


def _plan(blank: MindQuestion, world: TownState, person: Person, about: Topic) -> MindQuestion:
    persona = world.setting.personas[person.id]
    hour = world.now % clock.DAY // clock.HOUR
    nearby = [place.id for place in world.setting.places_near(person.tile)[:MAX_PLACES_OFFERED]]
    usual = [activity.place for activity in persona.routine]
    places = {key: world.setting.places[key].name for key in (*usual, *nearby)}
    days = [(entry["at"], entry["activity"], entry["place"]) for entry in person.plan]
    days = days or [(entry.at or "some time", entry.activity, entry.place) for entry in persona.routine]
    values = {"reason": about["reason"], "needs": person.needs}
    values["day"] = "\n".join(f"- {at}: {activity} ({place})" for at, activity, place in days)
    values["places"] = "; ".join(f"{key} ({name})" for key, name in places.items())
    activity = Annotated[str, StringConstraints(strip_whitespace=True, min_length=3, max_length=60)]
    entry: Any = shape("Entry", {"hour": one_of(range(hour, 24)), "place": one_of(places), "activity": activity})

    def read(reply: dict[str, Any]) -> Answer:
        by_time = {f"{entry['hour']:02d}:00": entry for entry in reply["plan"]}
        plan = [PlanEntry(at=at, place=entry["place"], activity=entry["activity"]) for at, entry in by_time.items()]
        return {"plan": plan}

    fields = {"plan": Annotated[list[entry], Field(min_length=1, max_length=6)]}
    return replace(blank, values=values, cue=f"plan {about['reason']}", fields=fields, read=read)


def _errand(blank: MindQuestion, world: TownState, person: Person, about: Topic) -> MindQuestion:
    if not (errand := world.errands.get(about["errand"])):
        return replace(blank, settled={})
    reading = ErrandReading(world, errand)
    asked = replace(blank, values=reading.values, fields=reading.fields, read=reading.read, about=errand.text)
    return replace(asked, opening=opening())
