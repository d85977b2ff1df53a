import math
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.mangling import mangled

from simyard.embodied.language.command import Command
from simyard.embodied.language.interpreter import MAX_REPLY_CHARS, interpret
from simyard.embodied.language.meaning import InterpreterConfig


def move(distance, bearing=0, **more):
    return Command(distance=distance, bearing=bearing, **more)


def turn(angle, **more):
    return Command(yaw_delta=angle, **more)


def gaze(angle):
    return Command(pitch_delta=angle)


EXACT = {
    "The yellow box is ahead. I'll move forward 75 centimeters.": move(0.75),
    "The JAXA logo is on the panel ahead and slightly to the right. I will move forward 1 m to get closer.": move(1),
    "move back 50cm": move(0.5, 180),
    "Walk 3 feet to the left.": move(0.9144, 90),
    "step right 12 inches": move(0.3048, -90),
    "go forward 5 feet 6 inches": move(1.6764),
    "move forward 1 m (100 cm)": move(1),
    "Move forward 1,5 m": move(1.5),
    "Move forward 1,200 mm": move(1.2),
    "move forward .5 m.": move(0.5),
    "move forward 1½ metres": move(1.5),
    "Move forward half a meter": move(0.5),
    "Move forward a meter and a half": move(1.5),
    "walk one and a half meters forward": move(1.5),
    "move forward three quarters of a meter": move(0.75),
    "move forward zero point five meters": move(0.5),
    "Move ahead seventy-five centimetres": move(0.75),
    "move forward around 2 m": move(2),
    "move forward -1 m": move(1, 180),
    "ＭＯＶＥ ＦＯＲＷＡＲＤ １．５ ｍ": move(1.5),
    "back up 1 m": move(1, 180),
    "advance 2 yards": move(1.8288),
    "move diagonally left 1 m": move(1, 45),
    "move 1 m diagonally back to the right": move(1, -135),
    "move forward and to the right 1 m": move(1, -45),
    "move 1 m at bearing -30 degrees": move(1, -30),
    "Move forward toward the door by 2 m.": move(2),
    "I'm going to walk forward 2 m toward the door that is 5 m away on the left.": move(2),
    "Let's go ahead and move forward 1 m.": move(1),
    "Moving forward 1 m.": move(1),
    "I need to keep moving forward 1 m.": move(1),
    "The best action is to move left 1 m.": move(1, 90),
    "To get closer I will move forward 1 m.": move(1),
    "The path is clear, move forward 1 m": move(1),
    "I don't see the logo so I will turn left 45 degrees.": turn(45),
    "I can't see it yet. Turn left 45 degrees to see if it is there.": turn(45),
    "forward 2 m": move(2),
    "move_forward(0.5m)": move(0.5),
    "fly up 30 cm": Command(vertical=0.3),
    "descend 1 m": Command(vertical=-1),
    "turn right 30 degrees": turn(-30),
    "Turn 90° to the left": turn(90),
    "turn left, about 20 degrees": turn(20),
    "rotate clockwise by forty-five degrees": turn(-45),
    "rotate 45 degrees counter-clockwise": turn(45),
    "turn anticlockwise one hundred and twenty degrees": turn(120),
    "make a 90-degree right turn": turn(-90),
    "make a quarter turn to the left": turn(90),
    "turn left 0.5 radians": turn(math.degrees(0.5)),
    "turn around": turn(180),
    "turn 180 degrees": turn(180),
    "Turn: left 30 degrees": turn(30),
    "look up 30 degrees": gaze(30),
    "tilt the camera down by 10 degrees": gaze(-10),
    "turn right 30 degrees and move forward 1 m": move(1, yaw_delta=-30),
    "Turn left 10 degrees, look down 5 degrees, then walk 2 m forward.": move(2, yaw_delta=10, pitch_delta=-5),
    "Move forward 1 m and stop.": move(1),
    "Move forward 1 m. Then wait.": move(1),
    "Move forward 2 m. Actually, move left 1 m.": move(1, 90),
    "I will move forward 2 m. No, I'll turn left 90 degrees instead.": turn(90),
    "Don't turn left, move forward 1 m.": move(1),
    "I won't move forward; I will turn right 15 degrees.": turn(-15),
    "Instead of moving forward, I'll turn left 15 degrees.": turn(15),
    "Turn left 20 degrees, not right.": turn(20),
    "I moved forward 1 m before. Now turn left 20 degrees.": turn(20),
    "Looking left, I see a door. I will move forward 1 m.": move(1),
    "Move forward 1 m. The door is 3 m to the left.": move(1),
    "**Action:** move *forward* `1.5 m`": move(1.5),
    "## Reasoning\nI should turn left.\n\n## Action\n- Move forward **2 m**": move(2),
    "1. Turn left 30 degrees\r\n2. Move forward 1 m": move(1, yaw_delta=30),
    "Step 1: turn left 30 degrees. Step 2: move forward 1 m.": move(1, yaw_delta=30),
    '```json\n{"action": "move forward 1 m"}\n```': move(1),
    "Previous action: turn left 90 degrees\nI will move forward 1 m": move(1),
    "<think>Maybe turn left 90 degrees.</think>Move forward 1 m.": move(1),
    "turn left 90 degrees</think>\nMove forward 1 m.": move(1),
    "stay": Command(),
    "I'll wait here.": Command(),
    "Don't move.": Command(),
    "Move forward 1 m. Actually, I'll stay where I am.": Command(),
    "前に1.5メートル進む": move(1.5),
    "１．５メートル前に進みます。": move(1.5),
    "後ろに50センチ下がる": move(0.5, 180),
    "左へ二メートル移動します": move(2, 90),
    "1メートル半前進": move(1.5),
    "前に1メートル50センチ進む": move(1.5),
    "右斜め前に1m進む": move(1, -45),
    "そのまま前に1m進んでください": move(1),
    "ドアが見えるので、前に1m進みます。": move(1),
    "ロゴは右の壁にあります。次は右に30度回ります。": turn(-30),
    "前に 1 m 進む": move(1),
    "前に2m": move(2),
    "右に30度回る": turn(-30),
    "左に四十五度回転する": turn(45),
    "時計回りに90度回転します": turn(-90),
    "反時計回りに９０度回る": turn(90),
    "もう一度右に30度回る": turn(-30),
    "振り返る": turn(180),
    "30度上を見る": gaze(30),
    "視線を10度下げる": gaze(-10),
    "右に30度回って前に1m進む": move(1, yaw_delta=-30),
    "左に20度回転し、前に1m進みます": move(1, yaw_delta=20),
    "前には進まず、右に30度回る": turn(-30),
    "止まる": Command(),
    "そのまま": Command(),
    "動かない": Command(),
}
WITH_DEFAULTS = {
    "move forward": move(0.5),
    "I will walk backwards slowly": move(0.5, 180),
    "take two steps forward": move(1),
    "take a step back": move(0.5, 180),
    "move 2 m": move(2),
    "2 m": move(2),
    "Walk down the corridor 2 m": move(2),
    "move forward 2": move(2),
    "turn left": turn(30),
    "turn slightly to the right": turn(-30),
    "turn left 45": turn(45),
    "look right": turn(-30),
    "look down": gaze(-15),
    "見上げる": gaze(15),
    "前に進む": move(0.5),
    "三歩前に歩く": move(1.5),
    "右を向く": turn(-30),
    "ドアに向かって1m進む": move(1),
}
NO_ORDER = [
    "",
    "The hatch is on the right",
    "The door is 2 m ahead.",
    "There is a box 1.5 meters to the left.",
    "I see a sofa about 3 feet in front of me, 30 degrees to the right.",
    "There's a box. Two meters to the left.",
    "2 m ahead there is a wall.",
    "Two meters ahead, a door stands open.",
    "Distance to the wall: 2 m",
    "Left: 2 m",
    "Back wall is 3 m away.",
    "The corridor turns left after 3 m.",
    "The stairs go up 3 m.",
    "The stairs are narrow and go up 3 m.",
    "The pipes run forward 2 m, then turn left.",
    "A person is walking forward 2 m away.",
    "The windows face left.",
    "I am facing left.",
    "Position (1.0, 2.0) m, heading 90 degrees, yaw -90 degrees, gaze +0 degrees.",
    "I am looking up at the ceiling.",
    "I am 2 m from the door.",
    "It is a 2 m walk to the door.",
    "I moved forward 1 m.",
    "Moving forward 2 m would hit the wall.",
    "If I move forward 2 m, I will hit the wall.",
    "I could move forward 1 m.",
    "Should I turn left 90 degrees?",
    'The sign says "turn left 90 degrees".',
    "Example: move forward 1 m",
    "Do not move forward 2 m.",
    "I shouldn't turn left or move forward.",
    "I can’t go forward.",
    "Never walk back 1 m.",
    "Move forward 1 m. No, don't move forward.",
    "forward",
    "Step 3",
    "Walk to the door on the left.",
    "Go up the stairs.",
    "look around the corner",
    "turn 30 degrees",
    "turn 30 degrees and move forward 1 m",
    "turn left or right",
    "move forward 1-2 m",
    "move forward 1 or 2 meters",
    "move forward 3 furlongs",
    "move forward for 3 seconds",
    "move forward 1/0 m",
    "move forward 1e999 m",
    "move forward 99999999999999999999999 m",
    "move diagonally 1 m",
    "turn left 2 m",
    "<think>I will move forward 1 m",
    "ドアは2メートル前にあります。",
    "右に箱が見えます。",
    "2m先に壁がある",
    "廊下は右に曲がる。",
    "通路が右に曲がっています。",
    "右に曲がる廊下があります。",
    "前に1m進んだ。",
    "前に1m進んで右に曲がりました。",
    "前に2m進むと壁にぶつかります。",
    "前に進まない",
    "前に1m進んではいけない",
    "右に回りません",
    "前に進みますか？",
    "看板に「右に曲がる」と書いてあります。",
]


