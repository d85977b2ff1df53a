"""A question's truth comes from the scene, and an answer is scored against it."""

import math
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support.command_line import simyard, simyard_json
from support.scenes import box, load, moved, prim, write_stage
from support.twin_runs import room_settings, run_in_room

from simyard.config.settings import check
from simyard.embodied.language.answer_forms import AnswerForm, length_in
from simyard.embodied.language.question import QuestionConfig
from simyard.errors import SimyardError
from simyard.experiments.twin.checklist import run_checklist
from simyard.runs import open_run
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.apps.checklist import Checklist
from simyard.twin.config import TaskConfig, TwinConfig
from simyard.twin.session import Session, open_scene
from simyard.twin.tasks.questions.truth import ask


def room(name, west, east, *things):
    outline = f"custom float2[] simyard:outline = {[(west, 0), (east, 0), (east, 6), (west, 6)]}"
    return prim("Xform", name, outline, "custom float2 simyard:heights = (0, 3)", *things)


def chair(name, x, y):
    return prim(
        "Xform", name, box("Seat", (x, y, 0), (x + 0.4, y + 0.4, 0.5)), box("Back", (x, y, 0), (x + 0.1, y + 0.4, 1))
    )


def building(*more, exit_width=1.2):
    """An office and a store, with a doorway 0.9 m wide between them, and a closed exit in the store's east wall."""
    low, high = 3 - exit_width / 2, 3 + exit_width / 2
    return prim(
        "Xform",
        "Building",
        box("Floor", (0, 0, -0.1), (10.2, 6, 0)),
        box("Wall_1", (-0.2, 0, 0), (0, 6, 3)),
        box("Wall_2", (0, -0.2, 0), (10, 0, 3)),
        box("Wall_3", (0, 6, 0), (10, 6.2, 3)),
        box("Wall_4", (10, 0, 0), (10.2, low, 3)),
        box("Wall_5", (10, high, 0), (10.2, 6, 3)),
        box("Wall_6", (4.9, 0, 0), (5.1, 2, 3)),
        box("Wall_7", (4.9, 2.9, 0), (5.1, 6, 3)),
        room(
            "Office", 0, 5, chair("Chair_1", 1, 1), chair("OfficeChair", 1, 5), box("Printer", (3, 5, 0), (3.6, 5.6, 1))
        ),
        room("StoreRoom", 5, 10, chair("Chair_2", 6, 5), box("Exit", (10.05, low, 0), (10.1, high, 2.1))),
        *more,
    )


def asked(question, *more, **changes):
    return ask(check(QuestionConfig, question, "test"), CollisionWorld(load(building(*more, **changes))))


def pallet(gap_m):
    """Empty, and so lower than a step. It stands this far from the exit's wall."""
    return box("Pallet", (9.2 - gap_m, 2.2, 0), (10 - gap_m, 3.8, 0.144))


@pytest.mark.parametrize(
    ("question", "truth", "right", "wrong"),
    [
        ("How many chairs are there?", "3", "I saw three.", "2 or 3"),
        ("how many CHAIRS are in the store room", "1", "1", "3"),
        ("How many sofas are there in the building?", "0", "none", "1"),
        ("Is there a printer?", "yes", "Yes.", "yes or no"),
        ("Are there any printers in the store room?", "no", "No.", "yes"),
        ("In which room is the printer?", "office", "It is in the Office.", "office, store room"),
        ("Which room is the exit in?", "store room", "storeroom", "the office"),
        ("How wide is the clear way through the exit?", "1.2 m", "125 cm", "1.35 m"),
        ("How wide is the way from the office to the exit?", "0.9 m", "0,9", "1.2"),
        ("Is the exit clear?", "yes", "yes", "no"),
        ({"is_clear": ["office", "store room"], "min_width_m": 1}, "no", "no", "yes"),
    ],
)
def test_the_truth_is_taken_from_the_scene(question, truth, right, wrong):
    question = asked(question)
    assert (question.truth, question.is_right(right), question.is_right(wrong)) == (truth, True, False)
    assert question.is_right(truth) and any(map(question.is_right, question.choices))


def test_a_pallet_across_the_exit_blocks_it_and_one_further_off_narrows_it():
    assert asked("Is the exit clear?", pallet(0)).truth == "no"
    assert length_in(asked({"clear_width": "exit"}, pallet(0.5)).truth) == pytest.approx(0.5, abs=0.02)
    assert asked("Is the exit clear?", pallet(2)).truth == "yes"
    assert asked("Is the way from the office to the exit clear?", pallet(0)).truth == "no"


