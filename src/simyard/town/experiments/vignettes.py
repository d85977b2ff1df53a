"""Fills in the parts of a question that vary by person, which are written as {frame} or {age}."""

import re
from collections.abc import Mapping

from simyard.errors import SimyardError, did_you_mean
from simyard.town.experiments.assignment import Conditions
from simyard.town.experiments.design import Factor
from simyard.town.state.scenario import Persona

_PART = re.compile(r"\{\{|\}\}|\{(\w+)\}")


def parts_in(question: str) -> list[str]:
    """Lists the names that a question has in braces."""
    return [name for name in _PART.findall(question) if name]


def worded_for(persona: Persona, question: str, factors: Mapping[str, Factor], conditions: Conditions) -> str:
    """Gives the question as one resident sees it. Double braces stand for single ones."""
    parts: dict[str, object] = {"name": persona.name, "role": persona.role, **persona.attributes}
    parts |= {name: factor.conditions[conditions[name][persona.id]] for name, factor in factors.items()}

    def part(match: re.Match[str]) -> str:
        name = match[1]
        if name is None:
            return match[0][0]
        if name in parts:
            return str(parts[name])
        if name in persona.hidden:
            raise SimyardError(f"the question shows {{{name}}}, which is under `hidden`; take it out of one of them")
        advice = f"leave such residents out with `who`, or write {{{{{name}}}}} for the braces themselves"
        raise SimyardError(f"{persona.name} has no value for {{{name}}}; {advice}; {did_you_mean(name, parts)}")

    return _PART.sub(part, question).strip()
