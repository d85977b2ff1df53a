"""Random assignment, subsets, vignettes, subgroups, and models and wordings as factors."""

import csv
import json
import os
import signal
from collections import Counter
from pathlib import Path

import pytest
import town_studies
import yaml
from support.command_line import first, simyard, simyard_json, started
from support.fake_model_server import Answer

from simyard.errors import SimyardError
from simyard.experiments import run_experiment
from simyard.experiments.town.earlier import set_aside_if_not_ours
from simyard.experiments.town.plan import read_plan
from simyard.models import ModelConfig
from simyard.town import Town
from simyard.town.experiments import assignment
from simyard.town.experiments.design import Factor, Selection
from simyard.worlds.trials import SCORING_VERSION

INPUTS = Path(__file__).parent / "inputs"
YES_NO = {"choices": ["yes", "no"]}
# Both say yes to the gain alone, but `fickle` says the opposite to the second wording.
AGENTS = """
def steady(request, seed):
    return "yes" if "stay dry" in request.messages[0].text else "no"

def fickle(request, seed):
    text = request.messages[0].text
    return "yes" if ("stay dry" in text) != ("Really?" in text) else "no"
"""
FRAME = {"frame": {"loss": "Most homes flood.", "gain": "Some homes stay dry."}}


def _file(residents=12, **content):
    rows = [f"p{n},{20 + n},{town_studies.PARTIES[n % 3]},secret-{n},p{(n + 1) % residents}" for n in range(residents)]
    Path("panel.csv").write_text("\n".join(["name,age,party,human_support,knows", *rows]))
    keys = {"people": "panel.csv", "hidden": ["human_support"]} | content
    (file := Path("study.yaml")).write_text(yaml.safe_dump(keys, sort_keys=False))
    return file


def _rows(result, table, **wanted):
    with Path(result["tables"][table]).open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def _served(server, name="m"):
    return ModelConfig(backend="ollama", model=name, base_url=server.url, retries=0)


def test_a_share_is_met_in_each_block_and_gives_everyone_the_same_chance():
    scenario = read_plan(_file(hours=1)).scenario
    who, picks = Selection(share=0.3, block="party"), Counter()
    with Town(None, scenario) as town:
        for number in range(300):
            picked = assignment.drawn(town, town.world.residents, who, f"draw {number}")
            parties = Counter(town.setting.personas[person.id].columns["party"] for person in picked)
            assert len(picked) in (3, 4) and len(parties) == 3 and set(parties.values()) <= {1, 2}
            picks.update(person.id for person in picked)
    assert len(picks) == 12 and all(65 < count < 115 for count in picks.values())


def test_conditions_follow_their_weights_in_each_block_and_change_with_the_seed():
    scenario = read_plan(_file(hours=1)).scenario
    factors = {"f": Factor.model_validate({"conditions": ["a", "b"], "weights": {"a": 3}, "block": "party"})}
    deals = [assignment.conditions_of(factors, scenario, seed)["f"] for seed in range(5)]
    for dealt in deals:
        parties = [own.columns["party"] for own in scenario.residents if dealt[own.id] == "b"]
        assert sorted(parties) == sorted(town_studies.PARTIES)
    assert len({tuple(sorted(dealt.items())) for dealt in deals}) > 1


def test_an_effect_planted_in_one_subgroup_is_found_there_and_nowhere_else():
    found = town_studies.planted(Path(), seeds=8)
    assert found == {"between arms": ["party=green"], "within towns": ["party=green"]}


def test_with_no_effect_findings_are_rare_where_a_naive_test_has_many():
    counts = town_studies.simulated(Path(), "towns", 20)
    assert counts["wrong"] <= 2 < counts["naive"] and counts["covering"] >= 0.94 * counts["intervals"]


@pytest.mark.slow
@pytest.mark.parametrize("design", town_studies.DESIGNS)
def test_with_no_effect_false_findings_stay_at_five_percent(design):
    assert town_studies.simulated(Path(), design, 200)["wrong"] <= 15  # 10 are allowed, and chance may add 5


def test_a_survey_study_asks_only_what_it_must_and_shows_no_label(server):
    server.answers = [Answer('{"answer": "yes"}')]
    news = {"tell": {"condition": "gain"}, "claim": "planted_lie", "text": "The dam is cracked."}
    survey = {"id": "outcome", "question": "At {age}: {frame}", "who": {"share": 0.5}, "claim": "planted_lie", **YES_NO}
    file = _file(assign=FRAME, arms={"treatment": [news]}, surveys=[survey])
    planned = run_experiment(file, model=_served(server), dry_run=True, price=(2, 10))
    result = run_experiment(file, model=_served(server))
    sent = [json.dumps(received.body) for received in server.received if received.path == "/api/chat"]
    assert not [
        label for label in ("secret-", "human_support", "planted_lie", "gain", "treatment") if label in "".join(sent)
    ]
    assert result["requests"] == 6 + 6 <= planned["most_requests"]["ollama:m"]
    residents = {row["resident"]: row for row in _rows(result, "residents")}
    assert residents["p0"]["human_support"] == "secret-0" and residents["p0"]["knows"] == "p1;p11"
    for row in _rows(result, "answers"):
        own = residents[row["resident"]]
        (prompt,) = (body for body in sent if f"At {own['age']}: {FRAME['frame'][own['frame']]}" in body)
        assert ("The dam is cracked." in prompt) == (own["frame"] == "gain")
    cost = planned["costs"]["ollama:m"]
    assert cost["money"] == pytest.approx((2 * cost["input_tokens"] + 10 * cost["output_tokens"]) / 1e6)


