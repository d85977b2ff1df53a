"""Moves a player's avatar, which walks up to a resident before it says anything."""

from simyard.people import claims
from simyard.people.set_phrases import plain_answer
from simyard.people.words import is_question
from simyard.town.rules.activities import sales
from simyard.town.rules.body import walking
from simyard.town.rules.errands import lifecycle, offers
from simyard.town.rules.errands.finding import approach
from simyard.town.rules.social import meetings, senses, talks
from simyard.town.rules.social.announcements import new_claim
from simyard.town.rules.social.beliefs import claims_known, take_stance
from simyard.town.rules.social.speech import Line
from simyard.town.rules.social.thinking import think_for_player
from simyard.town.state.clock import HOUR
from simyard.town.state.rows import Errand, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import PlayerRequest

FRIENDSHIP_GAIN = 1  # of 100: small, since a player can say any number of things


def act(world: TownState, player: Person) -> None:
    if not player.requests:
        return walking.step(world, player) if player.path else world.wake_after(player, HOUR)
    request = player.requests[0]
    resident = world.people[request["resident"]]
    errand = world.errands.get(request.get("errand", ""))
    is_withdrawn = request["kind"] == "assign" and not (errand and errand.status == "approaching")
    if is_withdrawn or (not _is_answering(world, resident) and approach(world, player, resident)):
        player.requests = player.requests[1:]
        walking.halt(player)
        if not is_withdrawn:
            _address(world, player, resident, request, errand)


def has_offer(world: TownState, resident: Person, player: Person) -> bool:
    """True if a sale or an errand waits for the player's yes."""
    return bool(sales.on_offer(world, resident, player) or offers.open_offer(world, resident, player))


def answer_offer(world: TownState, resident: Person, player: Person, is_taken: bool, by: str) -> None:
    """Makes the sale, or starts the errand, that the resident has offered; or else drops the offer."""
    sale = sales.on_offer(world, resident, player)
    errand = None if sale else offers.open_offer(world, resident, player)
    if is_taken and sale:
        sales.close(world, resident, player, sale, by)
    elif is_taken and errand:
        offers.take_on(world, errand, by)
    else:
        senses.speak(
            world, resident, player, "As you wish." if sale or errand else "That is no longer on offer.", by=by
        )
        if errand:
            lifecycle.end(world, errand, "cancelled", f"{player.name} turned it down.")


def _is_answering(world: TownState, resident: Person) -> bool:
    """True while the resident thinks of a reply. The next line waits for it, so that they stay in order."""
    pending = world.thoughts.get(resident.listening_for or "")
    return bool(pending and pending.for_player)


def _address(world: TownState, player: Person, resident: Person, request: PlayerRequest, errand: Errand | None) -> None:
    talks.leave(world, resident)
    resident.asleep = False
    senses.notice(world, resident, player)
    senses.befriend(player, resident, FRIENDSHIP_GAIN)
    meetings.tell(world, player, resident, _line(world, player, resident, request), by="player")
    if errand:
        offers.hear_request(world, errand)
    elif request.get("steps"):
        offers.offer(world, resident, player, request["text"], request["steps"], senses.BY_RULES)
        senses.speak(world, resident, player, "I could do that. Say the word and I will go.")
    else:
        _have_answered(world, player, resident, request)


def _have_answered(world: TownState, player: Person, resident: Person, request: PlayerRequest) -> None:
    """Acts on a plain yes or no to an offer, or an answer to the resident's question. The mind gets any other line."""
    text = request["text"]
    is_taken = plain_answer(text)
    if request["kind"] == "tell":
        think_for_player(world, resident, "chat", player=player.id, text=text, fact=request["fact"])
    elif is_taken is not None and has_offer(world, resident, player):
        answer_offer(world, resident, player, is_taken, senses.BY_RULES)
    elif not offers.takes_answer(world, resident, player, text):
        think_for_player(world, resident, "chat", player=player.id, text=text)


def _line(world: TownState, player: Person, resident: Person, request: PlayerRequest) -> Line:
    """Makes the line that a player says.

    A `tell` starts a claim, or takes a stance on an earlier one. Chat may repeat or deny one that either has heard.
    """
    text = request["text"]
    found = None
    if request["kind"] == "tell":
        key = request["fact"]
        fact = world.facts.get(key) or world.add(new_claim(world, key, text))
        found = claims.Statement(fact, request.get("stance", "believes"))
    elif request["kind"] == "chat" and not is_question(text):
        known = [*claims_known(world, resident), *claims_known(world, player)]
        found = claims.stated_in(text, known)
    if not found:
        return Line(text)
    senses.witness(world, player, found.fact, "origin")
    take_stance(world, player, *found)
    return Line(text, *found)
