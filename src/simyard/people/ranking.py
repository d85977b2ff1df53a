"""Ranks one resident's memories by relevance, recency and importance."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from simyard.people.memory import Memory
from simyard.people.words import terms

HOUR_S = 3600
K1, B = 1.2, 0.5  # BM25's; memories are short, so their length counts for less than usual
# What is said next to a match often holds the rest of it: a question's answer, or the answer's subject.
NEIGHBOUR_SHARES = (0.4, 0.25)
SAME_OCCASION_S = 600
OCCASION_SHARE = 0.4
# Relevance is in standard deviations. The other two run from 0 to 1, so they decide between near equals.
RECENCY, IMPORTANCE = 0.4, 1.0
RECENCY_PER_HOUR = 0.99
SPEAKER = 2.0  # for a memory that opens with a name in the query, as in "Maya told me"
RERANKED, RERANKER_SHARE = 30, 0.35
Rerank = Callable[[str, Sequence[str]], list[float]]  # a score for each passage, for a query


class MemoryIndex:
    """Memories in the order in which they were made, indexed by word."""

    def __init__(self) -> None:
        self.memories: list[Memory] = []
        self._lengths: list[int] = []
        self._by_speaker: dict[str, list[int]] = defaultdict(list)
        self._postings: dict[str, list[tuple[int, int]]] = defaultdict(list)

    def extend(self, memories: Iterable[Memory]) -> None:
        for memory in memories:
            counts = Counter(terms(memory.text))
            for term, count in counts.items():
                self._postings[term].append((len(self.memories), count))
            for term in terms(memory.text.partition(" ")[0])[:1]:
                self._by_speaker[term].append(len(self.memories))
            self._lengths.append(counts.total())
            self.memories.append(memory)

    def best(
        self, query: str, now: int, count: int, similarities: np.ndarray | None = None, rerank: Rerank | None = None
    ) -> list[Memory]:
        """Returns the memories that best fit the query.

        `similarities` are the cosines between the query's embedding and each memory's.
        """
        if not self.memories:
            return []
        times = np.array([memory.time for memory in self.memories])
        matches = _standardised(self._bm25(query))
        if similarities is not None:
            matches = _standardised(matches + _standardised(similarities))
        scores = _standardised(_with_context(matches, times))
        for term in set(terms(query)) & self._by_speaker.keys():
            scores[self._by_speaker[term]] += SPEAKER
        if rerank:
            scores = self._reranked(query, scores, times, rerank)
        scores += RECENCY * RECENCY_PER_HOUR ** ((now - times) / HOUR_S)
        scores += IMPORTANCE * np.array([memory.importance for memory in self.memories]) / 10
        chosen: dict[str, Memory] = {}
        for index in np.argsort(-scores, kind="stable"):
            chosen.setdefault(self.memories[index].text, self.memories[index])  # a daily habit must not fill the list
            if len(chosen) == count:
                break
        return list(chosen.values())

    def _reranked(self, query: str, scores: np.ndarray, times: np.ndarray, rerank: Rerank) -> np.ndarray:
        """Adds a reranker's scores.

        Each of the likeliest is read with the memory before it, which may hold its question. Both get the score.
        """
        likeliest = np.argsort(-scores, kind="stable")[:RERANKED]
        texts = [memory.text for memory in self.memories]
        follows = np.diff(times, prepend=-np.inf) <= SAME_OCCASION_S
        passages = [f"{texts[index - 1]} {texts[index]}" if follows[index] else texts[index] for index in likeliest]
        read = np.array(rerank(query, passages))
        gains = np.zeros(len(scores))
        gains[likeliest] = RERANKER_SHARE * (read - read.min())
        return np.asarray(scores + np.maximum(gains, np.append((gains * follows)[1:], 0)))

    def _bm25(self, query: str) -> np.ndarray:
        lengths = np.array(self._lengths)
        scores = np.zeros(len(self.memories))
        damping = K1 * (1 - B + B * lengths / max(lengths.mean(), 1))
        for term in dict.fromkeys(terms(query)):
            if postings := self._postings.get(term):
                where, counts = np.array(postings).T
                rarity = math.log(1 + (len(lengths) - len(where) + 0.5) / (len(where) + 0.5))
                scores[where] += rarity * counts * (K1 + 1) / (counts + damping[where])
        return scores


def _with_context(scores: np.ndarray, times: np.ndarray) -> np.ndarray:
    occasions = np.concatenate([[0], np.cumsum(np.diff(times) > SAME_OCCASION_S)])
    peaks = np.full(occasions[-1] + 1, -np.inf)
    np.maximum.at(peaks, occasions, scores)
    total: np.ndarray = scores + OCCASION_SHARE * peaks[occasions]
    for apart, share in enumerate(NEIGHBOUR_SHARES, 1):
        together = share * (occasions[apart:] == occasions[:-apart])
        total[apart:] += together * scores[:-apart]
        total[:-apart] += together * scores[apart:] / 2
    return total


def _standardised(scores: np.ndarray) -> np.ndarray:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1))
