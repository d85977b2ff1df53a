"""Makes the tasks of a town suite that come after its written ones. A number always gives the same task."""

import functools
import random
import zlib
from pathlib import Path
from typing import Any

from simyard.config.yaml_reader import read_yaml
from simyard.wording import joined
from simyard.worlds.splits import is_training

ONE_IN = 5  # of the texts is kept for tests
OTHER_FACTS = 3
MAX_GUESTS = 2
_NAMES = {"person": "people", "place": "places", "item": "items", "thing": "things"}  # the templates' list for a field

Settings = dict[str, Any]


def generated_task(kind: str, number: int) -> Settings:
    """Gives a task's settings. Its text decides its split, so training never draws a test task's text."""
    rng = random.Random(f"{kind}/{number}")
    key, make = _MAKERS[kind]
    while True:
        test = make(rng)
        if is_training(number) == bool(zlib.crc32(test["text"].encode()) % ONE_IN):
            return {key: test}


def _errand(rng: random.Random) -> Settings:
    templates = _templates()
    resident = rng.choice(list(templates["people"]))
    kinds = rng.sample(list(templates["steps"]), rng.randint(1, 2))
    steps, clauses = zip(*(_step(kind, resident, rng) for kind in kinds), strict=True)
    text = clauses[0]
    if len(clauses) > 1:
        text = rng.choice(templates["orders"]).format(first=clauses[0], second=clauses[1])
    text = text[0].upper() + text[1:] + rng.choice(templates["endings"])
    return {"resident": resident, "text": text, "steps": list(steps)}


def _step(kind: str, resident: str, rng: random.Random) -> tuple[Settings, str]:
    """Makes a step, and a clause that asks for it."""
    wording = rng.choice(_templates()["steps"][kind])
    fields = [field for field in _NAMES if f"{{{field}}}" in wording]
    keys = {field: rng.choice([key for key in _templates()[_NAMES[field]] if key != resident]) for field in fields}
    return {"kind": kind, **keys}, wording.format(**{field: _named(field, key, rng) for field, key in keys.items()})


def _meeting(rng: random.Random) -> Settings:
    templates = _templates()
    resident, *guests = rng.sample(list(templates["people"]), 1 + rng.randint(1, MAX_GUESTS))
    place = rng.choice(list(templates["places"]))
    time = rng.choice(templates["times"])
    text = rng.choice(templates["meetings"]).format(
        guests=joined(_named("person", guest, rng) for guest in guests),
        place=_named("place", place, rng),
        when=f"at {time['at']}" if "at" in time else f"in {time['minutes']} minutes",
    )
    return {"resident": resident, "text": text, "steps": [{"kind": "invite", "place": place, "guests": guests, **time}]}


def _recall(rng: random.Random) -> Settings:
    (wording, question), *others = rng.sample(_templates()["facts"], 1 + OTHER_FACTS)
    return {
        "resident": rng.choice(list(_templates()["people"])),
        "text": _fact(wording, rng),
        "question": question,
        "others": [_fact(other, rng) for other, _ in others],
    }


def _news(rng: random.Random) -> Settings:
    wording, _ = rng.choice(_templates()["facts"])
    return {"resident": rng.choice(_templates()["newsbearers"]), "text": _fact(wording, rng)}


def _fact(wording: str, rng: random.Random) -> str:
    slots = {name: rng.choice(values) for name, values in _templates()["slots"].items()}
    return wording.format(place=_named("place", rng.choice(list(_templates()["places"])), rng), **slots)


def _named(field: str, key: str, rng: random.Random) -> str:
    return str(rng.choice(_templates()[_NAMES[field]][key]))


@functools.cache
def _templates() -> dict[str, Any]:
    return read_yaml(Path(__file__).with_name("task_templates.yaml"))


_MAKERS = {
    "errands": ("errand", _errand),
    "meetings": ("errand", _meeting),
    "recall": ("recall", _recall),
    "news": ("news", _news),
}
