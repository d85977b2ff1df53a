"""Residents on themselves: who they are, their work, their day and how they feel."""

from simyard.people.words import terms
from simyard.town.minds.dialogue.exchange import Exchange, RuleReply, Topic, continued, listed
from simyard.town.rules.body.habits import habit, workplace
from simyard.town.rules.social import meetings
from simyard.town.state import clock
from simyard.town.state.clock import DAY
from simyard.wording import counted

LOW, HIGH = 35, 65  # of a need, from 0 to 100
_PARTS_OF_THE_DAY = {
    r"\bmorning|breakfast": ("05:00", "12:00"),
    r"\blunch|\bnoon": ("11:30", "14:00"),
    r"\bafternoon": ("12:00", "18:00"),
    r"\bevening|tonight|after work|dinner": ("18:00", "24:00"),
}


def _introduce(exchange: Exchange) -> str:
    return (
        f"I am {exchange.resident.name}, {exchange.role_of(exchange.resident.id)} here in "
        f"{exchange.world.setting.scenario.name}."
    )


def _life(exchange: Exchange) -> str:
    return f"{_introduce(exchange)} {exchange.persona.bio}".strip()


def _work(exchange: Exchange) -> str:
    place = workplace(exchange.persona)
    where = f" You will mostly find me at {exchange.place_name(place)}." if place else ""
    return f"I am {exchange.role_of(exchange.resident.id)}.{where}"


def _home(exchange: Exchange) -> str:
    home = exchange.persona.home
    scenario = exchange.world.setting.scenario
    others = [person.name for person in scenario.residents if person.home == home and person.id != exchange.resident.id]
    if not home:
        return f"I live here in {scenario.name}."
    return f"I live at {exchange.place_name(home)}{f', with {listed(others)}' if others else ''}."


def doing(exchange: Exchange) -> str:
    resident = exchange.resident
    if errand := exchange.world.errands.get(resident.errand or ""):
        return f'I am on an errand: "{errand.text}"'
    return f"Just now I am {continued(resident.doing or habit(exchange.persona, exchange.world.now).doing)}."


def _day(exchange: Exchange) -> str:
    world = exchange.world
    resident = exchange.resident
    now = clock.time_of_day(exchange.world.now)
    first, last = next((span for part, span in _PARTS_OF_THE_DAY.items() if exchange.has(part)), (now, "24:00"))
    entries = [(entry.at, entry.activity, entry.place) for entry in exchange.persona.routine]
    if exchange.has(r"usual|typical|every day|routine|normal|tomorrow|all day") and first == now:
        first = ""
    elif resident.plan and resident.planned_on == world.now // DAY:
        entries = [(entry["at"], entry["activity"], entry["place"]) for entry in resident.plan]
    parts = [
        f"{continued(activity)} at {exchange.place_name(place)}{f' from {at}' if at else ''}"
        for at, activity, place in entries
        if not at or first <= at < last
    ]
    promised = " ".join(world.facts[meeting.fact].text for meeting in meetings.promised(world, resident))
    return (
        f"I will be {listed(parts[:3])}. {promised}".strip() if parts else f"Nothing more is planned. {doing(exchange)}"
    )


