"""How a request becomes steps: by the parser, by a model, by an answer to a question back, or built step by step."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command_line import simyard, simyard_json
from support.fitting_answers import answering
from support.town import HOUR, assign, events, until

from simyard.errors import SimyardError
from simyard.town import MindConfig, Town, load_scenario
from simyard.town.interfaces.gym import TownParallelEnv
from simyard.town.interfaces.tools import TownTools
from simyard.town.minds.errand_reading import ErrandReading, opening
from simyard.town.minds.reply_types import shape
from simyard.town.play import asking
from simyard.town.rules.errands import offers
from simyard.town.rules.errands.built_steps import step_from_line
from simyard.town.rules.errands.kinds import kinds_in
from simyard.town.rules.errands.times import spans_in, times_in
from simyard.town.state.rows import Errand

COFFEE = {"kind": "deliver", "item": "coffee", "person": "elena"}
SCENARIO = load_scenario()


@pytest.fixture(scope="module")
def world():
    with Town(None, SCENARIO) as town:
        yield town.world


def _read(world, text, *steps):
    return ErrandReading(world, Errand("errand-1", "samir", "visitor", text)).read({"steps": list(steps)})


def _mind(server, *steps):
    server.answers = answering(errand={"steps": list(steps)})
    return MindConfig(provider="ollama", model="m", base_url=server.url, plans=False)


def _said_by(town, resident):
    return [event["text"] for event in events(town, "speech") if event["actor"] == resident and event["player"]]


@pytest.mark.parametrize(
    ("text", "given", "step"),
    [
        ("grab the gardener a cofee", COFFEE | {"item": "cofee", "person": "gardener"}, COFFEE),
        (
            "I need a package",
            COFFEE | {"item": "package", "person": "me"},
            COFFEE | {"item": "parcel", "person": "visitor"},
        ),
        ("back to your place", {"kind": "go_to", "place": "your place"}, {"kind": "visit", "place": "cottage"}),
        ("get on home", {"kind": "go_to", "place": "home"}, {"kind": "visit", "place": "cottage"}),
        ("pop to Maya's house", {"kind": "go_to", "place": "maya house"}, {"kind": "visit", "place": "home"}),
        ("go and see Tove", {"kind": "go_to", "place": "tove"}, {"kind": "meet", "person": "tove"}),
        ("check the easel", {"kind": "check", "place": "easel"}, {"kind": "inspect", "thing": "easel"}),
        (
            "see Maya on the green at half past ten",
            {"kind": "meet", "person": "maya", "place": "green", "when": "half past ten"},
            {"kind": "invite", "guests": ["maya"], "place": "park", "at": "10:30"},
        ),
        (
            "Let's have a picnic at noon",
            {"kind": "picnic", "place": "none", "when": "noon"},
            {"kind": "picnic", "at": "12:00"},
        ),
        ("get Elena some coffee", {"kind": "buy", "item": "coffee"}, COFFEE),
        ("off to the gardens", {"kind": "talk_to", "person": "gardens"}, {"kind": "visit", "place": "garden"}),
        # What the request does not hold is left blank, whatever the model made up.
        ("go ask Tove", {"kind": "ask", "person": "tove", "text": "Can you help?"}, {"kind": "ask", "person": "tove"}),
        ("deliver a coffee", COFFEE, {"kind": "deliver", "item": "coffee"}),
        ("take something to Elena", COFFEE | {"item": "something"}, {"kind": "deliver", "person": "elena"}),
        (
            "meet me at the pond",
            {"kind": "meet", "person": "me", "place": "pond", "when": "4pm"},
            {"kind": "meet_at", "person": "visitor", "place": "waterfront"},
        ),
    ],
)
def test_the_words_that_a_model_picks_are_looked_up_in_the_town(world, text, given, step):
    assert _read(world, text, given) == {"steps": [step]}


@pytest.mark.parametrize(
    ("text", "given", "word"),
    [
        ("get Elena a pizza", COFFEE | {"item": "pizza"}, "pizza"),
        ("a coffee for Gerald", COFFEE | {"person": "gerald"}, "gerald"),
        ("have Noah and Zed round", {"kind": "invite", "guests": ["noah", "zed"]}, "zed"),
        ("juggle for me", {"kind": "impossible", "word": "juggle"}, "juggle"),
    ],
)
def test_what_the_town_lacks_drops_every_step_and_is_named(world, text, given, word):
    answer = _read(world, text, {"kind": "go_home"}, given)
    assert answer["steps"] == [] and f'"{word}"' in answer["why"]


def _schema(world, text):
    return shape("Errand", ErrandReading(world, Errand("errand-1", "samir", "visitor", text)).fields)


def test_each_example_in_the_prompt_is_a_reply_that_can_be_read(world):
    replies = [json.loads(message.text) for message in opening() if message.role == "assistant"]
    assert len(replies) > 10
    for reply in replies:
        assert _schema(world, "anything").model_validate(reply).model_dump(exclude_unset=True) == reply


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("buy seeds and take them to Tove, then go home", {"buy seeds", "take them to Tove", "go home"}),
        ("ask Noah and Elena round to Odds and Ends", {None}),
        ("tell Maya the cafe is shut and Noah is ill", {None}),
        ("look round the park and let me know", {None}),
    ],
)
def test_a_request_is_parted_only_where_a_step_plainly_ends(world, text, parts):
    kinds = _schema(world, text).model_json_schema()["$defs"].values()
    assert {kind["properties"].get("for", {}).get("const") for kind in kinds if "properties" in kind} == parts


def test_steps_follow_the_order_of_their_parts_and_one_that_the_next_does_anyway_is_dropped(world):
    buy = {"for": "buy coffee", "kind": "buy", "item": "coffee"}
    steps = [{"for": "go home", "kind": "go_home"}, buy, COFFEE | {"for": "take it to Elena"}]
    assert _read(world, "buy coffee and take it to Elena then go home", *steps)["steps"] == [
        COFFEE,
        {"kind": "go_home"},
    ]


def test_a_models_reading_is_said_and_waits_for_the_players_yes(server):
    with Town(None, mind=_mind(server, COFFEE)) as town:
        key = assign(town, "Samir", "take a coffee over to Elena")
        assert until(town, key, "proposed")["steps"] == [COFFEE]
        assert _said_by(town, "samir") == ["Bring coffee to Elena. Shall I?"]
        town.run(600)
        assert town.errand(key)["status"] == "proposed" and not events(town, "errand_started")
        town.command(type="accept", errand=key)
        assert until(town, key)["status"] == "completed" and town.world.people["elena"].inventory == {"coffee": 1}


def test_a_reading_that_the_player_turns_down_does_nothing(server):
    with Town(None, mind=_mind(server, COFFEE)) as town:
        seen = []
        report = asking.ask(town, "Samir", "grab Elena a coffee", confirm=seen.append)
        assert seen == [["Bring coffee to Elena"]] and report["errand_status"] == "cancelled"
        assert not events(town, "errand_started")


@pytest.mark.parametrize(
    ("text", "steps"), [("Bring a coffee to Elena", [COFFEE]), ("Please don't bring Elena coffee", [])]
)
def test_the_model_is_not_asked_what_the_parser_settles(server, text, steps):
    with Town(None, mind=_mind(server, {"kind": "go_home"})) as town:
        errand = until(town, assign(town, "Samir", text), "running")
    assert (errand["steps"], errand["interpreted_by"]) == (steps, "rules")


def test_the_command_line_prints_the_reading_before_it_starts(server):
    server.answers = answering(errand={"steps": [COFFEE | {"person": "none"}]})
    model = ["--provider", "ollama", "--model", "m", "--base-url", server.url]
    stopped = simyard_json("town", "ask", "Samir", "grab a coffee", *model)
    assert (stopped["status"], stopped["question"]) == ("not_understood", "Who is it for?")
    result = simyard("town", "ask", "Samir", "grab a coffee", "--answer", "Elena", *model)
    assert "About to start:\n1. Bring coffee to Elena" in result.stderr and "Completed." in result.stdout


def test_an_agent_hears_the_reading_and_is_paid_for_the_errand(server):
    env = TownParallelEnv(SCENARIO, players=1, mind=_mind(server, COFFEE))
    env.reset(seed=0)
    action = {
        "kind": env.kinds.index("assign"),
        "resident": env.residents.index("samir"),
        "text": "grab Elena a coffee",
    }
    steps = [env.step({"player_0": action}), *(env.step({}) for _ in range(8))]
    env.close()
    assert any("Bring coffee to Elena. Shall I?" in seen["player_0"]["heard"] for seen, *_ in steps)
    assert sum(rewards["player_0"] for _, rewards, *_ in steps) == 1


def test_each_answer_fills_one_blank_and_a_useless_one_changes_nothing(town):
    samir, alex = (town.world.people[key] for key in ("samir", "visitor"))
    errand = offers.offer(town.world, samir, alex, "Let us meet", [{"kind": "invite"}, {"kind": "message"}], "test")
    with pytest.raises(SimyardError, match=r'"Gerald"\. Who should I invite'):
        town.command(type="answer", errand=errand.id, text="Gerald")
    with pytest.raises(SimyardError, match="is asking"):
        town.command(type="accept", errand=errand.id)
    for words in ("Noah and Tove, please", "at the grenhouse", "4", "maya", "Back soon"):
        assert errand.status == "asking"
        town.command(type="answer", errand=errand.id, text=words)
    assert errand.status == "proposed"
    assert asking.reading(town, errand) == ["Invite Noah, Tove to Conservatory at 16:00", 'Tell Maya "Back soon"']


def test_a_line_of_chat_answers_a_question_back_only_if_it_is_an_answer(town):
    key = assign(town, "Samir", "Deliver a parcel")
    assert until(town, key, "asking")["blocker"] == _said_by(town, "samir")[-1] == "Who is it for?"
    for line, status in (("Do you know Noah?", "asking"), ("For Noah", "proposed")):
        town.command(type="chat", resident="Samir", text=line)
        town.run(300)
        assert town.errand(key)["status"] == status
    assert town.errand(key)["steps"] == [{"kind": "deliver", "item": "parcel", "person": "noah"}]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("grab me a coffee", "grab"),
        ("Bring tea to Elena", "tea"),
        ("Bring coffee to Gerald", "gerald"),
        ("Visit the park then dance", "dance"),
        ("Go to the park quickly", "quickly"),
        ("Let's have a picnic", "let's"),
        ("Never visit the park", "never"),
        ("Meet Samir", "samir"),
    ],
)
def test_offline_an_unclear_request_does_nothing_and_names_its_word_and_an_example(town, text, word):
    errand = town.errand(assign(town, "Samir", text))
    assert (errand["status"], errand["steps"]) == ("not_understood", []) and f'"{word}"' in errand["blocker"]
    example = errand["blocker"].split('"')[-2]
    assert town.errand(assign(town, "Samir", example))["steps"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("delver item=coffee", "did you mean deliver?"),
        ("deliver item=coffee", "deliver needs `person`"),
        ("deliver item=cofee person=me", "did you mean coffee?"),
        ("visit place=park person=Noah", "visit takes no `person`"),
        ("meet person=Samir", "cannot be sent to Samir"),
        ("ask person=me text=Why", "Only a resident"),
        ("wait minutes=0", "minutes"),
        ("meet_at person=me place=park when=4", "write `when` as"),
        ("message person=Noah text=see you", "put double quotes"),
        ('message person=Noah text="see', "a step is written like"),
        ("recruit", "there is no step"),
    ],
)
def test_a_faulty_built_step_is_refused_and_changes_nothing(town, line, cause):
    before = town.state_hash()
    with pytest.raises(SimyardError, match=cause):
        town.command(type="assign", resident="Samir", steps=[{"kind": "go_home"}, step_from_line(line)])
    assert town.state_hash() == before


def test_a_tool_gives_steps_and_walks_to_the_meeting():
    tools = TownTools(None, "runs")
    assert "meet_at person=... place=... when=..." in tools.town_start().text
    tools.town_assign_steps("Tove", ['meet_at person=me place="Fountain Square" when="in 20 minutes"'])
    assert "Tove met Guest at Fountain Square." in tools.town_wait(40).text
    tools.close()


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("at 3pm", "15:00"),
        ("at 7 tonight", "19:00"),
        ("at 9", "09:00"),
        ("at 7", "19:00"),
        ("by 7 in the morning", "07:00"),
        ("quarter to five", "16:45"),
        ("half two", "14:30"),
        ("twenty past 11", "11:20"),
        ("at 12 a.m.", "00:00"),
        ("around midday", "12:00"),
        ("for 11:15", "11:15"),
        ("18.30", "18:30"),
        ("ten thirty", "10:30"),
        ("at 25:00", None),
        ("two coffees", None),
    ],
)
def test_a_time_of_day_is_found_in_everyday_speech(text, at):
    assert [when["at"] for when in times_in(f"be there {text}", 8 * HOUR).values()] == ([at] if at else [])


def test_a_span_is_found_in_everyday_speech():
    spans = "ten mins, half an hour, an hour and a half, twenty-five minutes, 2hrs, a couple of minutes, 2.5 hours"
    assert list(spans_in(spans).values()) == [10, 30, 90, 25, 120, 2]


WORDS = st.sampled_from(
    [
        "me",
        "Noah",
        "Samir",
        "coffee",
        "pier",
        "home",
        "easel",
        "at",
        "4pm",
        "99:99",
        "ten",
        "minutes",
        "everyone",
        "none",
        ",",
        "zed",
        "的",
    ]
)
FIELDS = st.fixed_dictionaries(
    dict.fromkeys(("person", "place", "item", "thing", "minutes", "when", "text"), WORDS)
    | {"guests": st.lists(WORDS, max_size=3)}
)
VERBS = st.sampled_from([kind.verb or name for name, kind in kinds_in(SCENARIO).items()])


@settings(max_examples=40)
@given(st.lists(WORDS | st.text(max_size=4), max_size=8), VERBS, FIELDS)
def test_whatever_a_model_says_its_steps_name_only_people_whom_the_request_names(world, words, verb, fields):
    steps = _read(world, " ".join(words), fields | {"kind": verb})["steps"]
    people = {key for step in steps for key in (step.get("person"), *step.get("guests", ())) if key}
    assert people <= {"noah" if "Noah" in words else "visitor", "visitor"}
    assert offers.objection_to(world, world.people["samir"], steps) in (
        None,
        "Only a resident can be asked, and Alex is a player.",
    )