@pytest.mark.parametrize(
    ("table", "text"), [(t, text) for t in ("ok", "partial") for text in (EXACT if t == "ok" else WITH_DEFAULTS)]
)
def test_an_order_is_read_as_written(table, text):
    reading = interpret(text)
    assert asdict(reading.command) == pytest.approx(asdict((EXACT | WITH_DEFAULTS)[text])), reading.notes
    assert reading.status == table, reading.notes


@pytest.mark.parametrize("text", NO_ORDER)
def test_what_is_not_a_clear_order_is_unparsed_and_says_why(text):
    reading = interpret(text)
    assert (reading.command, reading.status) == (Command(), "unparsed"), reading.notes
    assert reading.notes


@pytest.mark.parametrize("text", ["move forward 2² m", "turn left 10¹ degrees", "前に2²メートル進む"])
def test_a_power_is_never_read_as_more_digits(text):
    reading = interpret(text)
    assert reading.status != "ok" and reading.command.distance < 22 and reading.command.yaw_delta < 101


def test_notes_show_what_each_word_became():
    notes = interpret("I'll move forward 75 centimeters.").notes
    assert notes == ("'75 centimeters' -> 0.75 m", "'forward' -> bearing +0 deg")


def test_defaults_come_from_the_config():
    config = InterpreterConfig(default_step=0.8, default_turn=10, default_pitch=7, diagonal_bearing=30)
    assert interpret("turn right, look up, move diagonally left", config).command == Command(0.8, 30, -10, 7)


