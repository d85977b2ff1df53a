"""Simulates `stop: settled`, looking after every pair: how often it is wrong, and how soon it is right."""

import numpy as np
from reporting import parser, report

from simyard.stats.betting import first_verdict

# Each has two agents' rates on each task.
CASES = {
    "equal": ([0.7] * 10, [0.7] * 10),
    "equal, each better at half of the tasks": ([0.95] * 5 + [0.05] * 5, [0.05] * 5 + [0.95] * 5),
    "equal, over 200 such tasks": ([1.0] * 100 + [0.0] * 100, [0.0] * 100 + [1.0] * 100),
    "equal, one far better at one task": ([1.0] + [0.5] * 9, [0.1] + [0.6] * 9),
    "90% against 70%": ([0.9] * 10, [0.7] * 10),
    "80% against 70%": ([0.8] * 10, [0.7] * 10),
}


def simulate(rates: np.ndarray, pairs: int, runs: int) -> dict[str, float]:
    rng, tasks = np.random.default_rng(0), rates.shape[1]
    truth = "better" if rates[0].mean() > rates[1].mean() + 1e-9 else "level"
    verdicts, counts = [], []
    for _ in range(runs):
        order = np.concatenate([rng.permutation(tasks) for _ in range(pairs // tasks)])
        first, second = (rng.random((2, len(order))) < rates[:, order]).astype(float)
        verdict, count = first_verdict(first - second, first - second, np.ones(len(order)))
        verdicts.append(verdict)
        counts.append(count)
    return {
        "false_verdicts": sum(verdict not in (truth, "open") for verdict in verdicts) / runs,
        "settled": (runs - verdicts.count("open")) / runs,
        "median_pairs": float(np.median(counts)),
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--runs", type=int, default=1000)
    arguments.add_argument("--pairs", type=int, default=1000, help="the most in one run")
    options = arguments.parse_args()
    report({name: simulate(np.array(own), options.pairs, options.runs) for name, own in CASES.items()}, options.json)


if __name__ == "__main__":
    main()
