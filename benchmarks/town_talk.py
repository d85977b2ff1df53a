"""Plays conversations with a town's residents, and scores the replies from a file of labels.

    python benchmarks/town_talk.py play benchmarks/town_conversations.yaml replies.json --mind embedded
    python benchmarks/town_talk.py score replies.json labels.json

Each conversation begins in a new Larkmead. `play` saves after each one, and goes on from there when run again.

The labels are one JSON object, with a key for each reply's `id`: {"3.7": {"verdict": "fits", "invents": false}}.
A verdict is `fits`, `unsure` (it owns that it has no answer, where it should have had one) or `wrong`. A reply
`invents` if it states as a fact something that is not in what the resident `knows`, and that nobody told them.
"""

import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from reporting import parser, peak_mb, rate, report

from simyard.atomic import in_place_when_whole
from simyard.people.reading import Subject
from simyard.town import MindConfig, Town
from simyard.town.minds.knowledge import notes_of
from simyard.town.minds.knowledge.viewpoint import Viewpoint
from simyard.town.play.speaking import chat, first_player

VERDICTS = ("fits", "unsure", "wrong")
TIMEOUT_S = 3600  # or on a busy machine the rules would answer for the model


def knowledge_of(town: Town, resident: str) -> list[str]:
    """All that a resident knows of the town just now, with their memories."""
    world = town.world
    setting = town.setting
    view = Viewpoint(world, world.people[resident], world.people[first_player(town)])
    subjects = [Subject("person", key) for key in world.people]
    subjects += [Subject("place", key) for key in setting.places] + [Subject("item", key) for key in setting.items]
    subjects += [Subject("thing", str(key)) for key, thing in enumerate(setting.scenario.things) if thing.description]
    notes = [note.text for subject in subjects for note in notes_of(view, [subject])]
    memories = [memory.text for memory in town.store.memories(resident) if memory.kind in ("seed", "saw")]
    return list(dict.fromkeys([*notes, *memories]))


def play_one(number: int, conversation: dict[str, Any], mind: str) -> dict[str, Any]:
    resident = conversation["resident"]
    with Town(mind=MindConfig(provider=mind, timeout_s=TIMEOUT_S)) as town:
        player = town.world.people[first_player(town)]
        lines = []
        for position, line in enumerate(conversation["lines"], 1):
            started = time.process_time()
            said = chat(town, resident, line["say"])
            spent = {"cpu_s": round(time.process_time() - started, 2)}
            errands = [f"{errand.status}: {errand.steps}" for errand in town.world.errands.values()]
            after = {"player_has": {"credits": player.credits, **player.inventory}, "errands": errands}
            lines.append({"id": f"{number}.{position}", **line, "reply": said["reply"], "by": said["by"]})
            lines[-1] |= after | spent
            print(f"{line['say']}\n  {said['name']}: {said['reply']}", file=sys.stderr, flush=True)
        return {"resident": resident, "mind": town.mind.label, "knows": knowledge_of(town, resident), "lines": lines}


def play(conversations: Path, output: Path, mind: str) -> dict[str, Any]:
    wanted = yaml.safe_load(conversations.read_text(encoding="utf-8"))
    played = json.loads(output.read_text(encoding="utf-8")) if output.exists() else []
    for number, conversation in enumerate(wanted[len(played) :], len(played) + 1):
        played.append(play_one(number, conversation, mind))
        with in_place_when_whole(output, overwrite=True) as partial:
            partial.write_text(json.dumps(played, indent=1, ensure_ascii=False), encoding="utf-8")
    lines = [line for conversation in played for line in conversation["lines"]]
    return {
        "mind": played[0]["mind"],
        "replies": len(lines),
        "by": Counter(line["by"] for line in lines),
        "median_cpu_s": statistics.median(line["cpu_s"] for line in lines),
        "peak_mb": peak_mb(),
    }


def score(replies: Path, labels_file: Path) -> dict[str, Any]:
    played = json.loads(replies.read_text(encoding="utf-8"))
    labels = json.loads(labels_file.read_text(encoding="utf-8"))
    lines = [line for conversation in played for line in conversation["lines"]]
    if unlabelled := [line["id"] for line in lines if labels.get(line["id"], {}).get("verdict") not in VERDICTS]:
        sys.exit(f"{labels_file} has no verdict for {', '.join(unlabelled)}")
    verdicts = Counter(labels[line["id"]]["verdict"] for line in lines)
    kinds = Counter(line.get("kind") for line in lines)
    fitting = Counter(line.get("kind") for line in lines if labels[line["id"]]["verdict"] == "fits")
    return {
        "mind": played[0]["mind"],
        **{verdict: rate(verdicts[verdict], len(lines)) for verdict in VERDICTS},
        "invents": rate(sum(bool(labels[line["id"]]["invents"]) for line in lines), len(lines)),
        "fits_by_kind": {kind: f"{fitting[kind]} of {count}" for kind, count in kinds.items()},
    }


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("step", choices=("play", "score"))
    arguments.add_argument("source", type=Path, help="the conversations to play, or the replies to score")
    arguments.add_argument("other", type=Path, help="where the replies go, or their labels")
    arguments.add_argument("--mind", choices=("offline", "embedded"), default="offline")
    given = arguments.parse_args()
    result = play(given.source, given.other, given.mind) if given.step == "play" else score(given.source, given.other)
    report(result, given.json)
