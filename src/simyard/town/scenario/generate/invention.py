"""Has a model invent the people of a town from a paragraph."""

from typing import Annotated, Any

from pydantic import Field, StringConstraints

from simyard.errors import SimyardError
from simyard.models import Message, Model, Request
from simyard.town.minds.prompts import filled
from simyard.town.minds.reply_types import Speech, shape
from simyard.town.minds.settings import MindSettings
from simyard.town.scenario.people_file import Entry

AT_ONCE = 3  # as many as fit in one reply
MAX_INVENTED, MAX_DESCRIPTION_CHARS, NAMES_SHOWN = 500, 4000, 40
_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
_PERSON = {"name": _Words, "age": Annotated[int, Field(ge=0, le=110)], "job": _Words, "bio": Speech, "goal": Speech}


def invent_people(description: str, count: int, mind: MindSettings, seed: int) -> list[Entry]:
    """Has a model invent residents. Each has the attribute `invented_by`, which names the model."""
    if not mind.model:
        raise SimyardError("a paragraph needs a model to read it; name one with --model, or give --people FILE.csv")
    if not 0 < len(description.strip()) <= MAX_DESCRIPTION_CHARS or not 1 <= count <= MAX_INVENTED:
        raise SimyardError(
            f"a model invents 1 to {MAX_INVENTED} residents, from 1 to {MAX_DESCRIPTION_CHARS:,} characters"
        )
    model = Model(mind.model, seed=seed)
    people = list[Entry]()
    person: Any = shape("Person", _PERSON)
    while wanted := min(AT_ONCE, count - len(people)):
        taken = ", ".join(entry.name for entry in people[-NAMES_SHOWN:]) or "nobody"
        prompt = filled("people", mind.prompts, {"description": description.strip(), "count": wanted, "taken": taken})
        reply = shape("People", {"people": Annotated[list[person], Field(min_length=1, max_length=wanted)]})
        invented = model.ask_structured(Request((Message(prompt),), purpose="people"), reply).model_dump()["people"]
        people += [Entry(cells.pop("name"), cells | {"invented_by": mind.label}) for cells in invented]
    return people
