"""A slip in a study's file, or a gap in its data, is refused or warned of, and never passes for a result."""

import csv
from pathlib import Path

import pytest
import yaml

from simyard.errors import SimyardError
from simyard.experiments import run_experiment
from simyard.experiments.town.findings import findings_of
from simyard.experiments.town.humans.section import sentences_on
from simyard.experiments.town.plan import read_plan
from simyard.models import ModelConfig
from simyard.town.state.expressions import evaluate

PANEL = "id,age,owner\na,30,TRUE\nb,-99,FALSE\nc,,TRUE\nd,70,FALSE\n"
EXPORT = """Status,Finished,ResponseId,Q_RecaptchaScore,PROLIFIC_PID,FL_6_DO,what_do_you_do
Response Type,Finished,Response ID,Score,PROLIFIC_PID,Order,What do you do?
Survey Preview,True,R_0,0.9,,FL_7,test
8,1,R_1,0.1,5f1,FL_7,spam
IP Address,False,R_2,0.9,5f2,FL_7,bake
0,1,R_3,0.9,5f3,FL_8,sing
"""
RUMOUR = {"claim": "rats", "announce": "There are rats in the cafe."}
CORRECTION = {"claim": "rats", "announce": "Inspectors found it spotless."}
SURVEY = {"id": "s", "claim": "rats", "question": "Are there rats in the cafe?", "choices": ["yes", "no"]}
MODEL = ModelConfig(backend="ollama", model="m")


def _file(table=PANEL, **content):
    Path("panel.csv").write_text(table)
    keys = {"people": "panel.csv", "arms": {"told": [RUMOUR]}, "surveys": [SURVEY]} | content
    (file := Path("study.yaml")).write_text(yaml.safe_dump(keys, sort_keys=False))
    return file


def _rows(result, table):
    with Path(result["tables"][table]).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("arms", "message"),
    [
        (
            {"a": [RUMOUR | {"at": "08:01"}], "b": [CORRECTION]},
            'rats is "Inspectors.*" or "There are.*stance: confirms',
        ),
        ({"a": [RUMOUR | {"at": "08:01", "stance": "confirms"}], "b": [CORRECTION]}, 'arms.b.0: .* whether "Insp'),
        ({"a": [RUMOUR, CORRECTION | {"claim": "rat", "stance": "denies"}]}, "did you mean rats"),
        ({"a": [CORRECTION | {"stance": "denies"}]}, "add `claim_text`"),
        ({"a": []}, "give a `tell` or an `announce` that `claim`"),
        ({"a": [{"tell": {"share": 50}, "text": "Hi."}]}, "write 0.5 or 50%"),
    ],
)
def test_a_refusal_names_the_one_slip_and_its_cure(arms, message):
    with pytest.raises(SimyardError, match=message) as refusal:
        read_plan(_file(hours=1, arms=arms))
    assert "\n" not in str(refusal.value)


def test_a_share_may_be_a_percentage_and_true_is_a_value():
    plan = read_plan(_file(arms={"a": [{"tell": {"share": "12.5%"}, "text": "Hi."}]}, hours=1, surveys=[]))
    assert plan.arms["a"].interventions[0].tell.share == 0.125
    assert read_plan(_file(by={"owns": "me.owner == true"})).subgroups["owns=true"] == {"a", "c"}
    assert evaluate("false", None, None) is False


def test_what_yes_means_is_stated_where_the_question_is_not_the_claims_own():
    other = SURVEY | {"id": "other", "question": "Is it clean?"}
    stated = other | {"id": "stated", "answers": {"believes": "no", "denies": "yes"}}
    file = _file(surveys=[SURVEY, other, stated])
    assert run_experiment(file, dry_run=True)["warnings"] == [
        'offline, "yes" to "Is it clean?" means believing "There are rats in the cafe."; give `answers` if not'
    ]
    assert not read_plan(file, MODEL).warnings


def test_those_with_a_missing_value_or_code_are_in_no_subgroup():
    plan = read_plan(_file(missing=[-99], by={"old": "me.age > 60", "blank": "me.age == ''"}))
    assert plan.subgroups == {
        "old=false": {"a"},
        "old=true": {"d"},
        "blank=false": {"a", "d"},
        "blank=true": {"b", "c"},
    }
    assert plan.warnings == ["by old: no group has the 2 residents with a missing value"]


