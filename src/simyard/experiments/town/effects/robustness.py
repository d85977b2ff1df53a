"""Says whether each effect survives a change of model or of wording."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from simyard.experiments.town.effects.table import HIGHER, SETTLED
from simyard.experiments.town.rows import EffectRow, RobustnessRow

SURVIVES, REVERSES, NOT_IN_ALL, IN_NONE = "survives", "reverses", "not shown in all", "settled in none"


def robustness_of(effects: list[EffectRow], offline: Collection[str]) -> Iterator[RobustnessRow]:
    """Gives a row for each effect that was measured with more than one model or wording.

    It survives if it is settled in one variant, and every variant's interval lies on that side of zero. A claim that
    needs all of its tests to pass needs no correction for their number. The `offline` minds read no wording, so theirs
    would agree whatever the words.
    """
    variants = defaultdict(list)
    for row in (row for row in effects if row["wording"] == 1 or row["model"] not in offline):
        variants[row["arm"], row["against"], row["within"], row["measure"], row["time"], row["group"]].append(row)
    for (arm, against, within, measure, time, group), rows in variants.items():
        if len(rows) < 2:
            continue
        verdicts = [row["verdict"] for row in rows if row["verdict"] in SETTLED]
        failing = [row for row in rows if verdicts and not _agrees(row, verdicts[0])]
        differences = [row["difference"] for row in rows if row["difference"] is not None]
        yield RobustnessRow(
            arm=arm,
            against=against,
            within=within,
            measure=measure,
            time=time,
            group=group,
            variants=len(rows),
            least=min(differences, default=None),
            most=max(differences, default=None),
            verdict=_verdict(verdicts, failing),
            fails_with="; ".join(_variant(row, rows) for row in failing),
        )


def _agrees(row: EffectRow, verdict: str) -> bool:
    if row["low"] is None or row["high"] is None:
        return False
    return row["verdict"] == verdict or (row["low"] > 0 if verdict == HIGHER else row["high"] < 0)


def _verdict(verdicts: list[str], failing: list[EffectRow]) -> str:
    if not verdicts:
        return IN_NONE
    if len(set(verdicts)) > 1:
        return REVERSES
    return NOT_IN_ALL if failing else SURVIVES


def _variant(row: EffectRow, rows: list[EffectRow]) -> str:
    """Names a variant by what tells it from the others."""
    parts = {"model": row["model"], "wording": f"wording {row['wording']}"}
    varied = {"model": {other["model"] for other in rows}, "wording": {str(other["wording"]) for other in rows}}
    return ", ".join(words for factor, words in parts.items() if len(varied[factor]) > 1)