def test_a_rug_and_a_high_sign_are_no_obstacle_but_a_low_beam_is():
    rug, sign = box("Rug", (8, 2, 0), (10, 4, 0.02)), box("ExitSign", (9.5, 2, 2.1), (10, 4, 2.3))
    assert asked("Is the exit clear?", rug, sign).truth == "yes"
    assert asked("Is the exit clear?", box("Beam", (9.7, 0, 1.5), (9.8, 6, 1.6))).truth == "no"


@settings(max_examples=6, deadline=None, derandomize=True)
@given(width=st.floats(0.6, 2), turn=st.floats(0, 360), offset=st.sampled_from([0, 4e6]))
@example(width=2, turn=5, offset=0)
def test_a_door_is_as_wide_however_the_building_is_turned_or_moved(width, turn, offset):
    placed = moved(offset, offset, 0).replace('"]', '", "xformOp:rotateZ"]')
    site = prim("Xform", "Site", placed, f"double xformOp:rotateZ = {turn}", building(exit_width=width))
    truth = ask(QuestionConfig(clear_width="exit"), CollisionWorld(load(site))).truth
    assert length_in(truth) == pytest.approx(width, abs=0.0051)


def test_each_instance_of_a_point_instancer_counts():
    instancer = prim(
        "PointInstancer",
        "Stock",
        "point3f[] positions = [(6, 1, 0), (7, 1, 0), (2, 3, 0)]",
        "int[] protoIndices = [0, 0, 0]",
        "rel prototypes = [</Building/Stock/Crate>]",
        prim("Xform", "Crate", box("Lid", (0, 0, 0.3), (0.3, 0.3, 0.4)), box("Sides", (0, 0, 0), (0.3, 0.3, 0.3))),
    )
    assert asked({"count": "crate"}, instancer).truth == "3"
    assert asked({"count": "crate", "room": "office"}, instancer).truth == "1"


COUNT, YES_OR_NO = AnswerForm("count", subject="crate"), AnswerForm("yes or no")


def test_numbers_are_read_as_people_write_them():
    counts = {"thirteen": 13, "twenty-two crates": 22, "one hundred": 100, "none": 0, "There is 1 crate.": 1, "３": 3}
    widths = {"120センチ": 1.2, "120厘米": 1.2, "eighty centimetres": 0.8, "one and a half metres": 1.5, ".9 m": 0.9}
    assert {text: COUNT.read(text) for text in counts} == counts
    assert {text: length_in(text) for text in widths} == widths


@pytest.mark.parametrize(
    "text",
    [
        *("no idea", "The exit is clear; no obstacles", "not true", "fewer than 3", "two or three", "two-three"),
        *("one two", "twenty thirty", "3 sofas", "3 at most", "-1", "", "a", "yes or no", "1 m or 2 m"),
    ],
)
def test_what_is_not_in_an_answers_form_is_not_read(text):
    assert (COUNT.read(text), YES_OR_NO.read(text), length_in(text)) == (None, None, None)


@pytest.mark.parametrize(
    ("replies", "answers", "success"),
    [
        (['answer "no idea"', '{"answer": 1}'], ["no idea", "1"], True),
        (['answer "fewer than 2"', "There is 1 red box"], ["fewer than 2", "There is 1 red box"], True),
        (['answer "no idea"', "I really cannot say", "1"], ["no idea", "I really cannot say"], False),
    ],
)
def test_an_unreadable_answer_is_asked_for_once_more_even_after_the_last_decision(replies, answers, success):
    task = {"question": "How many red boxes are there?"}
    summary, events = run_in_room(replies, task=task, simulation={"duration": 1})
    assert ([event["answer"] for event in events], summary.outcome["success"]) == (answers, success)
    assert "could not be read" in list(open_run(summary.run_dir).calls())[-1]["prompt"]
    assert simyard_json("verify", summary.run_dir)["ok"]


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        *((text, 1.2446) for text in ("4 ft 1 in", "4'1\"", "4' - 1\"", "4′1″", '49"')),
        *((text, 1.25) for text in ("1 m 25 cm", "1 metre and 25 centimetres", "1m25", '"1.25"')),
        ("4'", 1.2192),
        *((text, None) for text in ("1 m 125 cm", "4 ft 12 in", "1 m 2", "1 m 2 m", "4 ft or 1 in")),
    ],
)
def test_a_length_may_be_in_two_units_or_have_marks_for_them(text, metres):
    assert AnswerForm("length").read(text) == metres


