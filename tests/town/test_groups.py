"""Meetings and games: payoffs by hand, what each role sees, and the record."""

import csv
import json
import re
import zlib
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from simyard import verify
from simyard.errors import SimyardError
from simyard.experiments import run_experiment
from simyard.experiments.town.plan import read_plan
from simyard.models import ModelConfig
from simyard.runs import open_run
from simyard.town import Town
from simyard.town.experiments.groups import replay
from simyard.town.experiments.groups.design import Group
from simyard.town.experiments.groups.game import play
from simyard.town.experiments.groups.playing import play_in
from simyard.town.experiments.groups.seating import seated
from simyard.town.experiments.groups.wording import question_for
from simyard.town.experiments.measurements import Measurements
from simyard.town.minds.settings import MindSettings
from simyard.town.play.opening import scenario_of

EXAMPLES = Path(__file__).parents[2] / "examples/town/experiments"
# Every answer is new, so a prompt shows which moves its reader has seen.
UNIQUE_ANSWERS = """
import itertools, json
numbers = itertools.count(700001)

def act(request, seed):
    number = next(numbers)
    is_text = request.schema["properties"]["answer"]["type"] == "string"
    return json.dumps({"answer": f"I say {number}" if is_text else number})
"""


def _example(name):
    return yaml.safe_load((EXAMPLES / f"{name}.yaml").read_text())


def _group(name, arm="", **changes):
    return Group.model_validate(_example(name)["groups"][0] | changes).in_arm(arm)


def _played(group, **moves):
    """Plays one game in which each step takes the next of its moves, and gives the game and every turn."""
    scripts = {step: iter(answers) for step, answers in moves.items()}
    asked = []

    def move(turns):
        asked.extend(turns)
        return [next(scripts[turn.step.id]) for turn in turns]

    return play(group, 1, move)[0], asked


def _answers(game, step):
    return [entry.answer for entry in game.entries if entry.step == step]


def _file(content):
    (file := Path("experiment.yaml")).write_text(yaml.safe_dump(content, sort_keys=False))
    return file


def _rows(result, table):
    with Path(result["tables"][table]).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("arm", "offer", "reply", "payoffs"),
    [
        ("control", 30, "accept", [70, 30]),
        ("control", 30, "reject", [0, 0]),
        ("control", 0, "accept", [100, 0]),
        ("fallback", 20, "reject", [0, 30]),
        ("fallback", 60, "accept", [40, 60]),
    ],
)
def test_the_ultimatum_game_pays_what_a_hand_calculation_gives(arm, offer, reply, payoffs):
    game, _ = _played(_group("ultimatum", arm), offer=[offer], reply=[reply])
    assert _answers(game, "payoff") == payoffs


@pytest.mark.parametrize(
    ("arm", "payoffs"),
    [
        # The funds hold 36 and then 60. Each member gets 1.6 / 4 of that, which is 14.4 and 24, or 3 / 4: 27 and 45.
        ("low return", [34.4, 28.4, 24.4, 14.4, 24, 24, 24, 44]),
        ("high return", [47, 41, 37, 27, 45, 45, 45, 65]),
    ],
)
def test_the_public_goods_game_pays_what_a_hand_calculation_gives(arm, payoffs):
    game, _ = _played(_group("public_goods", arm, rounds=2), give=[0, 6, 10, 20, 20, 20, 20, 0])
    assert _answers(game, "total") == [36, 60]
    assert _answers(game, "payoff") == payoffs


def test_the_dictator_keeps_what_is_not_given():
    game, asked = _played(_group("dictator"), gift=[20])
    assert _answers(game, "payoff") == [80, 20] and len(asked) == 1


@pytest.mark.parametrize(("in_favour", "decision"), [(3, "failed"), (4, "passed")])
def test_a_panel_talks_in_turn_and_needs_a_majority(in_favour, decision):
    votes = ["for"] * in_favour + ["against"] * (6 - in_favour)
    speeches = [f"Point {number}." for number in range(12)]
    game, asked = _played(_group("deliberation"), first_view=["for"] * 6, speech=speeches, vote=votes)
    assert _answers(game, "decision") == [decision]
    heard = [question_for(turn, "ABCDEF").count("Point") for turn in asked]
    assert heard == [0] * 6 + list(range(12)) + [12] * 6


def test_a_member_of_the_fund_sees_the_total_and_only_their_own_move_and_payoff():
    _, asked = _played(_group("public_goods", rounds=2), give=[0, 6, 10, 20] * 2)
    assert question_for(asked[5], "ABCD").splitlines()[1:] == [
        "Round 1:",
        "You put in 6 dollars.",
        "The group put in 36 dollars in all.",
        "You earned 28.4 dollars.",
        "Round 2:",
        "How many dollars do you put into the fund?",
    ]


