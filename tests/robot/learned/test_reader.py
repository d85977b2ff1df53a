"""The shipped language network, read through `Reader`."""

from pathlib import Path

import onnxruntime
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from simyard.robot.benchmarks.libero.tasks import list_tasks
from simyard.robot.policies.learned import reader as reader_module
from simyard.robot.policies.learned.reader import MOST_STEPS, Reader
from simyard.robot.policies.learned.steps import NotUnderstood, Verb

WEIGHTS = Path(reader_module.__file__).parent / "weights" / "language.onnx"
BOWLS = [
    "between the plate and the ramekin",
    "next to the ramekin",
    "at the centre of the table",
    "on the cookie box",
    "in the top drawer",
    "on the ramekin",
    "next to the cookie box",
    "on the stove",
    "next to the plate",
    "on the cabinet",
]
GROCERIES = [
    "alphabet soup",
    "cream cheese",
    "salad dressing",
    "bbq sauce",
    "ketchup",
    "tomato sauce",
    "butter",
    "milk",
    "chocolate pudding",
    "orange juice",
]
LIBERO = {
    "libero_spatial": [f"put the bowl {where} on the plate" for where in BOWLS],
    "libero_object": [f"put the {grocery} in the basket" for grocery in GROCERIES],
    "libero_goal": [
        "open the middle drawer",
        "put the bowl on the stove",
        "put the wine bottle on the cabinet",
        "open the top drawer; put the bowl in the top drawer",
        "put the bowl on the cabinet",
        "put the plate in front of the stove",
        "put the cream cheese in the bowl",
        "turn on the stove",
        "put the bowl on the plate",
        "put the wine bottle on the wine rack",
    ],
    "libero_10": [
        "put the alphabet soup in the basket; put the tomato sauce in the basket",
        "put the cream cheese in the basket; put the butter in the basket",
        "turn on the stove; put the moka pot on the stove",
        "put the bowl in the bottom drawer; close the bottom drawer",
        "put the white mug on the left plate; put the yellow and white mug on the right plate",
        "put the book in the back caddy",
        "put the white mug on the plate; put the chocolate pudding to the right of the plate",
        "put the alphabet soup in the basket; put the cream cheese in the basket",
        "put every moka pot on the stove",
        "put the yellow and white mug in the microwave; close the microwave",
    ],
}


@pytest.fixture(scope="module")
def reader():
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return Reader(onnxruntime.InferenceSession(WEIGHTS, options))


def reading(reader, instruction):
    return "; ".join(map(str, reader.read(instruction)))


@pytest.mark.parametrize("suite", LIBERO)
def test_reads_liberos_own_instructions(reader, suite):
    assert [reading(reader, task.instruction) for task in list_tasks(suite)] == LIBERO[suite]


@pytest.mark.parametrize(
    ("instruction", "steps"),
    [
        ("pick up the bowl", "pick the bowl"),
        ("put it on the plate", "put it on the plate"),
        ("put it down", "put it on the table"),
        ("close it", "close it"),
        ("Switch the hob off, please.", "turn off the stove"),
        ("pick_up_the_milk_and_place_it_in_the_basket", "put the milk in the basket"),
        ("Pick the akita black bowl on the stove and place it on the plate", "put the bowl on the stove on the plate"),
        ("put the bowl next to the plate", "put the bowl next to the plate"),
        ("Lay the bottle in the wine holder", "put the wine bottle on the wine rack"),
        (
            "put the wine bottle on the plate, then turn on the stove",
            "put the wine bottle on the plate; turn on the stove",
        ),
        (
            "Before you close the microwave, put the butter in the basket.",
            "put the butter in the basket; close the microwave",
        ),
    ],
)
def test_reads_single_steps_and_new_combinations(reader, instruction, steps):
    assert reading(reader, instruction) == steps


@pytest.mark.parametrize(
    ("instruction", "steps"),
    [
        ("Throw the ketchup in the basket for the hot dogs", "put the ketchup in the basket"),
        ("I can't reach the bowl on the cabinet, so put it on the plate", "put the bowl on the cabinet on the plate"),
        ("There's a bowl on the stove. Put that bowl on the plate.", "put the bowl on the stove on the plate"),
        ("We need ketchup, so put the bottle in the basket.", "put the ketchup in the basket"),
        ("The stove is off. Switch the stove on.", "turn on the stove"),
        ("One pot won't be enough, so put both moka pots on the stove.", "put every moka pot on the stove"),
        ("Rack the wine", "put the wine bottle on the wine rack"),
        ("The plate is where the bowl should go", "put the bowl on the plate"),
        ("bowl (on the ramekin) -> plate", "put the bowl on the ramekin on the plate"),
        (
            "Put one moka pot on the stove, then the other",
            "put the moka pot on the stove; put the other moka pot on the stove",
        ),
        (
            "Put the bowl in the top drawer (you'll have to open it)",
            "open the top drawer; put the bowl in the top drawer",
        ),
    ],
)
def test_reads_asides_second_mentions_and_notes(reader, instruction, steps):
    assert reading(reader, instruction) == steps


@pytest.mark.parametrize(
    "instruction",
    [
        "",
        "how are you today?",
        "mets le bol sur l'assiette",
        "do not touch the milk",
        "don't open the top drawer",
        "stop",
        "is the stove on?",
        "put the blue mug on the plate",
        "put the white bowl on the plate",
        "pour the wine into the bowl",
        "open the gripper",
        "open the plate",
        "turn on the bowl",
        "pick up the stove",
        "put the bowl",
        "there's a bowl on the stove",
        "throw the bowl at the wall",
        "close the top drawer and then put the bowl in the top drawer",
        "open the top drawer and wipe the table",
        "put the milk, the butter, the ketchup, the soup and the pudding in the basket",
    ],
)
def test_refuses_what_the_arm_cannot_do(reader, instruction):
    with pytest.raises(NotUnderstood):
        reader.read(instruction)


def test_a_refusal_quotes_the_words_at_fault(reader):
    with pytest.raises(NotUnderstood, match="'banana'"):
        reader.read("put the banana in the basket")


@pytest.mark.parametrize("padding", [" please" * 10_000, "!" * 100], ids=["characters", "pieces"])
def test_refuses_long_text_rather_than_reading_part_of_it(reader, padding):
    with pytest.raises(NotUnderstood, match="longer than"):
        reader.read("turn on the stove" + padding)


WORDS = st.sampled_from(["put", "open", "close", "it", "the", "bowl", "drawer", "on", "in", "and", "between", "plate"])


@given(st.text() | st.lists(WORDS, max_size=12).map(" ".join))
@example("open the \ud800 drawer")
@example("[PAD] [CLS] [SEP]")
def test_any_text_gives_whole_steps_or_a_refusal(reader, text):
    try:
        steps = reader.read(text)
    except NotUnderstood as refusal:
        assert str(refusal)
    else:
        assert 1 <= len(steps) <= MOST_STEPS
        assert all((step.verb is Verb.PUT) == bool(step.place) == bool(step.relation) for step in steps)


def test_the_file_is_small_and_names_no_source_file():
    content = WEIGHTS.read_bytes()
    assert len(content) < 17_000_000
    assert b"network.py" not in content
