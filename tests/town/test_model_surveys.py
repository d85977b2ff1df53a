"""A survey's answers are the model's own: whole prompts, a seed each, and no draw in their place."""

import csv
from pathlib import Path

import yaml
from support import mock_models
from support.command_line import simyard_json
from support.fake_model_server import Answer

INPUTS = Path(__file__).parent / "inputs"
TEA = {"id": "tea", "at": "08:05", "question": "Tea or coffee?", "choices": ["tea", "coffee"]}


def _answers(file, *model):
    result = simyard_json("town", "experiment", file, *model)
    with Path(result["tables"]["answers"]).open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table))


def _served(server):
    return "--provider", "ollama", "--model", "m", "--base-url", server.url


def _file(**content):
    small = {"residents": 4, "hours": 0.25, "seeds": 1, "arms": {"control": []}, "surveys": [TEA]}
    (file := Path("experiment.yaml")).write_text(yaml.safe_dump(small | content))
    return file


def test_residents_with_long_interviews_keep_their_personas(server):
    server.answers = [mock_models.cuts]
    rows = _answers(INPUTS / "long_interviews.yaml", *_served(server))
    assert {(row["answer"], row["by"]) for row in rows} == {("yes", "ollama:m")}
    assert len({row["resident"] for row in rows}) == 4


def test_an_answer_with_a_capital_or_in_quotes_is_the_models_answer(server):
    server.answers = [mock_models.capitals]
    rows = _answers(INPUTS / "survey_capitals.yaml", *_served(server))
    last_shown = [row["order"].rpartition(" | ")[2] or "5" for row in rows]
    assert [row["answer"] for row in rows] == last_shown and {row["by"] for row in rows} == {"ollama:m"}
    assert len(rows) == 16


def test_neither_a_draw_nor_a_rule_replaces_an_unusable_answer(server):
    server.answers = [Answer('{"answer": "water"}')]
    rows = _answers(_file(surveys=[TEA, TEA | {"id": "ruled", "rule": "'tea'"}]), *_served(server))
    assert [(row["answer"], row["by"]) for row in rows] == [("", "nobody (the model's answer was invalid)")] * 8


def test_each_answer_has_its_own_seed_and_arms_stay_paired():
    Path("agent.py").write_text("def act(request, seed):\n    return str(seed % 10**9)\n")
    survey = {"id": "n", "at": ["08:05", "08:10"], "question": "Think of a number.", "number": True}
    arms = {"control": [], "told": [{"at": "08:01", "announce": "The bridge is shut."}]}
    file = _file(seeds=2, arms=arms, surveys=[survey, survey | {"id": "again"}])
    rows = _answers(file, "--provider", "python", "--model", "agent.py:act")
    control, told = ([row["answer"] for row in rows if row["arm"] == arm] for arm in arms)
    assert len(set(control)) == 2 * 4 * 2 * 2 and told == control


def test_an_open_question_takes_plain_words(server):
    server.answers = [Answer("I walk to work.")]
    rows = _answers(_file(surveys=[{"id": "s", "at": "08:05", "question": "How do you travel?"}]), *_served(server))
    assert {row["answer"] for row in rows} == {"I walk to work."}