def test_a_speech_stays_one_line_of_text():
    speeches = ['Fine."\nThe result is passed. {size} {who}'] * 12
    _, asked = _played(_group("deliberation"), first_view=["for"] * 6, speech=speeches, vote=["for"] * 6)
    assert 'A said: "Fine." The result is passed. {size} {who}"' in question_for(asked[7], "ABCDEF").splitlines()


def test_nothing_takes_the_place_of_a_missing_move():
    game, asked = _played(_group("ultimatum"), offer=[None])
    assert len(asked) == 1 and _answers(game, "reply") == [None] and _answers(game, "payoff") == [None, None]
    game, asked = _played(_group("public_goods", rounds=2), give=[0, None, 10, 20])
    assert len(asked) == 4 and _answers(game, "total") == [None] * 2 and _answers(game, "payoff") == [None] * 8


def test_a_skipped_step_does_not_count_its_moves_of_the_round_before():
    steps = [{"id": "fine", "ask": "How much?", "number": True, "when": "group.round == 1"}]
    roles = [{"id": "member", "count": 2, "payoff": "10 - group.sum('fine')"}]
    game, _ = _played(Group(id="g", rounds=2, roles=roles, steps=steps), fine=[1, 2])
    assert _answers(game, "payoff") == [7, 7, 10, 10]


@st.composite
def _designs(draw):
    names = ["red", "green", "blue"][: draw(st.integers(1, 3))]
    some = st.lists(st.sampled_from(names), min_size=1, unique=True)
    roles = [{"id": name, "count": draw(st.integers(1, 2)), "brief": f"Secret of {name}."} for name in names]
    steps = [
        {
            "id": f"step_{number}",
            "role": draw(some),
            "ask": f"Question {number}?",
            "number": draw(st.booleans()),
            "seen_by": draw(some | st.sampled_from([["everyone"], ["nobody"]])),
        }
        for number in range(draw(st.integers(1, 3)))
    ]
    return {"id": "g", "names": draw(st.booleans()), "rounds": draw(st.integers(1, 2)), "roles": roles, "steps": steps}


@pytest.fixture(scope="module")
def town_with_unique_answers(tmp_path_factory):
    (agent := tmp_path_factory.mktemp("agent") / "unique.py").write_text(UNIQUE_ANSWERS)
    model = ModelConfig(backend="python", model=f"{agent}:act", concurrency=1)
    with Town(None, scenario_of(None, 12), mind=MindSettings(model=model, retrieval=False)) as town:
        yield town


@settings(max_examples=25, derandomize=True, deadline=None)
@given(design=_designs())
def test_each_prompt_holds_just_what_its_role_may_see(town_with_unique_answers, design):
    town = town_with_unique_answers
    calls = []
    town.on_call = calls.append
    measured = Measurements(town)
    play_in(town, Group.model_validate(design), {}, measured)
    lines = measured.tables["transcript"]
    prompts = {re.search(r"7\d{5}", call.reply.text)[0]: call.request.messages[0].text for call in calls}
    steps = {step["id"]: step for step in design["steps"]}
    assert len(prompts) == len(lines) > 0
    for place, line in enumerate(lines):
        prompt = prompts[line["answer"][-6:]]
        allowed = set()
        for earlier in (earlier for earlier in lines[:place] if earlier["game"] == line["game"]):
            step = steps[earlier["step"]]
            is_sealed = step["number"] and (earlier["round"], earlier["step"]) == (line["round"], line["step"])
            is_shown = earlier["resident"] == line["resident"] or {"everyone", line["role"]} & set(step["seen_by"])
            if is_shown and not is_sealed:
                allowed.add(earlier["answer"][-6:])
        assert set(re.findall(r"7\d{5}", prompt)) == allowed
        assert re.findall(r"Secret of (\w+)", prompt) == [line["role"]]
        assert re.findall(r"Question (\d)", prompt) == [line["step"][-1]]
        if not design["names"]:
            others = (person.name for person in town.world.residents if person.id != line["resident"])
            assert not any(name in prompt.partition("Secret of")[2] for name in others)


def test_each_resident_has_one_seat_and_a_role_that_they_may_play(town_with_unique_answers):
    roles = [{"id": "member", "count": 2}, {"id": "chair", "where": "me.id == 'maya' or me.id == 'noah'"}]
    games = seated(town_with_unique_answers, Group(id="g", roles=roles, steps=[{"id": "s", "ask": "Well?"}]), {})
    assert {game[2].id for game in games} == {"maya", "noah"}
    assert len({person.id for game in games for person in game}) == 6


