"""Says a paired difference in words, for the terminal and the report alike."""

from dataclasses import dataclass

from simyard.twin.apps.layouts.results import Contrast, LayoutResults, PairedDifference


@dataclass(frozen=True)
class Measure:
    """One of a Contrast's figures, and how it is written."""

    key: str
    title: str
    more: str
    less: str
    level_format: str = "{:.2f}"
    unit: str = ""
    scale: float = 1.0

    def of(self, contrast: Contrast) -> PairedDifference | None:
        paired: PairedDifference | None = getattr(contrast, self.key)
        return paired

    def level(self, value: float) -> str:
        return self.level_format.format(value)

    def change(self, value: float) -> str:
        return f"{value * self.scale:+.{0 if self.scale > 1 else 2}f}{self.unit}"

    def interval(self, paired: PairedDifference) -> str:
        if not paired.interval_95:
            return "none from these pairs"
        low, high = map(self.change, paired.interval_95)
        return f"{low.removesuffix(self.unit)} to {high}"

    def verdict(self, paired: PairedDifference) -> str:
        """Says what happened on these trips, and whether that holds for others like them."""
        if not (paired.higher or paired.lower):
            return "the same in every pair"
        counts = ((self.more, paired.higher), (self.less, paired.lower))
        seen = " and ".join(f"{word} in {count}" for word, count in counts if count) + f" of {paired.pairs}"
        if paired.settled:
            return f"{seen}; {self.more if paired.settled > 0 else self.less} on average for trips like these"
        return f"{seen}; not settled for trips like these"


MEASURES = (
    Measure("success", "Success", "better", "worse", "{:.0%}", " points", 100),
    Measure("path_m", "Path length", "longer", "shorter", "{:.2f} m", " m"),
    Measure("shortest_path_m", "Shortest path", "longer", "shorter", "{:.2f} m", " m"),
    Measure("collisions", "Collisions", "more", "fewer"),
)


def summary_lines(results: LayoutResults) -> list[str]:
    """Words the differences and the problems, for a terminal."""
    lines = [f"Agent: {results.agent}"]
    for contrast in results.differences:
        lines.append(f"{contrast.layout} against {contrast.against}:")
        for measure in MEASURES:
            words = "no pairs"
            if paired := measure.of(contrast):
                interval = f"95% interval {measure.interval(paired)}"
                words = f"{measure.change(paired.difference)} ({interval}), {measure.verdict(paired)}"
            lines.append(f"  {measure.title}: {words}")
    lines.append("Verdicts are corrected for the number of figures.")
    return [*lines, *(problem.in_words for problem in results.problems)]
