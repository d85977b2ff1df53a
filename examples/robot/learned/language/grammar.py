"""Expands the rules in grammar/*.yaml into text.

A rule has one choice on each line, and all lines are equally likely. Within a line:

    a|b          one of these, and (a|b|) does the same for a part of the line
    {name}       another rule, or words that the caller gives
    ~put         a verb, which {name:ing} and {name:ed} inflect
    [key words]  words that mention the phrase `key`, or with the key "!", words that cannot be obeyed
    <words>      words in round brackets; « and » stand for the signs < and > themselves
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from random import Random

from ruamel.yaml import YAML

Given = Mapping[str, str | Callable[[], str]]  # a function is called only if its words are needed

_CHOICE = re.compile(r"\(([^()]*)\)")
_REFERENCE = re.compile(r"\{([^{}:]+)(?::(\w+))?\}")
_VERB = re.compile(r"~(\w+)")
_IRREGULAR = re.findall(
    r"(\w+)/(\w+)",
    "put/put set/set shut/shut cut/cut let/let hit/hit take/taken get/got bring/brought lay/laid leave/left "
    "stand/stood sit/sat stick/stuck send/sent slide/slid find/found go/gone hold/held keep/kept make/made see/seen "
    "have/had give/given do/done draw/drawn swing/swung light/lit throw/thrown break/broken eat/eaten drink/drunk "
    "shake/shaken choose/chosen seek/sought buy/bought sell/sold hide/hidden freeze/frozen read/read hang/hung "
    "run/run fling/flung sling/slung tear/torn bend/bent deal/dealt",
)
_DOUBLED = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]|transfer")


@cache
def rules() -> dict[str, list[str]]:
    files = sorted(Path(__file__).with_suffix("").glob("*.yaml"))
    loaded = [YAML(typ="safe").load(file) for file in files]
    return {name: text.splitlines() for part in loaded for name, text in part.items()}


def expand(rule: str, given: Given, random: Random) -> str:
    def resolve(reference: re.Match[str]) -> str:
        name, ending = reference.groups()
        words = given[name] if name in given else expand(name, given, random)
        words = words() if callable(words) else words
        return _VERB.sub(lambda verb: _inflect(verb[1], ending), words) if ending else words

    line = f"({random.choice(rules()[rule])})"
    while "(" in line:
        line = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), line)
    return _REFERENCE.sub(resolve, line)


def _inflect(verb: str, ending: str) -> str:
    if ending == "plain":
        return verb
    if ending == "ed" and (participle := dict(_IRREGULAR).get(verb)):
        return participle
    if _DOUBLED.fullmatch(verb):
        return verb + verb[-1] + ending
    if ending == "ed" and re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    return (verb if verb == "see" else verb.removesuffix("e")) + ending