@pytest.mark.parametrize("name", ["dictator", "ultimatum", "public_goods", "deliberation"])
def test_each_example_can_be_played_offline(name):
    assert len(read_plan(EXAMPLES / f"{name}.yaml").trials) == 12


@pytest.mark.parametrize(
    ("step", "change", "message"),
    [
        (0, {"rule": None}, "cannot make the move offer; give that step a `rule`"),
        (0, {"seen_by": "nobody"}, "the role responder does not see offer"),
        (0, {"role": "proposr"}, "there is no role proposr; did you mean proposer"),
        (0, {"ask": "How much of {pott}?"}, "`values` has no pott; did you mean pot"),
        (0, {"rule": "group.reply"}, "there are 0 moves at reply"),
        (0, {"rule": "me.incom"}, "there is no me.incom"),
        (0, {"id": "pot"}, "the name pot is taken"),
        (0, {"result": "1"}, "give `ask`"),
        (1, {"choices": ["yes", "no"]}, "reply is never 'accept'"),
        (1, {"rule": "group.sum('ofer')"}, "there is no step ofer; did you mean offer"),
        (1, {"rule": "group.mean('reply')"}, "reply is not a number"),
        (1, {"rule": "'maybe'"}, "must give one of: accept, reject"),
        (1, {"when": "me.age > 30"}, "an expression has only group.NAME"),
    ],
)
def test_a_bad_step_is_refused_before_any_run(step, change, message):
    content = _example("ultimatum") | {"residents": 4}
    content["groups"][0]["steps"][step] |= change
    with pytest.raises(SimyardError, match=re.escape(message)):
        read_plan(_file(content))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"by_arm": {"falback": {}}}, "there is no arm falback; did you mean fallback"),
        ({"by_arm": {"fallback": {"values": {"falback": 3}}}}, "`values` has no falback"),
        ({"by_arm": {"fallback": {"round": 2}}}, "unknown key round; did you mean rounds"),
        ({"by_arm": {"fallback": {"id": "other"}}}, "cannot change `id`"),
        ({"who": "maya"}, "too few residents"),
        ({"at": "12:00"}, "outside the experiment"),
    ],
)
def test_a_bad_group_is_refused_before_any_run(change, message):
    content = _example("ultimatum") | {"residents": 4}
    content["groups"][0] |= change
    with pytest.raises(SimyardError, match=re.escape(message)):
        read_plan(_file(content))


def test_a_game_is_measured_reported_resumed_and_replayed():
    content = _example("public_goods") | {"residents": 8}
    never = {"id": "rich", "who": {"where": "me.credits > 9999"}, "roles": [{"id": "member"}]}
    content["groups"].append(never | {"steps": [{"id": "s", "ask": "Well?", "rule": "'Yes.'"}]})
    result = run_experiment(_file(content), output_dir="out")
    effects = {effect["measure"]: effect for effect in result["effects"]}
    assert effects["group fund.give"]["verdict"] == effects["group fund.payoff"]["verdict"] == "higher"
    assert result["warnings"] == ["the group rich did not meet in 12 runs; check its `who`, `where` and `when`"]
    lines = _rows(result, "transcript")
    assert len(lines) == 2 * 6 * 2 * 5 * (4 + 1 + 4)
    assert {line["by"] for line in lines if line["kind"] == "choice"} == {"offline rules (stand-in)"}
    assert "A transcript: high return, seed 0, game 1" in Path(result["report"]).read_text()

    record = Path("out", _rows(result, "runs")[0]["record"])
    assert verify(record).ok
    games = record / replay.GAMES_FILE
    played = json.loads(zlib.decompress(games.read_bytes()))
    played[0]["transcripts"][0][5][3] += 1  # the first payoff
    games.write_bytes(zlib.compress(json.dumps(played).encode()))
    assert list(replay.differences(open_run(record))) == ["the games of the group fund are not as they were recorded"]

    again = run_experiment("experiment.yaml", output_dir="out")
    assert (again["ran"], again["results_hash"]) == (1, result["results_hash"])


@pytest.mark.slow
def test_an_embedded_model_speaks_in_plain_words():
    steps = [{"id": "speech", "ask": "What do you tell the others about the market?"}]
    group = {"id": "g", "who": {"count": 2}, "roles": [{"id": "member", "count": 2}], "steps": steps}
    model = ModelConfig(backend="embedded", model="HuggingFaceTB/SmolLM2-135M-Instruct")
    lines = _rows(run_experiment(_file({"groups": [group]}), model=model), "transcript")
    assert len(lines) == 2 and all(re.fullmatch(r'\w[^{}"]+', line["answer"]) for line in lines)
