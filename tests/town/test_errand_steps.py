"""A kind of step is one class and one entry in a list. Nothing else in the town needs to know of it."""

import pytest
from support.town import assign, done, until

from simyard.causes import Cause
from simyard.errors import SimyardError
from simyard.town import Town, load_scenario
from simyard.town.interfaces.trials.errand_scoring import ErrandCause, failure_of
from simyard.town.minds.errand_reading import ErrandReading, opening
from simyard.town.rules.errands.kinds import ERRAND_KINDS, PROJECT_KINDS
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus
from simyard.town.scenario.files import scenario_from
from simyard.town.state.rows import Errand

SWEEP_S = 90


class SweepCause(Cause):
    NOT_SWEPT = "not_swept", "nothing was swept"


class Sweep(StepKind):
    name = "sweep"
    patterns = (r"sweep (?:up )?(?P<place>.+)",)
    title = "Sweep a place"
    label = "Sweep"
    slots = (Slot("place", question="Where should I sweep?"),)

    def act(self, work):
        place = work.action["place"]
        if not (work.go(place) and work.spend(SWEEP_S, "Sweeping")):
            return StepStatus.BUSY
        work.add_evidence("swept", f"{work.person.name} swept up.", place=place)
        return StepStatus.DONE

    def failure_of(self, attempt):
        return None if attempt.evidence else SweepCause.NOT_SWEPT


@pytest.fixture
def sweeping(monkeypatch):
    monkeypatch.setitem(ERRAND_KINDS, Sweep.name, Sweep())


@pytest.fixture
def town():
    with Town() as town:
        yield town


def _with_project(*stages):
    project = {"id": "tidy", "name": "tidy-up", "phrases": ["tidy town"], "stages": stages}
    return scenario_from(load_scenario().as_data() | {"projects": [project]}, "tidy.yaml")


def test_a_step_that_is_not_listed_is_not_understood(town):
    assert done(town, "Samir", "Sweep the park")["status"] == "not_understood"


def test_a_new_step_is_understood_and_completed_with_evidence(sweeping, town):
    errand = done(town, "Samir", "Please sweep up the park, then report back")
    assert errand["status"] == "completed"
    assert errand["steps"] == [{"kind": "sweep", "place": "park"}, {"kind": "report"}]
    swept, reported = errand["evidence"]
    assert (swept["kind"], swept["place"], swept["step"], reported["kind"]) == ("swept", "park", 0, "reported")
    (event,) = town.store.events(after=swept["event"] - 1, limit=1)
    assert town.world.grid.is_in(town.setting.places["park"], event["tile"])
    assert swept["time"] - errand["created"] > SWEEP_S


def test_a_model_is_told_of_a_new_step_and_its_use_of_it_is_checked(sweeping, town):
    reading = ErrandReading(town.world, Errand("errand-1", "samir", "visitor", "The green is covered in leaves"))
    assert "sweep: Sweep a place" in opening()[0].text
    assert reading.read({"steps": [{"kind": "sweep", "place": "green"}]})["steps"] == [
        {"kind": "sweep", "place": "park"}
    ]
    assert (
        reading.read({"steps": [{"kind": "sweep", "place": "leaves"}]})["why"] == 'I know of no place called "leaves".'
    )


def test_a_project_can_use_a_new_step_and_is_checked_for_its_fields(sweeping):
    with pytest.raises(SimyardError, match=r"stages\.0: sweep needs `place`"):
        _with_project({"kind": "sweep"})
    with Town(None, _with_project({"kind": "sweep", "place": "park"}, {"kind": "sweep", "place": "cafe"})) as town:
        assert [each["place"] for each in done(town, "Samir", "Tidy the town")["evidence"]] == ["park", "cafe"]


def test_a_new_step_is_scored_by_its_fields_and_its_own_rule(sweeping, town):
    key, wanted = assign(town, "Samir", "Sweep the park"), [{"kind": "sweep", "place": "park"}]
    assert failure_of(town.errand(key), wanted, started=0) is SweepCause.NOT_SWEPT
    errand = until(town, key)
    assert failure_of(errand, wanted, started=0) is None
    assert failure_of(errand, [{"kind": "sweep", "place": "cafe"}], started=0) is ErrandCause.WRONG_STEPS


@pytest.mark.parametrize(("name", "kind"), [*ERRAND_KINDS.items(), *PROJECT_KINDS.items()])
def test_each_step_has_a_file_of_its_own_and_wording_if_it_can_be_asked_for(name, kind):
    assert type(kind).__module__ == f"simyard.town.rules.errands.kinds.{name}"
    assert kind.label and bool(kind.title) == (name in ERRAND_KINDS)