def test_a_truth_that_no_default_choice_gives_is_warned_of_only_in_choice_mode():
    crates = "".join(box(f"Crate_{n}", (1 + n / 5, 1, 0), (1.1 + n / 5, 1.1, 0.3)) for n in range(12))
    assert asked({"count": "crate"}, crates).warning is None
    scene = {"usd_path": write_stage(building(crates), name="building.usda")}
    for mode in ("text", "choice"):
        config = TwinConfig.model_validate(
            room_settings(scene=scene, task={"question": {"count": "crate"}}, agents={"action_mode": mode})
        )
        warnings = Session(config, open_scene(config)).warnings
        assert any("add 12 to `choices`" in warning for warning in warnings) == (mode == "choice")


def test_a_question_about_a_thing_says_when_it_is_given_a_room():
    with pytest.raises(SimyardError, match="office is a room"):
        asked("How wide is the office?")


def test_a_thing_is_not_absent_where_its_word_names_a_room():
    with pytest.raises(SimyardError, match="also names a room"):
        asked("Is there a toilet?", room("Restroom", 20, 22))


def test_outer_doors_are_told_from_inner_ones_or_refused():
    inner, loose = box("Door_1", (4.98, 2, 0), (5.02, 2.9, 2.1)), box("Door_2", (2, 2, 0), (2.04, 2.9, 2.1))
    assert [asked({"count": f"{side} doors"}, inner).truth for side in ("external", "interior")] == ["1", "1"]
    with pytest.raises(SimyardError, match="whether these are external: /Building/Door_2"):
        asked({"count": "external doors"}, inner, loose)


def test_a_narrower_kind_is_not_absent_from_a_room_whose_things_may_be_of_it():
    with pytest.raises(SimyardError, match="Chair_2 may be one"):
        asked("Is there an office chair in the store room?")
    assert "2 known only as chair" in asked("How many office chairs are there?").warning


def test_a_misspelt_name_is_not_silently_absent():
    with pytest.raises(SimyardError, match="did you mean printer"):
        asked("Is there a pritner?")
    assert asked("Is there a printer in the store room?").warning is None


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ({"question": "What colour is the sofa?"}, "write it like"),
        ({"question": {"count": "chair", "exists": "chair"}}, "exactly one of"),
        ({"question": {"room_of": "chair", "room": "office"}}, "only with count or exists"),
        ({"question": {"count": "chair"}, "goal": {"reach": "chair"}}, "no goal"),
        ({"question": "how many " + "very " * 100}, "at most 300"),
        ({"question": {"count": "chair", "room": "ofice"}}, "did you mean office"),
        ({"question": {"room_of": "pritner"}}, "did you mean printer"),
        ({"question": "Which room is the shed in?"}, "in no named room"),
        ({"question": {"is_clear": "printer"}}, "as a door is"),
        ({"question": {"count": "chair", "choices": [1, 2]}}, "none of the choices"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(task, cause):
    with pytest.raises(SimyardError, match=cause):
        ask(
            check(TaskConfig, task, "test").question,
            CollisionWorld(load(building(box("Shed", (20, 0, 0), (22, 2, 2))))),
        )


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text() | st.text("0123456789.,- mcyesnotwö²"))
def test_any_answer_can_be_read(answer):
    assert COUNT.read(answer) is None or COUNT.read(answer) % 1 == 0
    assert length_in(answer) is None or not math.isnan(length_in(answer))
    assert YES_OR_NO.read(answer) in (None, True, False)
    assert AnswerForm("choice", ("office",)).read(answer) in (None, "office")


def test_a_longer_name_does_not_also_name_the_shorter():
    rooms = AnswerForm("choice", ("bedroom", "guest bedroom", "Office 1", "Office 2"))
    assert [rooms.read(text) for text in ("the guest bedroom", "office 2", "office")] == [
        "guest bedroom",
        "Office 2",
        None,
    ]


@pytest.mark.parametrize(("answer", "success"), [("1", True), ("2", False)])
def test_an_answer_ends_the_run_and_is_scored(answer, success):
    replies = ("turn left 90 degrees", f'answer "{answer}"', "stay")
    summary, events = run_in_room(replies, task={"question": "How many red boxes are there?"})
    (agent,) = summary.outcome["agents"]
    assert (len(events), agent["success"], agent["answer"], agent["truth"]) == (2, success, answer, "1")


def test_the_model_is_told_the_question_and_not_the_truth():
    scene = {"usd_path": write_stage(building(exit_width=1.37), name="building.usda")}
    summary, _ = run_in_room(scene=scene, task={"question": "How wide is the exit?"})
    prompt = list(open_run(summary.run_dir).calls())[-1]["prompt"]
    assert "How wide is the exit" in prompt and "1.37" not in prompt
    assert summary.outcome["success"] is False


CHECKLIST = """
name: <b>Fire check</b>
questions:
  - How many chairs are there?
  - {question: "Is the exit clear?", expected: yes, start: store room}
  - exists: piano
"""


