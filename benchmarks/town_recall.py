"""Scores the residents' own retrieval on LoCoMo (Maharana et al., CC BY-NC 4.0), beside plain BM25.

Each turn of a conversation becomes one memory of a resident, in a real town database. A question's score is the share
of its evidence turns in the top 10. Category 5, whose questions have no answer, is left out.
"""

import json
import re
import statistics
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
from rank_bm25 import BM25Okapi
from reporting import parser, report

from simyard.town import MindConfig, Town, load_scenario

TOP = 10
TURN_S = 12


def turns_of(conversation: dict[str, Any]) -> list[tuple[str, int, str]]:
    turns = []
    for key in sorted((key for key in conversation if re.fullmatch(r"session_\d+", key)), key=lambda key: int(key[8:])):
        began = int(datetime.strptime(conversation[f"{key}_date_time"], "%I:%M %p on %d %B, %Y").timestamp())
        turns += [
            (turn["dia_id"], began + TURN_S * n, f"{turn['speaker']}: {turn['text']}")
            for n, turn in enumerate(conversation[key])
        ]
    return turns


def score(sample: dict[str, Any], mind: MindConfig) -> list[tuple[float, float]]:
    turns, scenario, scores = turns_of(sample["conversation"]), load_scenario(), []
    plain = BM25Okapi([re.findall(r"\w+", text.lower()) for _, _, text in turns])
    with Town(None, scenario, mind=mind) as town:
        world, turn_of = town.world, {}
        listener = world.people["visitor"]  # the one person who starts with no memories
        for key, world.now, text in turns:
            turn_of[world.remember(listener, "heard", text, 2)] = key
        town.store.save(world, world.take_happenings())
        for qa in sample["qa"]:
            evidence = set(re.findall(r"D\d+:\d+", " ".join(qa["evidence"])))
            if qa["category"] != 5 and evidence:
                ours = {
                    turn_of[memory.id] for memory in town.mind.recall.about(listener.id, qa["question"], world.now, TOP)
                }
                theirs = {
                    turns[n][0] for n in np.argsort(-plain.get_scores(re.findall(r"\w+", qa["question"].lower())))[:TOP]
                }
                scores.append((len(evidence & ours) / len(evidence), len(evidence & theirs) / len(evidence)))
        if town.mind.recall.error:
            raise SystemExit(town.mind.recall.error)
    return scores


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("files", nargs="+", type=Path, help="LoCoMo conversations: one in a file, or a list of them")
    arguments.add_argument("--lexical", action="store_true", help="as the offline mind retrieves, with no MiniLM")
    options = arguments.parse_args()
    documents = [json.loads(file.read_bytes()) for file in options.files]
    samples = [sample for document in documents for sample in (document if isinstance(document, list) else [document])]
    scored = [
        score(sample, MindConfig(provider="offline" if options.lexical else "transformers")) for sample in samples
    ]
    means = [[statistics.mean(column) for column in zip(*scores, strict=True)] for scores in scored]
    ours, theirs = (statistics.mean(column) for column in zip(*means, strict=True))
    result = {"retrieval": "lexical" if options.lexical else "lexical and MiniLM", "questions": sum(map(len, scored))}
    result |= {"recall_at_10": round(ours, 4), "bm25_recall_at_10": round(theirs, 4), "ratio": round(ours / theirs, 3)}
    report(result | {"ratio_by_conversation": [round(a / b, 3) for a, b in means]}, options.json)


if __name__ == "__main__":
    main()
