import pytest
from hypothesis import given
from hypothesis import strategies as st

from simyard.embodied.camera import CameraConfig
from simyard.errands.agents.language import read_action
from simyard.errands.events import PHRASES, Action
from simyard.errands.names import COLOURS, KINDS

CAMERA = CameraConfig()


@pytest.mark.parametrize(
    ("reply", "reading"),
    [
        ("The fridge is shut, so I should open it.\nAction: **open pixel (300, 200)**", "open pixel (300, 200)"),
        ("I will pick up the red mug at pixel [12, 34].", "pick up pixel (12, 34)"),
        ('Put it on <point x="50.0" y="25.0">table</point>', "put down at pixel (256, 96)"),
        ("<think>give up?</think>Hand it to Maya at pixel x=7, y=9", "give to pixel (7, 9)"),
        ("Ask Maya about her mug", "ask about the mug"),
        ('Action: ask "Where is the blue book?"', "ask about the blue book"),
        ("Where is your bowl?", "ask about the bowl"),
        ("I cannot open it from here.\nturn left 30 degrees", "turn left 30 degrees"),
        ("go to pixel (100, 300)", "go to pixel (100, 300)"),
        ("Wait.", "wait"),
    ],
)
def test_a_clear_reply_is_read(reply, reading):
    assert str(read_action(reply, CAMERA)) == reading


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "do not open pixel (3, 4)",
        "open the fridge",
        "open it and pick up pixel (3, 4)",
        "move forward 1 m and open pixel (3, 4)",
        "open pixel (3, 4) or pixel (5, 6)",
        "ask about the teapot",
        "I will not give up",
        "look around",
        "open " + "x" * 600,
    ],
)
def test_what_could_be_two_actions_or_none_does_nothing(reply):
    assert read_action(reply, CAMERA) == Action("unclear")


def test_a_model_points_in_its_own_unit():
    assert read_action("open pixel (500, 500)", CAMERA, "thousandths").pixel == (256, 192)


@given(
    st.builds(Action, st.sampled_from(list(PHRASES)), pixel=st.tuples(st.integers(0, 511), st.integers(0, 383)))
    | st.builds(Action, st.just("ask"), kind=st.sampled_from(KINDS), colour=st.sampled_from([None, *COLOURS]))
)
def test_an_action_is_read_back_from_its_own_words(action):
    assert read_action(str(action), CAMERA) == action
