"""No result rests on a guess at English: an experiment file states its meanings, or is refused with the cure."""

import csv
from pathlib import Path

import pytest
import yaml

from simyard.errors import SimyardError
from simyard.experiments import run_experiment
from simyard.experiments.town.plan import read_plan
from simyard.models import ModelConfig

INPUTS = Path(__file__).parent / "inputs"
RATS = {"tell": "noah", "claim": "rats", "text": "There are rats in the cafe."}
YES_NO = {"choices": ["yes", "no", "unsure"]}


def _file(**content):
    (file := Path("experiment.yaml")).write_text(yaml.safe_dump({"residents": 4} | content, sort_keys=False))
    return file


def _refusal(file):
    with pytest.raises(SimyardError) as refusal:
        run_experiment(file, output_dir="out")
    assert not Path("out").exists()
    return str(refusal.value).splitlines()


def _answers(question, **keys):
    file = _file(arms={"a": [RATS]}, surveys=[{"id": "s", "question": question, **keys}])
    return tuple(read_plan(file).arms["a"].surveys[0].answers.model_dump().values())


def test_a_correction_with_no_stance_is_refused_and_its_plain_negation_is_not():
    lines = _refusal(INPUTS / "correction.yaml")
    assert [line.split(": ")[1] for line in lines] == ["arms.inspectors.0", "arms.hoax.0", "arms.debunked.0"]
    assert all("`stance: denies`" in line for line in lines)


@pytest.mark.slow
def test_with_its_stance_every_correction_lowers_belief():
    cured = (
        (INPUTS / "correction.yaml")
        .read_text()
        .replace("claim: rats, announce", "claim: rats, stance: denies, announce")
    )
    Path("cured.yaml").write_text(cured.replace("seeds: 2", "seeds: 1"))
    effects = run_experiment("cured.yaml")["effects"]
    yes = [row for row in effects if (row["against"], row["measure"]) == ("rumour", "survey rats: yes")]
    assert len(yes) == 4 and all(row["difference"] < 0 for row in yes)


def test_questions_that_rules_cannot_answer_are_each_refused_unless_a_model_answers():
    text = (INPUTS / "offline_survey.yaml").read_text()
    surveys = [line for line in _refusal(INPUTS / "offline_survey.yaml") if "the survey" in line]
    assert len(surveys) == text.count("question:") and all("`claim`" in line and "`rule`" in line for line in surveys)
    assert len(read_plan(INPUTS / "offline_survey.yaml", ModelConfig(backend="ollama", model="m")).trials) == 2


def test_namesakes_are_refused_with_the_ids_that_tell_them_apart():
    (line,) = _refusal(INPUTS / "namesakes.yaml")
    assert "ana-silva" in line and "ana-silva-2" in line
    cured = (INPUTS / "namesakes.yaml").read_text().replace("tell: Ana Silva", "tell: ana-silva-2")
    Path("cured.yaml").write_text(cured.replace("namesakes.csv", str(INPUTS / "namesakes.csv")))
    with Path(run_experiment("cured.yaml")["tables"]["answers"]).open(encoding="utf-8") as table:
        assert [row["resident"] for row in csv.DictReader(table) if row["answer"] == "yes"] == ["ana-silva-2"]


@pytest.mark.parametrize(
    ("question", "keys", "answers"),  # for those who believe, deny, doubt and have not heard
    [
        ("Are there rats in the cafe?", YES_NO, ("yes", "no", "unsure", "unsure")),
        ("Is it true that there are no rats in the cafe?", YES_NO, ("no", "yes", "unsure", "unsure")),
        ("Is the cafe infested?", {"claim": "rats", "choices": ["No", "Yes"]}, ("Yes", "No", "No", "No")),
        ("How sure are you of it?", {"claim": "rats", "scale": [1, 5]}, ("5", "1", "3", "3")),
        (
            "1 is agree",
            {"claim": "rats", "scale": [1, 5], "answers": {"believes": 1, "denies": 5}},
            ("1", "5", "3", "3"),
        ),
    ],
)
def test_the_offline_mind_answers_by_its_stance(question, keys, answers):
    assert _answers(question, **keys) == answers


@pytest.mark.parametrize(
    ("question", "keys", "cure"),
    [
        ("Is the cafe free of rats?", YES_NO, "add `claim`"),
        ("There are rats: 1 is agree, and 5 disagree.", {"claim": "rats", "scale": [1, 5]}, "add `answers"),
        ("Is it clean?", {"claim": "rats", "choices": ["clean", "dirty"]}, "add `answers"),
        ("How many?", {"claim": "rats", "number": True}, "add `answers"),
        ("?", {"claim": "rats", "choices": ["a", "b"], "answers": {"believes": "a", "denies": "b"}}, "add `doubts`"),
        ("?", {"claim": "rats", "scale": [1, 5], "answers": {"believes": 9, "denies": 1}}, "answers.believes is 9"),
        ("?", {"claim": "rat", **YES_NO}, "did you mean rats"),
    ],
)
def test_a_survey_that_would_need_a_guess_is_refused(question, keys, cure):
    with pytest.raises(SimyardError, match=cure):
        _answers(question, **keys)


def test_a_denial_in_an_arm_with_no_rumour_is_of_the_other_arms_claim():
    denial = {"announce": "Inspectors found it spotless.", "claim": "rats", "stance": "denies"}
    arms = {"denial": [denial], "plain": [{"announce": "There are no rats in the cafe."}], "rumour": [RATS]}
    steps = [arm.interventions[0] for arm in read_plan(_file(hours=1, arms=arms)).arms.values()]
    assert {(step.claim, step.claim_text) for step in steps} == {("rats", RATS["text"])}
    assert [step.stance for step in steps] == ["denies", "denies", "confirms"]
    assert "add `claim_text`" in _refusal(_file(hours=1, arms={"denial": [denial]}))[0]


def test_a_correction_that_names_no_claim_does_not_pass_for_other_news():
    (line,) = _refusal(_file(hours=1, arms={"a": [RATS, {"at": "08:30", "announce": "It was spotless."}]}))
    assert "arms.a.1" in line and "`claim`" in line and "`stance`" in line