@pytest.mark.parametrize(
    ("text", "speech", "command"),
    [
        ('Say "Turn left 90 degrees, Bo!" and move forward 1 m.', "Turn left 90 degrees, Bo!", move(1)),
        ("I will say: come here and move forward 2 m", "come here and move forward 2 m", Command()),
        ("「右に曲がってください」と言う。前に1m進む。", "右に曲がってください", move(1)),
        ('Bo said "move back 1 m". I will stay.', None, Command()),
        ('I will not say "hello". Stay.', None, Command()),
    ],
)
def test_spoken_words_are_heard_and_never_move_the_speaker(text, speech, command):
    reading = interpret(text)
    assert (reading.speech, reading.command, reading.status) == (speech, command, "ok")


def test_an_overlong_reply_is_refused():
    assert "limit" in interpret("move forward 1 m. " * MAX_REPLY_CHARS).notes[0]


hundredths = st.integers(-300, 300).map(lambda n: n / 100)
commands = st.builds(
    lambda distance, bearing, *rest: Command(abs(distance), bearing if distance else 0, *rest),
    hundredths, st.integers(-179, 180), st.integers(-180, 180), st.integers(-80, 80), hundredths,
)  # fmt: skip
descriptions = st.builds(
    "{} {} {} {} {}.".format,
    st.sampled_from(["The door", "A red box", "It", "My target", "The left wall", "The stairs", "That walk"]),
    st.sampled_from(["is", "is about", "lies", "extends", "seems to be", "goes", "go", "turns", "appears to move"]),
    st.sampled_from(["2", "0.75", "three", "４５", "half a"]),
    st.sampled_from(["m", "meters", "cm", "feet", "degrees", "steps"]),
    st.sampled_from(["ahead", "forward", "to the left", "right", "behind me", "up", "away", "clockwise"]),
)


@given(commands)
def test_any_command_survives_being_written_and_read(command):
    reading = interpret(command.as_text())
    assert (reading.command, reading.status) == (command, "ok")


@given(st.lists(descriptions, min_size=1, max_size=3))
def test_a_description_never_moves_the_agent(sentences):
    assert interpret(" ".join(sentences)).command == Command()


@given(descriptions, commands, descriptions)
def test_descriptions_around_an_order_do_not_change_it(before, command, after):
    assert interpret(f"{before} I will {command.as_text()}. {after}").command == command


words = st.sampled_from(sorted({word for text in [*EXACT, *WITH_DEFAULTS, *NO_ORDER] for word in text.split()}))


@given(st.text() | st.lists(words, max_size=12).map(" ".join))
def test_any_text_gives_a_finite_command_and_unparsed_never_moves(text):
    reading = interpret(text)
    assert all(map(math.isfinite, asdict(reading.command).values()))
    assert reading.status != "unparsed" or reading.command == Command()


@given(st.data())
def test_an_order_that_is_mangled_gives_a_finite_command_and_unparsed_never_moves(data):
    reading = interpret(data.draw(mangled(data.draw(commands).as_text())))
    assert all(map(math.isfinite, vars(reading.command).values())) and reading.command.distance >= 0
    assert reading.status != "unparsed" or reading.command == Command()