def _day_so_far(exchange: Exchange) -> str:
    world = exchange.world
    seen = [key for key, (_, when) in exchange.resident.last_seen.items() if when // DAY == world.now // DAY]
    company = f"Today I have seen {listed(world.people[key].name for key in seen)}. " if seen else ""
    return f"{company}{doing(exchange)}"


def _keeps(exchange: Exchange) -> str:
    return f"{_work(exchange)} {_home(exchange)}"


def _sleep(exchange: Exchange) -> str | None:
    timed = sorted((entry for entry in exchange.persona.routine if entry.at), key=lambda entry: entry.at or "")
    rising, bed = (next((entry.at for entry in timed if entry.asleep == asleep), None) for asleep in (False, True))
    return f"My day starts at {rising}, and I go to bed at {bed}." if rising and bed else None


def _feeling(exchange: Exchange) -> str:
    needs = exchange.resident.needs
    states = {"hungry": needs["hunger"] > HIGH, "tired": needs["energy"] < LOW, "lonely": needs["social"] < LOW}
    if asked := next((word for word in states if exchange.has(word)), None):
        return f"Yes, I am rather {asked}." if states[asked] else f"No, I am not {asked} just now."
    felt = [word for word, is_felt in states.items() if is_felt]
    return f"{f'A little {listed(felt)}, but well enough' if felt else 'I am well'}, thank you. {doing(exchange)}"


def _goal(exchange: Exchange) -> str:
    goal = exchange.persona.goal
    return f"What I want is this: {continued(goal)}" if goal else f"Nothing grand. {_work(exchange)}"


def _pockets(exchange: Exchange) -> str:
    resident = exchange.resident
    items = exchange.world.setting.items
    carried = [counted(resident.credits, "credit"), *(items[key].name for key in resident.inventory)]
    return f"I have {listed(carried)} on me."


def _help(exchange: Exchange) -> str:
    return (
        "Gladly. Ask me the way, or about goods, neighbours and news. "
        "Or give me an errand: I can fetch things, visit a place, meet someone or invite people."
    )


def _attribute(exchange: Exchange) -> str | None:
    asked = set(terms(exchange.words.replace("how old", "age")))
    found = (
        attribute for attribute in exchange.persona.attributes.items() if asked.issuperset(terms(attribute[0]) or ["?"])
    )
    return next((f"My {name.replace('_', ' ')} is {value}." for name, value in found), None)


def _from_bio(exchange: Exchange) -> RuleReply | None:
    """A sentence of the resident's own story that has the question's words."""
    wanted = exchange.other_words
    sentences = (sentence.strip(" .") for sentence in exchange.persona.bio.split(". "))
    fitting = next(
        (sentence for sentence in sentences if wanted and 2 * len(wanted & set(terms(sentence))) > len(wanted)), None
    )
    return RuleReply(f"{fitting}.", cue=exchange.text) if fitting else None


def _tastes(exchange: Exchange) -> RuleReply:
    about = exchange.persona.bio or _work(exchange)
    return RuleReply(f"I could not say, but I can tell you this much. {about}", cue=exchange.text)


def _the_speaker(exchange: Exchange) -> RuleReply | None:
    if not (speaker := exchange.speaker):
        return None
    return RuleReply(
        f"You are {speaker.name}, {exchange.role_of(speaker.id)} here.", cue="my name" * exchange.has("name")
    )


TOPICS: tuple[Topic, ...] = (
    (
        r"\bwho am i\b|\bmy name\b|\byou (?:know|remember|recogni[sz]e|like) me$|\bhave we met|think of me$",
        _the_speaker,
    ),
    (
        r"\byour ?self\b|\babout you$|\byour (?:story|life|background|past)|\bwhat are you like|\bwhat brought you|"
        r"\b(?:how|why) did you (?:end up|come|become|move|open|start|choose)",
        _life,
    ),
    (
        r"\bwho (?:are you|you are|is this|am i \w+ (?:to|with))|\byour name\b|\b(?:you called|call you)\b|"
        r"\bwhat are you$|^you are$",
        _introduce,
    ),
    (r"\bare you (?:an? )?(?:robot|ai|bot|real|human|npc|computer)\b", _introduce),
    (
        r"\bwhat (?:do you do|you do)(?: here| around here| in town| for \w+(?: living)?)?$|"
        r"\byour (?:job|work|occupation|profession|trade|role|line of work|business)\b|\bwhere do you work|"
        r"\b(?:do you work|you have a job|kind of work|make a living|how is (?:work|business))",
        _work,
    ),
    (
        r"\bwhere (?:do you|you) (?:live|stay|sleep)|\byour (?:home|house|address)\b|\b(?:do you live|lives? with you)",
        _home,
    ),
    (
        r"\b(?:have|did) you (?:been )?(?:done?|doing|up to|(?:talk|speak|spoke|see|me+t)\w*(?: to| with)?)(?: today|"
        r" so far)?$",
        _day_so_far,
    ),
    (r"^(?:is (?:this|that|it) your|do you (?:own|run))\b", _keeps),
    (r"\byou (?:usually )?(?:get up|wake|go to (?:bed|sleep))", _sleep),
    (
        r"\bhow (?:are|have) (?:you|things)\b|"
        r"\bhow (?:is|was|has) (?:it going|your (?:day|morning|\w+ going)|life|everything)|"
        r"\bhow (?:do )?you (?:feel|doing)|\bwhat is up$|^sup$|"
        r"\b(?:are|feeling) (?:you )?(?:feeling )?(?:ok|okay|well|all ?right|happy|hungry|tired|lonely|good)$|"
        r"^you (?:ok|okay|all ?right)|\bdid you sleep",
        _feeling,
    ),
    (
        r"\byour (?:plans?|schedule|routine|agenda|day)\b|\b(?:any|have|got) plans\b|"
        r"\bwhat (?:will|do) you (?:\w+ )?(?:do|be doing)\b(?! for fun| in your)|"
        r"\byou (?:\w+ ){1,3}(?:later|tonight|tomorrow|next|this (?:morning|afternoon|evening))$|"
        r"\bwhere (?:are you (?:going|headed|heading|off)|will you)|\btypical day|\bdoing today",
        _day,
    ),
    (
        r"\bwhat (?:are )?you (?:doing|up to|working on)|\bare you (?:busy|free)|\bwhy are you here|\bwhat brings you|"
        r"got a (?:minute|moment)",
        doing,
    ),
    (
        r"\byour (?:goals?|dreams?|ambitions?|hopes?|aims?)\b|\bwhat do you (?:want|hope|wish|need)\b|\bon your mind",
        _goal,
    ),
    (
        r"\b(?:money|credits) (?:do|have) you|\byou (?:carrying|have on you|(?:have|got) any money)|"
        r"\byour (?:pockets?|bag|inventory)",
        _pockets,
    ),
    (r"\b(?:help me|need (?:some |your )?help|a favou?r)$|\bwhat can you do|^help$|\bwhat can i ask", _help),
    (
        r"\b(?:can i help|need any help|anything i can do|do you need)",
        lambda exchange: f"That is kind of you. {_goal(exchange)}",
    ),
    (r"\byour?\b", _attribute),
    (r"\byour?\b", _from_bio),
    (
        r"^are you\b",
        lambda exchange: _introduce(exchange) if exchange.named("role") or exchange.named("person") else None,
    ),
    (
        r"\byour (?:favou?rite|hobb\w+|interests)|\bfor fun|\b(?:free|spare) time|\bhobb(?:y|ies)|"
        r"\bdo you (?:like|love|enjoy)|\bhow long have you|\bwhere are you from",
        _tastes,
    ),
)
