"""Scores the residents' own retrieval on LoCoMo (Maharana et al., CC BY-NC 4.0), beside BM25 with stems and stop words.

Each turn of a conversation becomes one memory of a resident, in a real town database. A question's score is the share
of its evidence turns in the top 10. Category 5, whose questions have no answer, is left out. The weights of
neighbours, speakers and the reranker were chosen on LoCoMo, so the score is also given with none of the three.
"""

import json
import re
import statistics
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np
from rank_bm25 import BM25Okapi
from reporting import parser, report

from simyard.people import ranking
from simyard.people.recall import Recall
from simyard.town import MindSettings, Town, load_config, load_scenario

TOP = 10
TURN_S = 12
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"


def turns_of(conversation: dict[str, Any]) -> list[tuple[str, int, str]]:
    turns = []
    for key in sorted((key for key in conversation if re.fullmatch(r"session_\d+", key)), key=lambda key: int(key[8:])):
        began = int(datetime.strptime(conversation[f"{key}_date_time"], "%I:%M %p on %d %B, %Y").timestamp())
        turns += [
            (turn["dia_id"], began + TURN_S * n, f"{turn['speaker']}: {turn['text']}")
            for n, turn in enumerate(conversation[key])
        ]
    return turns


class Recalls(NamedTuple):
    ours: float
    ours_without_neighbours: float
    bm25: float


def score(sample: dict[str, Any], mind: MindSettings) -> list[Recalls]:
    turns, scenario, scores = turns_of(sample["conversation"]), load_scenario(), []
    peer = BM25Okapi([ranking.terms(text) for _, _, text in turns])
    with Town(None, scenario, mind=mind) as town:
        world, turn_of, plain = town.world, {}, Recall(town.store, town.mind.recall.embedder, embeds_live=True)
        listener = world.people["visitor"]  # the one person who starts with no memories
        for key, world.now, text in turns:
            turn_of[world.remember(listener, "heard", text, 2)] = key
        town.store.save(world, world.take_delta())

        def recalled(recall: Recall, question: str) -> set[str]:
            return {turn_of[memory.id] for memory in recall.about(listener.id, question, world.now, TOP)}

        for qa in sample["qa"]:
            evidence, question = set(re.findall(r"D\d+:\d+", " ".join(qa["evidence"]))), qa["question"]
            if qa["category"] != 5 and evidence:
                ours = recalled(town.mind.recall, question)
                with mock.patch.multiple(ranking, NEIGHBOUR_SHARES=(), OCCASION_SHARE=0, SPEAKER=0):
                    alone = recalled(plain, question)
                best = np.argsort(-peer.get_scores(ranking.terms(question)), kind="stable")[:TOP]
                theirs = {turns[number][0] for number in best}
                scores.append(Recalls(*(len(evidence & found) / len(evidence) for found in (ours, alone, theirs))))
        if town.mind.recall.error:
            raise SystemExit(town.mind.recall.error)
    return scores


def mean_of(recalls: list[Recalls]) -> Recalls:
    return Recalls(*map(statistics.mean, zip(*recalls, strict=True)))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("files", nargs="+", type=Path, help="LoCoMo conversations: one in a file, or a list of them")
    arguments.add_argument("--lexical", action="store_true", help="as the offline mind retrieves, with no MiniLM")
    arguments.add_argument("--no-reranker", action="store_true", help="words and MiniLM only")
    options = arguments.parse_args()
    documents = [json.loads(file.read_bytes()) for file in options.files]
    samples = [sample for document in documents for sample in (document if isinstance(document, list) else [document])]
    settings = {"model": {"backend": "transformers"}, "reranker": None if options.no_reranker else RERANKER}
    mind = load_config(None, {"mind": {} if options.lexical else settings}).mind
    scored = [score(sample, mind) for sample in samples]
    means = list(map(mean_of, scored))
    overall = mean_of(means)
    result = {
        "retrieval": "lexical" if options.lexical else "lexical and MiniLM",
        "reranker": mind.reranker,
        "peer": "BM25 with stems and stop words",
        "questions": sum(map(len, scored)),
        "recall_at_10": round(overall.ours, 4),
        "bm25_recall_at_10": round(overall.bm25, 4),
        "ratio": round(overall.ours / overall.bm25, 3),
        "recall_by_conversation": [round(each.ours, 4) for each in means],
        "ratio_by_conversation": [round(each.ours / each.bm25, 3) for each in means],
        "recall_at_10_without_neighbours": round(overall.ours_without_neighbours, 4),
        "ratio_without_neighbours": round(overall.ours_without_neighbours / overall.bm25, 3),
    }
    report(result, options.json)


if __name__ == "__main__":
    main()
