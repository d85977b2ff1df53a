"""Reads steps that were given one by one, as the builder, a tool or the command line gives them. Nothing is guessed."""

import shlex
from collections.abc import Mapping
from typing import cast

from simyard.config.settings import check
from simyard.errors import SimyardError, choose_from, did_you_mean
from simyard.town.rules.errands.kinds import kinds_in
from simyard.town.rules.errands.kinds.base import StepKind
from simyard.town.rules.errands.request_parser import Names, RequestParser, words_of
from simyard.town.rules.errands.times import exact_time
from simyard.town.state.errand_values import StepData
from simyard.town.state.scenario import Scenario, Step


def step_from_line(line: str) -> dict[str, object]:
    """Reads a step such as `deliver item=coffee person="Ada Oakley"`. Commas part guests."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split = True
    lexer.quotes = '"'  # an apostrophe belongs to its word
    lexer.commenters = ""
    try:
        kind, *pairs = lexer
    except ValueError:
        raise SimyardError(
            f'a step is written like: deliver item=coffee person="Ada Oakley"; not {line[:80]!r}'
        ) from None
    step: dict[str, object] = {"kind": kind}
    for pair in pairs:
        field, equals, value = pair.partition("=")
        if not equals:
            raise SimyardError(
                f"{kind[:80]}: write {pair[:80]!r} as FIELD=VALUE, and put double quotes round several words"
            )
        step[field] = value.split(",") if field == "guests" else value
    return step


def usage_of(kind: StepKind) -> str:
    """Shows how a kind of step is written, such as `follow person=... [minutes=...]`."""
    fields = (f"{slot.field}=..." if slot.question else f"[{slot.field}=...]" for slot in kind.slots)
    return " ".join([kind.name, *fields])


def built_step(given: Mapping[str, object], scenario: Scenario, parser: RequestParser, giver: str) -> StepData:
    """Checks one whole step, and puts ids in the place of names. `when` may stand for `at`, `tomorrow` or `minutes`."""
    kinds = kinds_in(scenario)
    name = str(given.get("kind", "")).casefold()[:80]
    if not (kind := kinds.get(name)):
        raise SimyardError(f"there is no step {name!r}; {did_you_mean(name, kinds)}")
    allowed = {key for slot in kind.slots for key in (slot.field, *slot.keys)}
    allowed |= {"tomorrow"} if "when" in allowed else set()
    lookups = {"person": parser.people, "place": parser.places, "item": parser.items, "thing": parser.things}
    fields: dict[str, object] = {"kind": name}
    for field, value in given.items():
        if field == "kind":
            continue
        if field not in allowed:
            raise SimyardError(f"{name} takes no `{field[:80]}`; write it as: {usage_of(kind)}")
        if field == "when":
            fields |= _time(str(value))
        elif field == "guests" and isinstance(value, list):
            fields[field] = list(dict.fromkeys(_id_of("person", str(guest), parser.people, giver) for guest in value))
        else:
            fields[field] = _id_of(field, str(value), lookups[field], giver) if field in lookups else value
    step = check(Step, fields, name).as_data()
    if gap := kind.gap_in(step):
        raise SimyardError(f"{name} needs `{gap.field}`; write it as: {usage_of(kind)}")
    return kind.as_meant(step, giver)


def _id_of(field: str, name: str, names: Names, giver: str) -> str:
    if field == "person" and name.strip().casefold() == "me":
        return giver
    if not (key := name if name in names.ids else names.get(words_of(name))):
        hint = did_you_mean(name[:80], names.ids) if name else choose_from(names.ids)
        raise SimyardError(f"{name[:80]!r} is not the name of one {field}; {hint}")
    return key


def _time(words: str) -> dict[str, object]:
    try:
        return cast(dict[str, object], exact_time(words_of(words)))
    except (KeyError, ValueError):
        forms = '"15:00", "3pm", "3pm tomorrow" or "in 20 minutes"'
        raise SimyardError(f"write `when` as {forms}, and not as {words[:80]!r}") from None
