"""Arranges the `agreement` table for the report: a part for each check, and a few sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from simyard.experiments.town.rows import AgreementRow
from simyard.wording import counted

CONDITIONS_TOLD = 2


@dataclass(frozen=True)
class Comparison:
    """The rows of one check, for one model and one wording."""

    title: str
    rows: list[AgreementRow]

    @property
    def conditions(self) -> list[str]:
        return [row["condition"] for row in self.having("answers")]

    @property
    def is_numeric(self) -> bool:
        return bool(self.having("mean"))

    def having(self, statistic: str, condition: str | None = None) -> list[AgreementRow]:
        return [row for row in self.rows if row["statistic"] == statistic and condition in (None, row["condition"])]

    def effects(self) -> Iterator[tuple[AgreementRow, AgreementRow, AgreementRow]]:
        """Yields each effect with its error and its sign."""
        return zip(*map(self.having, ("effect", "effect error", "same sign")), strict=True)


def comparisons_in(rows: Sequence[AgreementRow]) -> list[Comparison]:
    parts = defaultdict(list)
    for row in rows:
        parts[row["check"], row["measure"], row["model"], row["wording"]].append(row)
    has_models = len({row["model"] for row in rows}) > 1
    reworded = {row["check"] for row in rows if row["wording"] > 1}
    return [
        Comparison(measure + f", model {model}" * has_models + f", wording {wording}" * (check in reworded), own)
        for (check, measure, model, wording), own in parts.items()
    ]


def sentences_on(rows: Sequence[AgreementRow]) -> Iterator[str]:
    """Gives a paragraph for each check: the first conditions' answers, and the people's largest effect."""
    for comparison in comparisons_in(rows):
        sentences = [_on_the_answers(comparison, condition) for condition in comparison.conditions[:CONDITIONS_TOLD]]
        if worse := [row["condition"] for row in comparison.having("distance") if _is_worse_than_the_guess(row)]:
            where = f" in {', '.join(worse)}" if any(worse) else ""
            sentences.insert(0, f"The simulation is worse than an even guess{where}.")
        if effects := list(comparison.effects()):
            effect, _, same_sign = max(effects, key=lambda figures: abs(figures[0]["people"] or 0))
            sentences.append(_on_an_effect(effect, same_sign))
        yield f"Against real people, for {comparison.title}: {' '.join(sentences)}"


def _is_worse_than_the_guess(distance: AgreementRow) -> bool:
    return (distance["simulated"] or 0) > (distance["guess"] or 0)


def _on_the_answers(comparison: Comparison, condition: str) -> str:
    opening = f"In {condition}, the" if condition else "The"
    if not comparison.having("distance", condition):
        return f"{opening} simulation gave no answer."
    (answers,) = comparison.having("answers", condition)
    (distance,) = comparison.having("distance", condition)
    (ratio,) = comparison.having("variance ratio", condition)
    people = counted(int(answers["people"] or 0), "real answer")
    spread = "" if ratio["simulated"] is None else f", with {ratio['simulated']:.2f} times their variance"
    return (
        f"{opening} simulated answers are at a distance of {distance['simulated']:.2f} from {people}{spread}. "
        f"An even guess is at {distance['guess']:.2f}, and halves of the people are {distance['split_half']:.2f} apart."
    )


def _on_an_effect(effect: AgreementRow, same_sign: AgreementRow) -> str:
    outcome = f"the share of {effect['of']}" if effect["of"] else "the mean"
    if (effect["low"] or 0) <= 0 <= (effect["high"] or 0):
        verdict = "the people's own sign is not settled"
    else:
        verdict = "the sign is the same" if same_sign["simulated"] else "the sign is not the same"
    return (
        f"Going from {effect['against']} to {effect['condition']} moves {outcome} by "
        f"{effect['people']:+.2f} among the people ({effect['low']:+.2f} to {effect['high']:+.2f}), "
        f"and by {effect['simulated']:+.2f} in the simulation; {verdict}."
    )
