"""Works out the meetings and games that each arm plays, and notes the faults of any that cannot be played."""

from collections import Counter

from simyard.errors import SimyardError, did_you_mean
from simyard.experiments.town.file import ExperimentFile
from simyard.experiments.town.rehearsal import Faults, Rehearsal
from simyard.town.experiments.groups.design import Group


def groups_by_arm(
    file: ExperimentFile, rehearsal: Rehearsal, faults: Faults, *, is_offline: bool
) -> dict[str, list[Group]]:
    played: dict[str, list[Group]] = {arm: [] for arm in file.arms}
    for group in file.groups:
        with faults.at(f"the group {group.id}"):
            _require_clear_names(group, file)
            for arm, own in played.items():
                own.append(rehearsal.group(group.in_arm(arm), is_offline=is_offline))
    return played


def _require_clear_names(group: Group, file: ExperimentFile) -> None:
    if Counter(other.id for other in file.groups)[group.id] > 1:
        raise SimyardError("two groups have this id")
    for arm in (arm for arm in group.by_arm if arm not in file.arms):
        raise SimyardError(f"by_arm: there is no arm {arm}; {did_you_mean(arm, file.arms)}")
    measures = group.forms()
    for survey in (survey for survey in file.surveys if survey.id in measures):
        raise SimyardError(f"a survey has the id {survey.id}, which is that of one of its measures")
