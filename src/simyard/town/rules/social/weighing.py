"""Acts on a model's belief, and puts the questions that have waited for a resident's allowance."""

from simyard.town.rules.social import beliefs, meetings, thinking
from simyard.town.state.rows import PendingQuestion, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer


def take_belief(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    """Sets the belief that the mind answered. With no answer, the rules make it."""
    hearing = pending.about["hearing"]
    before = beliefs.stance_of(person, hearing["fact"])
    if answer:
        speaker = world.people.get(hearing["speaker"] or "")
        beliefs.take_stance(world, person, world.facts[hearing["fact"]], answer["stance"], speaker, by)
    else:
        beliefs.weigh_by_rules(world, person, hearing, by, is_new=before is None)
    if before != "believes" and beliefs.stance_of(person, hearing["fact"]) == "believes":
        meetings.act_on(world, person, hearing)


def ask_what_waits(world: TownState, person: Person) -> None:
    """Puts the resident's oldest waiting question, once the allowance has room or the rules may answer it."""
    question = person.waiting[0]
    kind, about = question["kind"], question["about"]
    is_for_model = thinking.has_allowance(world, person)
    if not (is_for_model or world.meta.rules_stand_in):
        return
    person.waiting = person.waiting[1:]
    thought = thinking.think_first(world, person, kind, about, may_use_model=is_for_model)
    if kind == "invitation":
        person.listening_for = thought
