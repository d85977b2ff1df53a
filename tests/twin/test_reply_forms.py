"""The forms in which models give a move. The replies are model-written, after each family's chat template."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.mangling import mangled
from support.twin_runs import verified_events

from simyard import twin
from simyard.embodied.language.command import Command
from simyard.embodied.language.interpreter import interpret
from simyard.embodied.language.reading import ExpectedReply
from simyard.models.replies.thinking import without_thinking
from simyard.spatial.pose import Pose

REPLIES = Path(__file__).with_name("replies")
ROWS = json.loads((REPLIES / "replies.json").read_text(encoding="utf-8"))
FORWARD, LEFT = Command(0.75), Command(yaw_delta=90)


def meant(meaning):
    """The command of a row of replies.json, such as "turn right 30" or "forward (default)"."""
    number = next((float(word.strip(",")) for word in meaning.split() if word[0].isdigit()), None)
    if meaning.startswith("forward"):
        return Command(number or 0.5)
    return Command(yaw_delta=(number or 30) * (-1 if "right" in meaning else 1))


@pytest.mark.parametrize(("style", "reply", "meaning"), ROWS)
def test_each_collected_reply_gives_its_meaning(style, reply, meaning):
    reading = interpret(reply)
    assert reading.command == meant(meaning), reading.notes
    assert reading.status != "unparsed"


def test_leaked_thinking_moves_nobody_in_a_run():
    config = twin.load_config(REPLIES / "leaked_thinking.yaml", {"camera.width": 64, "camera.height": 48})
    first, second = verified_events(twin.run(config).run_dir)
    assert (first["command"], first["travelled_m"]) == (asdict(LEFT), 0)
    assert second["command"] == asdict(Command(1))


THINKING = [
    "<think>{}</think>",
    "{}</think>",
    "<seed:think>{}</seed:think>",
    "{}</mm:think>",
    "<longcat_think>{}</longcat_think>",
    "<think:opensource>{}</think:opensource>",
    "<|channel>thought\n{}<channel|>",
    "<unused94>thought\n{}<unused95>",
    "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>",
    "analysis{}assistantfinal",
    "[THINK]{}[/THINK]",
    "◁think▷{}◁/think▷",
    "{}<|close|>think<|sep|><|open|>response<|sep|>",
    "<|START_THINKING|>{}<|END_THINKING|><|START_RESPONSE|>",
    "<|inner_prefix|>{}<|inner_suffix|>",
    "{}\n[BEGIN FINAL RESPONSE]\n",
    "[unused16]{}[unused17]",
    " to=self<|message|>{}<|eom|><|start|>assistant to=user<|message|>",
    "<|content_thinking|>{}<|end_message|><|message_model|><|content_text|>",
    "<|begin_of_thought|>{}<|end_of_thought|><|begin_of_solution|>",
    "Here is my thought process: {} Here is my response: ",
]
LABELLED_THINKING = "**Thinking:** {}\n\n**Response:** "


@pytest.mark.parametrize("form", [*THINKING, LABELLED_THINKING])
@pytest.mark.parametrize("ending", ["", "<|im_end|>", "<|end|>", "<turn|>", "<｜end▁of▁sentence｜>"])
def test_no_familys_thinking_acts(form, ending):
    thinking = form.format('Move forward 1 m. Look down. answer "3". Done.')
    reading = interpret(f"{thinking}Turn left 90 degrees{ending}")
    assert (reading.command, reading.status, reading.done, reading.answer) == (LEFT, "ok", False, None)


@pytest.mark.parametrize("form", [form for form in THINKING if not form.startswith("{")])
def test_thinking_that_is_cut_off_is_no_reply(form):
    assert not without_thinking(form.partition("{}")[0] + "Move forward 1 m.").strip()


def test_words_that_only_resemble_a_marker_are_kept():
    text = "Analysis: a hall. Here is my response: I think so.<|end|>"
    assert without_thinking(text) == text


CALLS = [
    '<tool_call>\n{"name": "move_forward", "arguments": {"distance": 0.75}}\n</tool_call>',
    "<tool_call>\n<function=move>\n<parameter=direction>\nforward\n</parameter>\n"
    "<parameter=distance>\n0.75\n</parameter>\n</function>\n</tool_call>",
    "<tool_call>move_forward\n<arg_key>distance</arg_key>\n<arg_value>0.75</arg_value>\n</tool_call>",
    '<|tool_call>call:move{direction:<|"|>forward<|"|>,distance:0.75}<tool_call|>',
    '[TOOL_CALLS]move_forward[ARGS]{"distance": 0.75}',
    '[TOOL_CALLS][{"name": "move_forward", "arguments": {"meters": 0.75}}]',
    '<|python_tag|>{"type": "function", "name": "move_forward", "parameters": {"distance": "0.75"}}<|eom_id|>',
    '<function=move_forward>{"distance": 0.75}</function>',
    '<|tool_call_start|>[move(direction="forward", distance=0.75)]<|tool_call_end|>',
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>move_forward<｜tool▁sep｜>{"distance": 0.75}<｜tool▁call▁end｜>',
    '<｜tool▁call▁begin｜>function<｜tool▁sep｜>move_forward\n```json\n{"distance": 0.75}\n```<｜tool▁call▁end｜>',
    '<｜DSML｜tool_calls>\n<｜DSML｜invoke name="move_forward">\n'
    '<｜DSML｜parameter name="distance" '
    'string="false">0.75</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜tool_calls>',
    '<|tool_call_begin|>functions.move_forward:0<|tool_call_argument_begin|>{"distance": 0.75}<|tool_call_end|>',
    '<|open|>tools<|sep|><|open|>call tool="move_forward" index="1"<|sep|><|open|>argument key="distance" '
    'type="number"<|sep|>0.75<|close|>argument<|sep|><|close|>call<|sep|><|close|>tools<|sep|>',
    '<minimax:tool_call><invoke name="move_forward"><parameter name="distance">0.75</parameter></invoke>',
    ']<]minimax[>[<invoke name="move_forward">]<]minimax[>[<distance>0.75'
    "]<]minimax[>[</distance>]<]minimax[>[</invoke>",
    '<|channel|>commentary to=functions.move_forward <|constrain|>json<|message|>{"distance": 0.75}<|call|>',
    '<|START_ACTION|>[{"tool_call_id": "0", "tool_name": "move_forward", "parameters": {"distance_cm": 75}}]',
    '{"tool_calls": [{"type": "function", "function": '
    '{"name": "moveForward", "arguments": "{\\"distance\\": 0.75}"}}]}',
    '{"name": "twin_move", "arguments": {"move": "move forward 0.75 m"}}',
    "{'action': 'move', 'direction': 'forward', 'amount': 75, 'unit': 'cm',}",
    '{"action": {"type": "move_forward", "distance": 0.75}, "reason": "Then I will turn left 90 degrees."}',
    '{"distance": "75 cm", "angle": 0, "action": "MOVE_FORWARD"}',
    '{"move_forward": "0.75 m"}',
    '{"direction": "forward", "distance": 0.75}',
    '{"response": "Move forward 0.75 m."}',
    '{"动作": "前进", "距离": "0.75米"}',
    'Action: move_forward\nAction Input: {"distance": 0.75}',
    '<move direction="forward" distance="0.75"/>',
    "robot.move_forward(distance_m=0.75)",
    'I will call move("forward", distance=0.75).',
    "action=move, direction=forward, distance=0.75",
    "- **Direction**: forward\n- **Action**: move\n- **Distance (m)**: 0.75",
    "<action>move</action><direction>forward</direction><distance>0.75</distance>",
    "| Action | Direction | Amount |\n|---|---|---|\n| Move | Forward | 0.75 m |",
    "| Field | Value |\n|:--|--:|\n| Action | Move |\n| Direction | Forward |\n| Distance | 75 cm |",
    "Action: move forward 0.75 m\nReasoning: I should turn left 90 degrees after that.",
    "<answer>Move forward 0.75 m</answer>",
    "\\[\\boxed{\\text{move forward } 0.75 \\text{ m}}\\]",
    "最终动作：向前走0.75米",
    "行動：前進\n距離：0.75メートル",
    '{"scene": "a hall", "next_move": "move forward 0.75 m"}',
    "Action: MoveAhead (amount: 0.75 m)",
    "Direction: Forward\nAmount: 0.75 m",
    "Direction: left\nDistance: 3 m\nAction: move forward 0.75 m",
    "The final answer is $\\boxed{\\text{move forward 0.75 m}}$",
]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("awaited", [None, ExpectedReply(), ExpectedReply(done=True, answer=True)])
def test_data_gives_its_move_whatever_the_task(call, awaited):
    reading = interpret(call, awaited=awaited)
    assert (reading.command, reading.status, reading.answer) == (FORWARD, "ok", None), reading.notes


@pytest.mark.parametrize("call", CALLS)
def test_a_byte_order_mark_and_windows_line_ends_change_nothing(call):
    assert interpret("\ufeff" + call.replace("\n", "\r\n") + "\r\n\r\n").command == FORWARD


@pytest.mark.parametrize("call", [call for call in CALLS if not call.startswith("I will")])
def test_a_marked_action_takes_back_the_musing_before_it(call):
    assert interpret(f"I should turn right 10 degrees.\n{call}").command == FORWARD


@pytest.mark.parametrize(
    "text",
    [
        '{"thought": "move forward 1 m"}',
        '{"name": "sofa", "direction": "left", "distance": 2}',
        '{"action": "move_to", "x": 3, "y": 3}',
        'Previous action:\n{"action": "move_forward", "distance": 1}',
        'Example: {"action": "move_forward", "distance": 1}',
        "I will not call move_forward(distance=1).",
        "Object: door, Direction: left, Distance: 2 m",
        "| Thing | Direction | Distance |\n|---|---|---|\n| Door | left | 2 m |",
        "| Action | Risk |\n|---|---|\n| Move forward 1 m | wall |\n| Turn left 90 degrees | none |",
        *("前方是走廊。", "门在前方2米处。", "前方2米", "走廊向左转。", "我向前走了1米。", "不要向前移动1米。"),
        *("如果向前走1米，会撞到墙。", "向前走1米会撞墙", "要向左转吗？", "向左转或向右转", "转30度"),
        *("牌子上写着“向左转90度”。", "上一步动作：前进1米", "不要前進", "向前走1-2米", "向前走3秒"),
    ],
)
def test_data_or_chinese_that_orders_nothing_moves_nobody(text):
    reading = interpret(text)
    assert (reading.command, reading.status) == (Command(), "unparsed"), reading.notes


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("前进半米", Command(0.5)),
        ("我将继续向前走75厘米，靠近沙发。", Command(0.75)),
        ("往后退一米五", Command(1.5, 180)),
        ("向左前方移动两米", Command(2, 45)),
        ("沿着走廊向前走1米左右", Command(1)),
        ("向前走两步", Command(1)),
        ("向前1米", Command(1)),
        ("逆时针旋转四十五度", Command(yaw_delta=45)),
        ("右转90°", Command(yaw_delta=-90)),
        ("稍微向右转一点", Command(yaw_delta=-30)),
        ("向後轉", Command(yaw_delta=180)),
        ("向左轉30度，然後前進1公尺。", Command(1, yaw_delta=30)),
        ("前面有墙，所以我决定向左转60度来寻找门。", Command(yaw_delta=60)),
        ("低头看10度", Command(pitch_delta=-10)),
        ("上升0.5米", Command(vertical=0.5)),
        ("原地不动", Command()),
        ("1m前進", Command(1)),
        ("左90度回転", Command(yaw_delta=90)),
    ],
)
def test_a_chinese_order_is_read_as_written(text, command):
    reading = interpret(text)
    assert reading.command == command and reading.status != "unparsed", reading.notes


@pytest.mark.parametrize(
    ("text", "x", "y", "yaw"),
    [
        ("Move forward 1 m, then turn left 90 degrees", 1, 0, 90),
        ("Move forward 1 m. Turn left 90 degrees.", 1, 0, 90),
        ("1. Move left 1 m\n2. Turn right 90 degrees", 0, 1, -90),
        ("[move_forward(1), turn_left(90)]", 1, 0, 90),
        ("1. `move_forward(1)`\n2. `turn_left(90)`", 1, 0, 90),
        ("```python\nturn_left(90)  # face the door\nmove_forward(1)\n```", 0, 1, 90),
        ("前に1m進んでから左に90度回る", 1, 0, 90),
        ("前进1米后左转90度", 1, 0, 90),
        ("先左转90度再前进1米", 0, 1, 90),
        ("Turn left 90 degrees, then move forward 1 m", 0, 1, 90),
        ("Move forward 1 m, but first turn left 90 degrees", 0, 1, 90),
        ("Before moving forward 1 m, turn left 90 degrees.", 0, 1, 90),
        ("Turn left 90 degrees before moving forward 1 m.", 0, 1, 90),
        ("Turn left 90 degrees, move forward 1 m, then turn right 90 degrees", 0, 1, 0),
        ("Move forward 1 m, turn left 90 degrees, then move forward 0.5 m", 1, 0, 90),
        ("I will move forward to the door. Turn left 90 degrees and move forward 1 m.", 0, 1, 90),
        ("I will turn left and move forward 1 m. Turn left 90 degrees.", 0, 1, 90),
    ],
)
def test_a_move_and_a_turn_are_made_in_the_stated_order(text, x, y, yaw):
    reading = interpret(text)
    assert (*reading.command.shift_from(Pose(0, 0, 0)), reading.command.yaw_delta) == pytest.approx((x, y, 0, yaw))
    assert interpret(reading.as_text()).command == reading.command


@given(st.data())
def test_mangled_data_never_raises_and_unparsed_does_nothing(data):
    text = data.draw(mangled(" ".join(data.draw(st.lists(st.sampled_from(CALLS), min_size=1, max_size=2)))))
    reading = interpret(text, awaited=data.draw(st.sampled_from([None, ExpectedReply(done=True, answer=True)])))
    assert reading.status != "unparsed" or (reading.command, reading.done, reading.answer) == (Command(), False, None)


@pytest.mark.parametrize(
    ("reply", "command"),
    [
        ('```json\n{"action": "move", "direction": "left", "distance_cm": 50}\n```', Command(0.5, 90)),
        ('<tool_call>{"name": "turnRight", "arguments": {"degrees": 30}}</tool_call>', Command(yaw_delta=-30)),
        ("move_forward(distance=1)\nturn_left(angle=90)", Command(1, -90, 90)),
    ],
)
def test_a_movement_in_data_is_built_without_reading_any_english(reply, command, monkeypatch):
    monkeypatch.delattr("simyard.embodied.language.grammar.english.phrases_in")
    assert interpret(reply).command == command
