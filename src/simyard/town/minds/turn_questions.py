"""Words the questions of a conversation: a reply to a player, and a line between residents."""

from dataclasses import replace
from typing import Any

from simyard.people.conversation import Utterance
from simyard.town.minds import belief_questions
from simyard.town.minds.dialogue import RuleReply, reply_to
from simyard.town.minds.knowledge import goods, neighbours, news, notes_within_reach, oneself
from simyard.town.minds.knowledge.viewpoint import MAX_LISTED, Viewpoint
from simyard.town.minds.reply_types import one_of
from simyard.town.minds.turn import OTHER_GOODS, Turn, turn_of
from simyard.town.rules import players
from simyard.town.rules.activities import sales
from simyard.town.rules.errands.kinds.base import NONE
from simyard.town.rules.social import conversations, promises, talks
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.state.rows import Person, Talk
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, Topic

Parts = dict[str, Any]  # fields of a `MindQuestion`
OFFER = "Shall I get that for you?"
_ON_HEARING = {
    None: "I will think about that.",
    "believes": "Thank you for telling me. As I see it, this is so:",
    "doubts": "Thank you for telling me. I have my doubts about this:",
    "denies": "Thank you for telling me. As I see it, this is false:",
}


def _chat(world: TownState, person: Person, about: Topic) -> Parts:
    asker = world.people[about["player"]]
    view = Viewpoint(world, person, asker)
    said = Utterance(asker.name, " ".join(about["text"].split()))
    lines = conversations.transcript(world, conversations.between(world, person, asker))
    # The resident may have spoken since, as when they hand something over.
    earlier = lines[: max((number for number, line in enumerate(lines) if line == said), default=len(lines))]
    turn = turn_of(view, [*earlier, said])
    turn = _with_more_about_me(turn, *oneself.in_brief(view), neighbours.in_brief(view))
    turn = replace(turn, notes=[*turn.notes, *notes_within_reach(view)])
    if key := about.get("fact"):
        stance = stance_of(person, key)
        reply = RuleReply(f'{_ON_HEARING[stance]} "{world.facts[key].text}"' if stance else _ON_HEARING[None])
    else:
        reply = reply_to(world, person, asker, said.text, earlier)
        turn = _with_acts(view, turn, asker)
    sale = sales.sale_of(world, person, reply.item) if reply.item and asker.player else None
    if sale and not reply.otherwise:
        reply = reply._replace(text=f"{reply.text} {OFFER}", sale=sale)
    return {"turn": turn, "reply": reply, "cue": turn.cue, "about": f"{asker.id}: {said.text}"}


def _with_more_about_me(turn: Turn, *texts: str) -> Turn:
    return replace(turn, background={**turn.background, "about_me": " ".join((turn.background["about_me"], *texts))})


def _with_acts(view: Viewpoint, turn: Turn, asker: Person) -> Turn:
    """Lists what the resident could do about the last line. Each act has its words, which the rules can keep."""
    world = view.world
    resident = view.resident
    acts: dict[str, Answer] = {}
    if asker.player:
        acts["errand"] = {"is_request": True}
        if item := next((subject.key for subject in turn.reading.named if subject.kind == "item"), None):
            is_for_another = any(named.kind == "person" and named not in view.members for named in turn.reading.named)
            acts["purchase"] = acts["errand"] if is_for_another else _serving(view, turn, asker, item)
        else:
            turn = replace(turn, goods=_goods_on_offer(view, turn, asker))
            acts["purchase"] = turn.goods[OTHER_GOODS]
        if players.has_offer(world, resident, asker) and not turn.reading.is_question:
            acts |= {"yes": {"takes": True}, "no": {"takes": False}}
    own_words = " ".join(line.text for line in turn.lines if line.speaker == resident.name)
    labels = belief_questions.news_labels(world, resident)
    untold = {label: world.facts[key] for label, key in labels.items() if world.facts[key].text not in own_words}
    acts |= {label: {"say": news.told(view, fact), "fact": fact.id} for label, fact in untold.items()}
    return replace(turn, acts=acts, news={label: fact.text for label, fact in untold.items()})


def _goods_on_offer(view: Viewpoint, turn: Turn, player: Person) -> dict[str, Answer]:
    """What an order may mean: an item that was just spoken of, one from the resident's shop, or something else."""
    setting = view.world.setting
    shop = goods.own_shop(view)
    spoken_of = [subject.key for subject in turn.reading.in_focus if subject.kind == "item"]
    items = [*spoken_of, *(setting.shops[shop].stock if shop else ())][:MAX_LISTED]
    served = {setting.items[item].name: _serving(view, turn, player, item) for item in items}
    return served | {OTHER_GOODS: {"say": f"I am afraid I cannot sell you that. {goods.on_sale(view)}"}}


def _serving(view: Viewpoint, turn: Turn, player: Person, item: str) -> Answer:
    """What the resident does for a player who orders an item: closes the sale, offers it, or offers to fetch it."""
    world = view.world
    standing = sales.on_offer(world, view.resident, player)
    # A model may take "What do they cost?" for an order, so a question never costs the player anything.
    if standing and standing["item"] == item and not turn.reading.is_question:
        return {"takes": True}
    words = goods.where_to_get(view, item)
    if sale := sales.sale_of(world, view.resident, item):
        return {"say": f"{words} {OFFER}", "sale": sale}
    if view.resident.errand or not world.setting.nearest_shop(item, view.resident.tile):
        return {"say": words}
    return {
        "say": f"{words} Shall I fetch it for you?",
        "offer": f"Bring {world.setting.items[item].name} to {player.name}",
        "steps": [{"kind": "deliver", "item": item, "person": player.id}],
    }


def _talk(world: TownState, person: Person, about: Topic) -> Parts:
    if not (talk := world.talks.get(about["talk"])):
        return {"settled": {}}
    other = talks.turn_of(world, talk)[1]
    if talk.lines and person.id not in talk.has_chosen and (choice := _telling(world, talk, person, other)):
        return choice
    view = Viewpoint(world, person, other)
    turn = turn_of(view, conversations.transcript(world, talk))
    # A claim passes only by choice, so small talk is shown none.
    notes = [note for note in turn.notes if not note.claim]
    turn = _with_more_about_me(replace(turn, notes=notes), oneself.doing(view))
    return {"turn": turn, "cue": f"{other.name} {turn.last_words}", "about": other.id}


def _telling(world: TownState, talk: Talk, person: Person, other: Person) -> Parts | None:
    """Asks which news to pass on, and whether to make a promise, if the resident has either to offer."""
    said = " ".join(talk.lines)
    labels = belief_questions.news_labels(world, person)
    untold = [label for label, key in labels.items() if world.facts[key].text not in said]
    promise = promises.on_offer(world, person, other) if promises.are_friends(person, other) else None
    if not (untold or promise):
        return None
    fields: dict[str, object] = {"fact": one_of([NONE, *untold])}
    values = {"other": other.name, "lines": "\n".join(talk.lines), "promise": ""}
    values["news"] = belief_questions.news_in_words(world, person)
    if promise:
        values["promise"] = f' Set "promise" to say this, and be held to it: {promises.in_words(world, promise)}'
        fields["promise"] = (bool, False)
    read = belief_questions.with_claim_id(world, person)
    return {"prompt": "telling", "values": values, "fields": fields, "read": read, "about": other.id}


BUILDERS = {"chat": _chat, "talk": _talk}