@pytest.mark.slow
def test_choices_are_shuffled_and_a_model_that_picks_the_first_is_named(server):
    def picks_first(body):
        answer = body.get("format", {}).get("properties", {}).get("answer", {})
        return Answer(json.dumps({"answer": answer.get("enum", [""])[0]}))

    server.answers = [picks_first]
    result = run_experiment(INPUTS / "survey_order.yaml", model=_served(server))
    rows = _rows(result, "answers")
    assert len(rows) == 16 and max(Counter(row["answer"] for row in rows).values()) <= 8
    prompts = "".join(json.dumps(received.body) for received in server.received)
    assert all(row["order"].startswith(row["answer"]) and row["order"].replace(" |", ",") in prompts for row in rows)
    assert any("the choice shown first 16 of 16 times" in warning for warning in result["warnings"])


def test_probabilities_are_kept_and_are_what_is_compared(server):
    def leans_to_yes(body):
        text = body["messages"][0]["content"]
        yes, no = "AB" if "A) yes" in text else "BA"
        chance = 0.8 if "stay dry" in text else 0.3
        return Answer(yes, logprobs=((yes, {yes: chance, no: 1 - chance}),))

    server.answers = [leans_to_yes]
    survey = {"id": "s", "question": "{frame}", "probabilities": True, **YES_NO}
    file = _file(assign=FRAME, surveys=[survey])
    planned = run_experiment(file, model=_served(server), dry_run=True)["costs"]["ollama:m"]
    result = run_experiment(file, model=_served(server))
    assert {row["chances"] for row in _rows(result, "answers")} == {
        '{"yes": 0.8, "no": 0.2}',
        '{"yes": 0.3, "no": 0.7}',
    }
    effect = result["effects"][0]
    assert (effect["arm"], effect["against"], effect["difference"], effect["by"]) == (
        "frame=gain",
        "frame=loss",
        0.5,
        "ollama:m",
    )
    written = sum(len(received.body["messages"][0]["content"]) for received in server.received) / 4
    assert written < planned["input_tokens"] < 2 * written


@pytest.mark.slow
def test_the_report_says_whether_an_effect_survives_models_and_wordings():
    Path("agents.py").write_text(AGENTS)
    models = {name: {"backend": "python", "model": f"agents.py:{name}"} for name in ("steady", "fickle")}
    surveys = [{"id": "firm", "question": "{frame}", **YES_NO}]
    surveys += [{"id": "frail", "question": "{frame}", "wordings": ["{frame} Really?"], **YES_NO}]
    result = run_experiment(_file(24, assign=FRAME, models=models, surveys=surveys))
    verdicts = {row["measure"]: (row["variants"], row["verdict"], row["fails_with"]) for row in result["robustness"]}
    assert verdicts["survey firm: yes"] == (2, "survives", "")
    assert verdicts["survey frail: yes"] == (4, "reverses", "fickle, wording 2")
    opening = Path(result["report"]).read_text().partition("<h2>")[0]
    assert "It survives all 2 variants" in opening and "it reverses with fickle, wording 2" in opening


def test_a_survey_that_nobody_answers_says_so_and_another_models_run_keeps_its_tables(server):
    server.answers = [Answer('{"answer": "water"}')]
    surveys = [
        {"id": "s", "question": "Tea?", **YES_NO},
        {"id": "t", "question": "?", "who": {"where": "me.age > 99"}, **YES_NO},
    ]
    file = _file(4, arms={"control": [], "wet": [{"weather": "rain"}]}, surveys=surveys)
    silent = run_experiment(file, model=_served(server, "silent"), output_dir="out")
    assert [(row["verdict"], row["difference"], row["by"]) for row in silent["effects"]] == [
        ("no answers", None, "nobody")
    ] * 4
    assert all(f"the survey {key}, so it has no effects" in " ".join(silent["warnings"]) for key in "st")
    before = Path(silent["tables"]["answers"]).read_bytes()
    server.answers = [Answer('{"answer": "yes"}')]
    second = run_experiment(file, model=_served(server, "willing"), output_dir="out")
    assert Path("out/tables.ollama-silent/answers.csv").read_bytes() == before
    assert "experiment.ollama-silent.json" in second["warnings"][-1]


