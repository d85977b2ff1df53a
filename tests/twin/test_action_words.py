"""The words for done, answer, look around, go to pixel and note."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simyard.embodied.language.command import Command
from simyard.embodied.language.interpreter import interpret
from simyard.embodied.language.meaning import InterpreterConfig
from simyard.embodied.language.points import ImagePoint
from simyard.embodied.language.reading import ExpectedReply

FINDING = ExpectedReply(done=True)
ASKED = ExpectedReply(answer=True, choices=("kitchen", "walk-in closet", "yes", "no"))
DONE = [
    *("done", "DONE.", "**Done!**", "done()", 'Say "done".', "Action: done", "<answer>done</answer>", "\\boxed{done}"),
    *("The sofa is right in front of me, so I am done.", "I have reached the sofa. Task complete.", "Done: true"),
    *("I should move forward.\nFinal action: done", '{"action": "done"}', '{"action": "stay", "done": true}'),
    *('<tool_call>{"name": "done", "arguments": {}}</tool_call>', "I don't need to move, I'm done."),
    *("Action: Done\nDirection: N/A\nAmount: 0", "Action: done (I am at the sofa)", "I have arrived and am done."),
    *("完了", "ソファの前に着いたので、タスクは完了です。", "完成", "我已到达沙发，任务完成。"),
]
NOT_DONE = [
    *("I am not done.", "I'm almost done.", "Not done yet", "Am I done?", "Well done", "I am nearly done."),
    *("When I reach the sofa, I will say done.", 'I will say "done" once I am there.', "I am done turning."),
    *("Walk to the sofa, then say done.", "I need to get closer and then say done.", "The painting is done."),
    *("I must reach the sofa. Then I will say done.", "After moving closer, I will say done.", "Kitchen: done"),
    *("Move forward to the sofa, then say done.", "Done. Actually, move forward 1 m.", "Done. No, I am not done."),
    *('The sign says "done".', 'note "done"', "<think>done</think>Stay.", '{"action": "stay", "done": false}'),
    *("Move forward 1 m and stop.", "stay", "Previous action: done", "I have reached the sofa."),
    *("まだ完了していません。", "着いたら完了です。", "完了ですか", "任务还没有完成。", "如果到达沙发，任务完成。"),
]


@pytest.mark.parametrize("text", [*DONE, "STOP", "The next action is stop."])
def test_done_is_read(text):
    reading = interpret(text, awaited=FINDING)
    assert (reading.done, reading.status, reading.command) == (True, "ok", Command()), reading.notes


@pytest.mark.parametrize("text", NOT_DONE)
def test_talk_of_being_done_is_not_done(text):
    assert not interpret(text, awaited=FINDING).done


@pytest.mark.parametrize("text", [*DONE, "STOP", 'answer "3"', "Answer: 3"])
def test_a_task_that_waits_for_neither_takes_no_done_and_no_answer(text):
    reading = interpret(text, awaited=ExpectedReply())
    assert (reading.done, reading.answer) == (False, None)


def test_done_may_follow_a_move():
    reading = interpret("Move forward 0.4 m, then done.", awaited=FINDING)
    assert (reading.command, reading.done) == (Command(0.4), True)


ANSWERS = {
    "3": [
        *('answer "3"', "answer 3", "answer(3)", "Answer: 3", "**Final answer:** 3.", "The answer is 3.", "3"),
        *("\\boxed{3}", "There are $\\boxed{3}$ chairs.", "<|begin_of_box|>3<|end_of_box|>", "## Answer\n3"),
        *('{"answer": 3}', '{"action": "answer", "value": "3"}', '{"reasoning": "move forward 1 m", "answer": "3"}'),
        *('<tool_call>{"name": "answer", "arguments": {"text": "3"}}</tool_call>', "I see three chairs.\n\n3"),
        *('<answer>I counted them. answer "3"</answer>', "Answer: 2\nNo wait. Answer: 3", 'Action: answer "3"'),
        *("I don't need to move, so my answer is 3.", "After looking around, I think the answer is 3."),
        *("答えは3です。", "「3」と答えます。", "回答：3", "答案是3。", "Action: answer\nAnswer: 3"),
        *('answer "3". I will stay here.', "Answer: 3\nAction: done"),
    ],
    "yes": ["<answer>yes</answer>", "yes.", "I will answer yes", "answer 'yes'", "\\boxed{\\text{yes}}"],
    "no": ["no, a pallet blocks it.", "Answer: no", "The answer is no.", '{"answer": "no"}'],
    "No, a pallet blocks it": ["Answer: No, a pallet blocks it."],
    "1.2 m": ["Answer: 1.2 m", "1.2 m", "<answer>1.2 m</answer>", "answer 1.2 m"],
    "kitchen": ["kitchen", "answer kitchen", "Answer: kitchen. I saw it beside the fridge."],
    "walk-in closet": ["Answer: walk-in closet"],
    "move forward 1 m": ['answer "move forward 1 m"'],
}
NO_ANSWER = [
    *("There are 3 chairs.", "I cannot answer yet.", "To answer the question I need to see more.", "done"),
    *("I will answer later.", 'I will not answer "3".', 'If I see no more, I will answer "3".', "Is the answer 3?"),
    *("The answer is not 3.", "The answer is unclear.", "Answer: I don't know yet", "Previous answer: 3"),
    *("The answer is 3 if the last one is a chair.", 'Bo said "the answer is 3".', '{"answer": null}', 'answer ""'),
    *("<think>Answer: 3</think>Hmm.", 'note "the answer is 3"', "Answer: go to the hall", "答案还不知道。"),
]
MOVES = [
    *("Answer: move forward 1 m", "<answer>Move forward 1 m</answer>", "\\boxed{forward 1 m}"),
    *('{"answer": "move forward 1 m"}', '{"action": "move forward 1 m", "answer": "3"}'),
    *("The answer is 2 so far. Move forward 1 m.", "Move forward <|begin_of_box|>1 m<|end_of_box|>"),
    *("<answer>A chair is ahead. Move forward 1 m.</answer>", "I need more to answer, so I will move forward 1 m."),
    *("To answer the question I will move forward 1 m.", "Action: move forward 1 m\nAnswer: none"),
]


@pytest.mark.parametrize(("answer", "text"), [(answer, text) for answer, texts in ANSWERS.items() for text in texts])
def test_an_answer_is_read_in_the_usual_forms(answer, text):
    reading = interpret(text, awaited=ASKED)
    assert (reading.answer, reading.status, reading.command) == (answer, "ok", Command()), reading.notes


@pytest.mark.parametrize("text", NO_ANSWER)
def test_talk_of_an_answer_is_no_answer(text):
    reading = interpret(text, awaited=ASKED)
    assert (reading.answer, reading.command) == (None, Command())


@pytest.mark.parametrize("text", MOVES)
@pytest.mark.parametrize("awaited", [ASKED, ExpectedReply(), None])
def test_an_answer_that_holds_a_move_is_a_move(text, awaited):
    reading = interpret(text, awaited=awaited)
    assert (reading.answer, reading.command) == (None, Command(1)), reading.notes


def test_with_no_task_only_what_is_unmistakable_is_an_answer():
    assert [interpret(text).answer for text in ('answer "sofa"', "Answer: 3", "3", "Answer: 2 m")] == [
        *("sofa", "3", None, None)
    ]
    assert interpret("Answer: 2 m").command == Command(2)


@given(st.text(st.characters(categories=["L", "Nd"], max_codepoint=0x24F) | st.sampled_from(" .,-"), max_size=30))
def test_any_quoted_answer_comes_back_and_moves_nobody(words):
    reading = interpret(f'answer "x{words}x"', awaited=ASKED)
    assert reading.answer and reading.answer[0] == reading.answer[-1] == "x" and reading.command == Command()


@pytest.mark.parametrize(
    "text",
    [
        *("look around", "LOOK_AROUND", "look_around()", '{"action": "look_around"}', "I'll take a look around."),
        *("I see no sofa, so I will look around the room to find it.", "I need to move forward. First, look around."),
        *("周りを見回します。", "我先环顾四周。"),
    ],
)
def test_looking_around_is_read(text):
    reading = interpret(text)
    assert (reading.looks_around, reading.command, reading.status) == (True, Command(), "ok"), reading.notes


@pytest.mark.parametrize(
    "text",
    [
        *("Don't look around.", "Looking around, I see a door.", "Should I look around?", "I could look around."),
        *("Turn left 60 degrees to look around.", "I will look around first. Turn left 60 degrees."),
        *("Move forward and look around.", "Your previous actions:\n- look around", "周りを見回しました。"),
    ],
)
def test_talk_of_looking_around_or_a_move_with_it_is_no_look(text):
    assert not interpret(text).looks_around


POINTS = {
    ImagePoint(120, 300): [
        *("go to pixel (120, 300)", "Go to pixel [120,300].", "I will walk to the door at pixel (x=120, y=300)."),
        *("go_to_pixel(120, 300)", "go_to_pixel(y=300, x=120)", "Action: go to pixel x: 120, y: 300"),
        *('{"action": "go_to_pixel", "x": 120, "y": 300}', '{"action": "go to pixel", "point": [120, 300]}'),
        *('```json\n[{"point_2d": [120, 300], "label": "door"}]\n```', '{"bbox_2d": [100, 250, 140, 350]}'),
        *("Go to <point>120 300</point>", "Go to pixel (120, 300) and move forward 1 m.", "Action: pixel (120, 300)"),
        *("ピクセル(120, 300)へ進む", "走到像素（120，300）"),
    ],
    ImagePoint(0.25, 0.75, "fractions"): ["go to pixel (0.25, 0.75)"],
    ImagePoint(25, 75.5, "percent"): [
        'Go to <point x="25" y="75.5" alt="door">door</point>',
        "go to pixel (25%, 75.5%)",
    ],
    ImagePoint(250, 750, "thousandths"): [
        *('<points coords="1 1 250 750">door</points>', '[{"point": [750, 250], "label": "door"}]'),
    ],
}


@pytest.mark.parametrize(("point", "text"), [(point, text) for point, texts in POINTS.items() for text in texts])
def test_a_pixel_is_read_in_the_usual_forms(point, text):
    reading = interpret(text)
    assert (reading.pixel, reading.command, reading.status) == (point, Command(), "ok"), reading.notes
    assert interpret(reading.as_text()).pixel == point


@pytest.mark.parametrize(
    "text",
    [
        *("The door is at pixel (120, 300).", "Do not go to pixel (120, 300).", "Go to the point (3.0, 2.5, 1.2)"),
        *("Door: pixel (120, 300)\nI wonder.", "Go to pixel (120, 300). No, turn left 30 degrees instead."),
        *("go to pixel (x, y)", "go to pixel (1, 2, 3)", "If I go to pixel (120, 300), I hit it."),
    ],
)
def test_talk_of_a_pixel_is_no_order(text):
    assert interpret(text).pixel is None


def test_a_setting_gives_the_unit_of_a_models_points():
    point = interpret("go to pixel (500, 250)", InterpreterConfig(point_unit="thousandths")).pixel
    assert point.in_pixels(512, 384) == (256, 96)


@pytest.mark.parametrize(
    "text",
    [
        'note "Turn left at the door" and move forward 1 m',
        "Note: Turn left at the door\nMove forward 1 m.",
        '{"note": "Turn left at the door", "action": "move_forward", "distance": 1}',
        'note("Turn left at the door")\nmove_forward(distance=1)',
        "「Turn left at the door」とメモする。前に1m進む。",
    ],
)
def test_a_note_is_kept_and_moves_nobody(text):
    reading = interpret(text)
    assert (reading.memo, reading.command) == ("Turn left at the door", Command(1)), reading.notes


def test_prose_that_begins_with_note_keeps_its_move():
    assert interpret("Note: the way is clear, so I will move forward 1 m.").command == Command(1)
