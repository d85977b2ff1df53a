"""Every prompt, as a template that `mind.prompts` can replace. docs/town/minds.md lists them."""

import re
from collections.abc import Mapping

from simyard.errors import did_you_mean

_FIELD = re.compile(r"\{(\w+)\}")
# In a conversation this opens the prompt, with no time or place, since a cached prompt serves only up to a change.
CHARACTER = "You are {name}, {role} in {town}. {bio}{goal}{attributes}"
_TURN = "{about_me} {about_other} {relationship}\n\n{earlier}({name} knows: {knowledge})\n{last}"
DEFAULTS = {
    "request": "{persona}\n{memories}\n\n{task}\nAnswer in JSON.",
    "persona": CHARACTER + "\nIt is {time}{place}, and the weather is {weather}.{doing}",
    "talk": _TURN,
    "chat": _TURN,
    "act": '{news}"{text}"',
    "order": "{lines}\nChoices: {goods}",
    "telling": (
        "You are talking with {other}.\n{lines}\nNews that you could pass on now:{news}\n"
        'Give its id as "fact", or else "none".{promise}'
    ),
    "belief": (
        'The claim: "{claim}"\n{view}You have just heard this. {heard}\n'
        'Given what you just heard, is the claim true or false? Give "claim_is" as true, false or doubtful.'
    ),
    "post": (
        "You open the town's public feed, which everyone can read. News that you could post:{news}\n"
        'Give the id of the news that you post as "fact", or "none" to post nothing.'
    ),
    "invitation": (
        "{other} invites you: {text}\nAt that time you are usually {habit}. You have promised: {promises}\n"
        '{about_other} {relationship}\nDecide as you would. Set "accept", and give your answer in words as "say".'
    ),
    "plan": (
        "{reason}\nYour day as it stands:\n{day}\nYour needs, from 0 to 100: {needs}\nPlaces: {places}\n"
        'Plan the rest of today as "plan": up to six entries, each with the "hour" it starts, a "place" id and a '
        'short "activity".'
    ),
    "choice": (
        "You have {credits} credits. Your needs, from 0 to 100: {needs}\nYou have heard:{news}\n"
        'What will you do next? Give one id as "choice":\n{options}'
    ),
    "errand": "{text}{names}{kinds}",
    "reflection": (
        'Draw one conclusion from these memories, about yourself or someone else, as "text". '
        'Give the numbers that it rests on as "sources".'
    ),
    "interview": 'Someone asks you: {question}\nReply as "say", from what you remember. If you do not know, say so.',
    "survey": 'You have heard:{news}\n\n{question}\nGive your "answer" as {form}.',
    "group": 'You have heard:{news}\n{question}\nGive your "answer" as {form}.',
    "people": (
        "Invent the residents of a small town that fits this description: {description}\nAlready there: {taken}\n"
        'Give {count} others as "people", each with a full "name", an "age", a "job", a "bio" in the first person, '
        'and a "goal". Answer in JSON.'
    ),
}
# Fields that a template may use, though the default does not.
_SPARE_FIELDS = {
    "errand": ("other", "other_id", "people", "places", "items", "things"),
    "talk": ("other", "lines", "text", "news", "promise"),
    "chat": ("other", "lines", "text", "news"),
}


def check_templates(templates: dict[str, str]) -> dict[str, str]:
    for kind, template in templates.items():
        if kind not in DEFAULTS:
            raise ValueError(f"there is no prompt {kind[:80]!r}; {did_you_mean(kind[:80], DEFAULTS)}")
        known = [*_FIELD.findall(DEFAULTS[kind]), *_SPARE_FIELDS.get(kind, ())]
        for name in (name for name in _FIELD.findall(template) if name not in known):
            raise ValueError(f"the {kind} prompt has no {{{name}}}; its fields are: {', '.join(known) or 'none'}")
    return templates


def filled(kind: str, templates: Mapping[str, str], values: Mapping[str, object]) -> str:
    """Fills in a prompt's template, in one pass, so that braces in a value stay text."""
    return _FIELD.sub(lambda field: str(values[field[1]]), templates.get(kind, DEFAULTS[kind]))
