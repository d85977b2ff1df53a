"""Scores how errands in everyday words are read in Larkmead, by the embedded model and by the offline parser.

It also gives each labelled errand as the builder does, and runs the town to see that it is completed.

A request is read rightly if its steps are the label's, in order, less any that the next one implies. One labelled
`asks_back` must get a question, and one labelled `refused` a refusal.
A message or a question must keep at least half of the words of its label's gist.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from reporting import parser, rate, report
from ruamel.yaml import YAML

from simyard.models import ModelConfig
from simyard.people.words import terms
from simyard.town import MindSettings, Town
from simyard.town.play import asking
from simyard.town.state.rows import Errand

Label = dict[str, Any]
# The labels' names for the kinds of step, where they differ.
LABELLED_AS = {
    "look_around": "inspect",
    "meet_at": "meet",
    "invite": "gather",
    "picnic": "gather",
    "lanterns": "gather",
}
NOT_OF_THE_GIST = set(terms("player whether says"))


def as_label(step: dict[str, Any], giver: str) -> Label:
    """Writes one of the town's steps as the labels write it."""
    label = {name: step[name] for name in ("item", "place", "thing", "minutes", "at") if name in step}
    label["do"] = LABELLED_AS.get(step["kind"], step["kind"])
    person = step.get("person")
    if len(step.get("guests", ())) == 1:
        label["do"] = "meet"
        (person,) = step["guests"]
    if person:
        label["who" if label["do"] in ("follow", "meet") else "to"] = "player" if person == giver else person
    return label | ({"about": step["text"]} if "text" in step else {})


def as_built(label: Label) -> dict[str, Any]:
    """Writes a labelled step as the builder sends it."""
    step = {"kind": label["do"]} | {
        name: label[name] for name in ("item", "place", "thing", "minutes") if name in label
    }
    step |= {"when": label["at"]} if "at" in label else {}
    step |= {"text": label["about"]} if "about" in label else {}
    person = label.get("to") or label.get("who")
    if label["do"] == "gather":
        return step | {"kind": "invite", "guest_count": 4}
    if label["do"] == "meet" and "place" in label:
        step["kind"] = "meet_at"
    if label["do"] == "inspect" and "place" in label:
        return step | {"kind": "look_around"}
    return step | ({"person": "me" if person == "player" else person} if person else {})


def without_implied(steps: list[Label]) -> list[Label]:
    """Drops a purchase of what is then delivered, and a walk to where the next step is. The town does both anyway."""
    kept = []
    for step, following in zip(steps, [*steps[1:], {}], strict=False):
        implied = [{"do": "visit", "place": following.get("place")}]
        if following.get("do") == "deliver":
            implied.append({"do": "buy", "item": following["item"]})
        if step not in implied:
            kept.append(step)
    return kept


def is_same_step(read: Label, wanted: Label, home: str | None) -> bool:
    if wanted == {"do": "go_home"} and read == {"do": "visit", "place": home}:
        return True
    gist = set(terms(wanted.get("about", ""))) - NOT_OF_THE_GIST
    keeps_gist = 2 * len(gist & set(terms(read.get("about", "")))) >= len(gist)
    return keeps_gist and read | {"about": ""} == wanted | {"about": ""}


def verdict(town: Town, errand: Errand, case: Label) -> str:
    """Gives right or wrong; or else refused or asked, where the label calls for neither."""
    if errand.status == "not_understood":
        return "right" if "refused" in case else "refused"
    if errand.status == "asking":
        return "right" if "asks_back" in case else "asked"
    read = [as_label(dict(step), errand.giver) for step in errand.steps]
    read, wanted = without_implied(read), without_implied(case.get("steps", []))
    home = town.setting.personas[errand.resident].home
    is_right = len(read) == len(wanted) and all(is_same_step(*pair, home) for pair in zip(read, wanted, strict=True))
    return "right" if is_right else "wrong"


def read(case: Label, mind: MindSettings) -> dict[str, Any]:
    """Gives the request as a player does. The model answers nothing else, so that the run is short."""
    with Town(None, mind=mind) as town:
        errand = town.world.errands[town.command(type="assign", resident=case["resident"], text=case["say"])["errand"]]
        while errand.status == "approaching":
            town.tick()
        began = time.process_time()
        for thought in [thought for thought in town.world.thoughts.values() if thought.kind == "errand"]:
            town.apply({"decision": town.mind.answer(town.question(thought))})
        return {
            "say": case["say"],
            "verdict": verdict(town, errand, case),
            "status": errand.status,
            "reading": [*asking.reading(town, errand), *filter(None, [errand.blocker])],
            "by": errand.interpreted_by,
            "cpu_s": round(time.process_time() - began, 1),
        }


def score(cases: list[Label], mind: MindSettings) -> dict[str, Any]:
    rows = []
    for case in cases:
        rows.append(read(case, mind))
        print(f"{rows[-1]['verdict']:8}{case['say']} -> {' / '.join(rows[-1]['reading'])}", file=sys.stderr, flush=True)
    verdicts = Counter(row["verdict"] for row in rows)
    seconds = sorted(row["cpu_s"] for row in rows if row["by"] == mind.label)
    return {
        "mind": mind.label,
        **{name: verdicts[name] for name in ("right", "refused", "asked", "wrong")},
        "share_right": round(verdicts["right"] / len(rows), 3),
        "interval_95": rate(verdicts["right"], len(rows))["interval_95"],
        "misread_and_started": sum(row["verdict"] == "wrong" and row["status"] == "running" for row in rows),
        **({"read_by_model": len(seconds), "median_cpu_s": seconds[len(seconds) // 2]} if seconds else {}),
        "requests": rows,
    }


def is_completed(case: Label) -> bool:
    with Town() as town:
        return asking.ask(town, case["resident"], None, list(map(as_built, case["steps"])))["status"] == "completed"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("town_errands.yaml"))
    arguments.add_argument("--offline", action="store_true", help="leave out the embedded model")
    given = arguments.parse_args()
    cases = YAML(typ="safe").load(given.file)
    errands = [case for case in cases if "steps" in case]
    unfinished = [case["say"] for case in errands if not is_completed(case)]
    result = {
        "requests": len(cases),
        "builder": {"errands": len(errands), "completed": len(errands) - len(unfinished), "unfinished": unfinished},
        "offline": score(cases, MindSettings()),
    }
    if not given.offline:
        result["embedded"] = score(cases, MindSettings(model=ModelConfig(backend="embedded")))
    for part in ("offline", "embedded"):
        if part in result and not given.json:
            del result[part]["requests"]
    report(result, given.json)


if __name__ == "__main__":
    main()