@pytest.mark.slow
def test_the_terminal_opens_with_the_findings_and_any_two_arms_are_compared():
    rumour = {"at": "08:05", "tell": {"share": 0.5}, "claim": "rats", "text": "There are rats in the cafe."}
    denial = {"at": "08:05", "claim": "rats", "stance": "denies", "announce": "Inspectors found it spotless."}
    survey = {"id": "rats", "claim": "rats", "question": "Are there rats?", "choices": ["yes", "no", "unsure"]}
    arms = {"control": [], "told": [rumour], "corrected": [rumour, denial]}
    file = _file(hours=0.1, seeds=2, by=["party"], arms=arms, surveys=[survey])
    lines = simyard("town", "experiment", file, "--output-dir", "out").stdout.splitlines()
    assert lines[0].startswith('In told, 50% answered "yes" to rats at 08:06, against 0% in control (+50 points')
    assert any('for those told rats at 08:05, 100% answered "yes" to rats' in line for line in lines[:4])
    assert lines[lines.index("control (2 runs)") + 1] == "  rats: yes 0%, no 0%, unsure 100%"
    result = {"tables": {name: f"out/tables/{name}.csv" for name in ("effects", "assignments")}}
    rows = _rows(result, "effects", arm="corrected", against="told", measure="survey rats: yes")
    assert [row["group"] for row in rows] == ["", "party=blue", "party=green", "party=red"]
    assert float(rows[0]["difference"]) < 0 and rows[0]["unit"] == "town"
    told, corrected = (_rows(result, "assignments", arm=arm, condition="told") for arm in ("told", "corrected"))
    assert len(told) == 12 and [row | {"arm": "corrected"} for row in told] == corrected


@pytest.mark.slow
def test_one_worker_two_and_a_killed_and_resumed_run_give_one_hash_with_random_assignment():
    Path("agent.py").write_text("def act(request, seed):\n    return ('yes', 'no')[seed % 2]\n")
    models = {"rules": "offline", "coin": {"backend": "python", "model": "agent.py:act"}}
    rumour = {"tell": {"share": 0.5, "block": "party"}, "claim": "rats", "text": "There are rats in the cafe."}
    survey = {"id": "s", "claim": "rats", "question": "{frame}", "wordings": "{frame}?", "who": {"count": 8}, **YES_NO}
    arms = {"control": [], "told": [rumour]}
    file = _file(hours=0.5, seeds=3, by="party", assign=FRAME, models=models, arms=arms, surveys=[survey])
    hashes = [run_experiment(file, output_dir=f"by-{count}", workers=count)["results_hash"] for count in (1, 2)]
    with started("town", "experiment", file, "--output-dir", "out") as driver:
        first(lambda: len(list(Path("out").glob("records/*/*/result.json"))) >= 3)
        os.kill(driver.pid, signal.SIGKILL)
    resumed = simyard_json("town", "experiment", file, "--workers", 2, "--output-dir", "out")
    assert resumed["reused"] and resumed["ran"] and not resumed["errors"]
    assert hashes == [resumed["results_hash"]] * 2


def test_results_of_the_first_format_are_kept_and_this_ones_are_written_over():
    summary, tables = Path("experiment.json"), Path("tables")
    tables.mkdir()
    for version, is_kept in ((2, False), (1, True)):
        summary.write_text(json.dumps({"format_version": version, "scoring_version": SCORING_VERSION}))
        assert bool(set_aside_if_not_ours(summary, [tables], 2, {})) == is_kept == Path("tables.version-1").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"by": ["prty"]}, "did you mean party"),
        ({"residents": 30, "by": ["age"]}, "age has 30 values.*by an expression"),
        ({"assign": {"party": ["a", "b"]}}, "already have a value called party"),
        ({"assign": {"f": {"conditions": ["a", "b"], "block": "prty"}}}, "did you mean party"),
        ({"assign": {"f": ["a"]}}, "at least 2"),
        ({"arms": {"a": [{"tell": {"share": 50}, "text": "Hi."}]}}, "share"),
        ({"arms": {"a": [{"tell": {"count": 50}, "text": "Hi."}]}}, "only 12 to draw from"),
        ({"assign": FRAME, "arms": {"a": [{"tell": {"condition": "gian"}, "text": "Hi."}]}}, "did you mean gain"),
        ({"surveys": [{"id": "s", "question": "{human_support}?", "rule": "1"}]}, "which is under `hidden`"),
        ({"surveys": [{"id": "s", "question": "{aeg}?", "rule": "1"}]}, "did you mean age"),
        ({"compare": [["control", "tld"]]}, "there is no arm tld"),
        ({"hours": 0}, "give `hours` of town life"),
    ],
)
def test_a_bad_design_is_refused(content, message):
    with pytest.raises(SimyardError, match=message):
        read_plan(_file(**{"hours": 1} | content))
