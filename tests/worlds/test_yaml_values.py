import csv
import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.command_line import simyard_json

from simyard import robot, twin
from simyard.config.yaml_reader import read_yaml
from simyard.config.yaml_writer import as_yaml
from simyard.errors import SimyardError
from simyard.evals.plan import read_plan as read_evaluation
from simyard.experiments.town.plan import read_plan as read_experiment
from simyard.town import load_scenario
from simyard.town.scenario.files import save_scenario

VOTE = Path(__file__).parents[1] / "town" / "state_no.yaml"
LOOKALIKES = (
    st.from_regex(r"[-+]?[0-9][0-9_]{0,4}(\.[0-9]{0,3})?([eE][-+]?[0-9]{1,2})?", fullmatch=True)
    | st.from_regex(r"[0-9]{1,2}(:[0-5][0-9]){1,2}|0[xob][01]{1,4}|20[0-9]{2}-[0-9]{2}-[0-9]{2}", fullmatch=True)
    | st.sampled_from(["yes", "No", "ON", "off", "y", "n", "=", ".inf", "_", "._"])
)
TEXTS = LOOKALIKES | st.text() | st.text("ab :#-/.\n\x85\u2028'") | st.sampled_from(["true", "null", "~", "<<"])
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXTS, inner, max_size=4),
    max_leaves=8,
)


def written(text, encoding="utf-8"):
    Path("f.yaml").write_text(text, encoding)
    return Path("f.yaml")


def experiment(more):
    return read_experiment(written(f"residents: 3\nhours: 5\narms: {{a: []}}\n{more}"))


def test_a_state_that_begins_as_no_is_false_so_everyone_votes():
    result = simyard_json("town", "experiment", written(VOTE.read_text()))
    with Path(result["tables"]["curves"]).open(encoding="utf-8") as file:
        assert max(float(row["value"]) for row in csv.DictReader(file) if "votes" in row["measure"]) == 5


def test_a_value_of_any_type_is_a_boolean_only_without_quotes_and_a_code_keeps_its_zero():
    state = experiment("state: {me: {a: no, b: Yes, c: 'no', d: 010, e: 1.10, f: 12:30}}").scenario.state.me
    assert json.dumps(list(state.values())) == '[false, true, "no", "010", 1.1, "12:30"]'


def test_an_effect_may_set_a_state_to_yes():
    plan = read_experiment(written(VOTE.read_text().replace("me.voted: true", "me.voted: yes")))
    assert plan.scenario.actions[0].effects["me.voted"] == "True"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("state: {me: {country: NO}}", 'write "NO" in quotes, or false'),
        (
            "state: {me: {vote: no}}\nsurveys: [{id: s, at: 09:00, question: Well, rule: me.vote == 'no'}]",
            "me.vote is a boolean, and never equals text",
        ),
        ("timeout_s: 1:30", "line 4: timeout_s: expected a number, found a time"),
    ],
)
def test_a_value_with_two_readings_is_refused(text, cause):
    with pytest.raises(SimyardError, match=cause):
        experiment(text)


@pytest.mark.parametrize("heading", ["", "%YAML 1.1\n---\n"])
def test_hours_are_never_read_in_base_sixty(heading):
    with pytest.raises(SimyardError, match="hours: expected a number, found a time"):
        read_experiment(written(f"{heading}hours: 1:30\narms: {{a: []}}"))


def test_choices_times_and_the_names_of_arms_stay_as_typed():
    survey = "surveys: [{id: s, at: 12:30, question: Which?, rule: 1.1, choices: [1.10, 010, 12:30, No, 1.1]}]"
    file = read_experiment(written(f"residents: 3\nhours: 5\narms: {{1.10: [], 1.1: [], off: []}}\n{survey}")).file
    assert file.surveys[0].choices == ("1.10", "010", "12:30", "No", "1.1")
    assert (file.surveys[0].at, list(file.arms)) == (("day 1, 12:30",), ["1.10", "1.1", "off"])


def test_a_setting_that_wants_a_boolean_or_a_number_gets_one():
    text = "visualization: {save_frames: no, follow_agent: On}\nsimulation: {seed: 010}\nvlm: {think: off}"
    config = twin.load_config(written(text))
    assert (config.visualization.save_frames, config.visualization.follow_agent) == (False, True)
    assert (str(config.simulation.seed), config.vlm.think) == ("10", False)


def test_another_programs_option_is_never_guessed_to_be_a_boolean():
    options = robot.load_config(written("policy_options: {a: 'no', b: false, c: 0.50}")).policy_options
    assert json.dumps(options) == '{"a": "no", "b": false, "c": 0.5}'
    with pytest.raises(SimyardError, match=r"policy_options\.arm\.flip: no could be text or a boolean"):
        robot.load_config(written("policy_options: {arm: {flip: no}}"))


def test_an_evaluations_settings_keep_their_spelling():
    def trial(prompt):
        settings = f"{{task: {{prompt: {prompt}, goal: {{reach: sofa}}}}}}"
        text = f"agents: {{a: {{baseline: random}}}}\ntasks: [{{world: twin, name: t, settings: {settings}}}]"
        return pickle.loads(pickle.dumps(read_evaluation(written(text)).trials[0]))

    assert twin.load_config(None, trial("1.10").task.settings).task.prompt == "1.10"
    assert trial("1.10").key != trial("1.1").key


def test_merged_sections_give_way_to_earlier_ones_and_to_own_keys():
    data = read_yaml(written("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}"))
    assert data["c"] == {"x": 3, "y": 1, "z": 2}


@pytest.mark.parametrize("text", ["a: &a [*a]", "a: !!python/name:os.system", "[a]: 1", "a: \0", 'a: "\\U99999999"'])
def test_what_is_not_plain_data_is_refused(text):
    with pytest.raises(SimyardError, match=r"^f\.yaml"):
        read_yaml(written(text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_in_each_encoding(encoding):
    assert read_yaml(written("name: Zoë’s café, ±5 €\r\n", encoding)) == {"name": "Zoë’s café, ±5 €"}


def test_short_utf8_is_not_taken_for_another_encoding():
    assert read_yaml(written("name: bжΩc")) == {"name": "bжΩc"}


def test_any_bare_word_or_number_stays_as_typed_where_text_is_wanted():
    @given(LOOKALIKES)
    def check(text):
        assert twin.load_config(written(f"task:\n  prompt: {text}")).task.prompt == text

    check()


def test_whatever_is_written_reads_back_the_same():
    @given(st.dictionaries(TEXTS, DATA, max_size=3), st.booleans())
    def check(data, compact):
        assert json.dumps(read_yaml(written(as_yaml(data, compact=compact)))) == json.dumps(data)

    check()


def test_a_scenario_that_is_saved_as_yaml_reads_back_the_same():
    scenario = experiment('state: {town: {a: "no", b: 0.00001, c: "x\\x85\\u2028 y", d: "010"}}').scenario
    save_scenario(scenario, Path("saved.yaml"))
    assert load_scenario("saved.yaml") == scenario