def test_a_qualtrics_export_gives_only_real_people_and_none_of_its_records():
    file = _file(EXPORT)
    residents = read_plan(file).scenario.residents
    assert [(own.id, own.name, own.hidden["prolific_pid"]) for own in residents] == [
        ("p1", "P1", "5f2"),
        ("p2", "P2", "5f3"),
    ]
    result = run_experiment(file, dry_run=True)
    assert "these columns: what_do_you_do." in result["notes"][0]
    assert "left out 2 rows" in result["warnings"][0] and "kept 1 unfinished" in result["warnings"][1]


def test_a_factor_that_nothing_reads_is_named():
    assign = {name: [f"{name}1", f"{name}2"] for name in ("asked", "ruled", "picked", "idle")}
    survey = {"id": "s", "question": "{asked} {{idle}}", "rule": "me.ruled", "who": {"condition": "picked1"}}
    file = _file(assign=assign, surveys=[survey])
    assert [warning.split()[2] for warning in read_plan(file).warnings] == ["idle"]
    assert [warning.split()[2] for warning in read_plan(file, MODEL).warnings] == ["ruled", "idle"]


def test_a_rules_values_outside_the_scale_are_counted():
    result = run_experiment(_file(surveys=[{"id": "s", "question": "?", "scale": [1, 50], "rule": "me.age"}]))
    assert any("outside its scale for 2 of 4 answers" in warning for warning in result["warnings"])
    assert [row["off_scale"] for row in _rows(result, "answers")] == ["", "-99.0", "", "70.0"]


def test_beliefs_that_were_never_made_are_missing_and_nobodys():
    Path("agent.py").write_text("def junk(request, seed):\n    return 'I cannot say.'\n")
    arms = {"control": [], "told": [{"claim": "rats", "tell": {"share": 0.5}, "text": RUMOUR["announce"]}]}
    result = run_experiment(_file(arms=arms), model=ModelConfig(backend="python", model="agent.py:junk"))
    curves = {(row["arm"], row["measure"]): row["value"] for row in _rows(result, "curves")}
    assert (curves["told", "heard: rats"], curves["told", "believes: rats"]) == ("0.5", "")
    believing = {(row["difference"], row["by"]) for row in result["effects"] if row["measure"] == "believes: rats"}
    assert believing == {(None, "nobody")} and not result["stand_in"]
    assert result["arms"][1]["figures"][-1] == 'belief in "rats" is missing: no hearer decided'
    assert "nothing is known" in result["findings"][0] and "decided: nobody, since" in result["findings"][-1]


def test_the_opening_leads_with_a_games_last_move_even_if_only_hearing_is_settled():
    steps = [{"id": key, "ask": "?", "scale": [0, 9], "rule": "1"} for key in ("view", "vote")]
    groups = [{"id": "panel", "roles": [{"id": "member", "count": 2}], "steps": steps}]
    plan = read_plan(_file(surveys=[], groups=groups))
    row = {"arm": "a", "against": "b", "within": "", "group": "", "time": "day 1, 08:00", "wording": 1, "unit": "town"}
    row |= {"model": "offline rules", "control": 0, "treated": 1, "difference": 1, "low": None, "high": None}
    verdicts = {"heard: rats": "higher", "group panel.view": "not settled", "group panel.vote": "not settled"}
    effects = [row | {"measure": measure, "verdict": verdict} for measure, verdict in verdicts.items()]
    run = {"status": "finished", "model": "offline rules", "by": "rules", "fallbacks": 0, "decisions": 0}
    findings = findings_of(plan, {"runs": [run], "effects": effects, "agreement": [], "robustness": []})
    assert findings[0].startswith("In a, the mean of panel.vote was 1") and "had heard" in findings[1]


@pytest.mark.parametrize(("distance", "is_worse"), [(0.4, True), (0.2, False)])
def test_a_simulation_that_is_worse_than_an_even_guess_is_called_so(distance, is_worse):
    row = {"check": 1, "measure": "s", "model": "m", "wording": 1, "condition": "", "people": 9}
    row |= {"simulated": distance, "guess": 0.3, "split_half": 0.1}
    (text,) = sentences_on([row | {"statistic": name} for name in ("answers", "distance", "variance ratio")])
    assert ("The simulation is worse than an even guess." in text) == is_worse