@pytest.mark.slow
def test_a_checklist_gives_one_report_with_the_frames_behind_each_answer():
    Path("check.yaml").write_text(CHECKLIST)
    scene = write_stage(building(pallet(0)))
    result = simyard_json(
        "twin", "checklist", "check.yaml", "--usd", scene, "--baseline", "shortest_path", "--workers", 2
    )
    rows, report = result["questions"], Path(result["report"])
    assert [(row["truth"], row["outcome"], row["as_expected"]) for row in rows] == [
        ("3", "right", None),
        ("no", "right", False),
        ("no", "right", None),
    ]
    assert result["stand_in"]
    captions = " ".join(frame["caption"] for frame in rows[0]["frames"])
    assert all(name in captions for name in ("Chair_1", "Chair_2", "OfficeChair", "it answers"))
    page = report.read_text()
    assert page.count("data:image/jpeg") == sum(len(row["frames"]) for row in rows) and "<b>Fire" not in page
    assert simyard_json("verify", report.parent / rows[1]["record"])["ok"]


def test_ctrl_c_between_a_checklists_runs_keeps_its_report():
    def interrupt(row):
        raise KeyboardInterrupt

    config = TwinConfig.model_validate(room_settings(["The answer is yes."]))
    questions = Checklist.model_validate({"questions": ["Is there a red box?", "Is there a sofa?"]})
    results, report = run_checklist(config, questions, on_row=interrupt)
    assert (results.status, results.questions[1].outcome, report.exists()) == ("interrupted", "not run", True)
    assert results.questions[0].frames[-1].caption.startswith("Decision 1:")


@pytest.mark.slow
def test_a_checklist_goes_on_after_an_outage_and_starts_anew_in_a_changed_scene():
    Path("flaky.py").write_text(
        "import os\n"
        "def act(request, seed):\n"
        "    if 'sofa' in request.messages[-1].text and any(name.endswith('.down') for name in os.listdir()):\n"
        "        raise ConnectionError('no route')\n"
        "    return 'answer \"no\"'\n"
    )
    questions = Checklist.model_validate({"questions": ["Is there a pallet?", "Is there a sofa?", "Is there a bed?"]})

    def run(*things):
        model = {"backend": "python", "model": "flaky.py:act", "check_vision": False, "retries": 0}
        scene = {"usd_path": write_stage(building(*things))}
        settings = {"scene": scene, "vlm": model, "camera": {"width": 32, "height": 24}}
        return run_checklist(TwinConfig.model_validate(settings), questions)

    Path("server.down").touch()
    stopped, report = run()
    assert (stopped.status, [row.outcome for row in stopped.questions]) == ("error", ["right", "error", "not run"])
    Path("server.down").unlink()
    resumed, same_report = run()
    assert (resumed.status, [row.outcome for row in resumed.questions]) == ("finished", ["right"] * 3)
    assert (same_report, resumed.questions[0].record) == (report, stopped.questions[0].record)
    changed, new_report = run(pallet(0))
    assert changed.questions[0].outcome == "wrong" and new_report != report


def test_a_question_that_uses_up_the_budget_counts_against_the_agent():
    settings = room_settings(["turn left", 'answer "yes"'], vlm={"max_requests": 1})
    questions = Checklist.model_validate({"questions": ["Is there a red box?", "Is there a blue box?"]})
    results, _ = run_checklist(TwinConfig.model_validate(settings), questions)
    assert (results.status, [row.outcome for row in results.questions]) == ("finished", ["no answer"] * 2)
    assert "0 of 2" in results.score


def test_a_text_checklist_reads_as_people_save_it():
    from simyard.twin.apps.checklist import read_checklist

    Path("list.TXT").write_bytes(b"\xef\xbb\xbfHOW MANY chairs?\r\n\r\n# doors\r\n  Is the exit clear? \r\n")
    first, second = (item.question for item in read_checklist(Path("list.TXT")).questions)
    assert (first.count, second.is_clear) == ("chairs", "exit")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.yaml", "questions: []", "at least 1"),
        ("a.yaml", "version: 2\nquestions:\n- Is the exit clear?", "newer than this Simyard"),
        ("a.yaml", "questions:\n- Is the exit clear?\n- Where is the sofa?", "question 2: nothing is named sofa"),
        ("a.txt", "Is the exit clear?\nWhy?", "line 2"),
    ],
)
def test_a_bad_checklist_is_refused_before_anything_runs(name, content, cause):
    Path(name).write_text(content)
    assert cause in simyard("twin", "checklist", name, "--usd", write_stage(building()), expect=2).stderr
    assert not Path("runs").exists()
