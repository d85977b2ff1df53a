import contextlib
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.robot import of_type, run_robot

from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.skills.collision_checker import CollisionChecker
from simyard.robot.skills.grounding import NotUnderstood, spot_of
from simyard.robot.skills.language import read
from simyard.robot.skills.placements import PlacementCandidates
from simyard.robot.skills.scene_model import SceneModel


@pytest.fixture(scope="module")
def kitchen():
    with LiberoSimulator(find_task("libero_spatial", 4)) as simulator:
        simulator.reset(0)
        world = SceneModel(simulator.items.layout)
        world.update(simulator.scene_state())
    return world


def _read(world, text):
    return [
        (s.verb, s.item and s.item.name, s.place and (s.place.region or s.place.item.name))
        for s in read(world, text, None)
    ]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Pick up the bowl in the top drawer, then place it on the plate.", [("put", "akita_black_bowl_1", "plate_1")]),
        ("put the black bowl on the cabinet on the stove", [("put", "akita_black_bowl_2", "flat_stove_1_cook_region")]),
        ("please grab the cookie box", [("pick", "cookies_1", None)]),
        ("turn the stove on", [("turnon", None, "flat_stove_1")]),
        ("move gripper toward the ramekin", [("reach", None, "glazed_rim_porcelain_ramekin_1")]),
        ("open the gripper", [("release", None, None)]),
        ("push in the top drawer", [("close", None, "wooden_cabinet_1_top_region")]),
        ("pull open the middle drawer", [("open", None, "wooden_cabinet_1_middle_region")]),
    ],
)
def test_instructions_are_read_against_the_scene(kitchen, text, steps):
    assert _read(kitchen, text) == steps


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pick up the bowl", "could be any of"),
        ("pick up the banana", "nothing here is called"),
        ("do not pick up the plate", "does not start with an action"),
        ("pick up the plate and do not put it on the stove", "nothing here is called"),
        ("place it on the plate", "nothing is held"),
        ("pick up the stove", "fixed in place"),
        ("open the plate", "no part that moves"),
        ("open the drawer", "which drawer"),
        ("", "does not start"),
        ("put " * 200, "longer than"),
    ],
)
def test_nothing_is_guessed(kitchen, text, cause):
    with pytest.raises(NotUnderstood, match=cause):
        read(kitchen, text, None)


WORDS = "put pick up the on in of and it them both next to between left top drawer bowl plate stove open close at"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=14))
def test_any_words_are_read_or_refused(kitchen, words):
    with contextlib.suppress(NotUnderstood):
        assert all(step.item is None or step.item.movable for step in read(kitchen, " ".join(words), None))


def test_the_policy_is_shown_nothing_of_the_goal():
    with LiberoSimulator(find_task("libero_90", 12)) as one, LiberoSimulator(find_task("libero_90", 13)) as other:
        assert one.goal.predicates != other.goal.predicates
        assert one.items.layout == other.items.layout


@pytest.mark.parametrize(
    ("suite", "task"),
    [
        ("spatial", 0),
        ("object", 3),
        ("goal", 0),
        ("goal", 5),
        ("10", 2),
        ("90", 0),
        ("90", 16),
        ("90", 39),
        ("90", 6),
        ("90", 35),
    ],
    ids=["place", "drop in", "open", "push", "turn on", "close", "stack", "turn off", "bottom drawer", "microwave"],
)
def test_each_skill_solves_a_task(suite, task):
    summary, _ = run_robot(suite=suite, task=task, first_init_state=20)
    assert (summary.outcome["successes"], summary.outcome["policy"]) == (1, "skills (privileged stand-in)")


def test_a_wrong_instruction_is_carried_out_and_fails_the_task():
    summary, events = run_robot(suite="goal", task=8, instruction="put the bowl on the stove")
    assert (summary.outcome["failures"], summary.outcome["errors"]) == (1, 0)
    assert of_type(events, "end")[0]["cause"] == "misplaced"


def test_placements_come_cheapest_first_and_only_as_they_are_asked_for(kitchen):
    (step,), checker = read(kitchen, "put the cookie box on the plate", None), CollisionChecker(kitchen)
    with mock.patch.object(checker, "item_clearance", wraps=checker.item_clearance) as checks:
        candidates = PlacementCandidates(kitchen, checker, step.item, spot_of(kitchen, step.place))
        checks_for_one, costs = checks.call_count, [each.cost for each in candidates]
        checks_for_all = checks.call_count
        assert [each.cost for each in candidates] == costs == sorted(costs)
        assert costs[0] == candidates.least_cost and checks.call_count == checks_for_all > 5 * checks_for_one


# Each share is at most 10 points under the published rate.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("suite", "share"), [("spatial", 0.9), ("object", 0.93), ("goal", 0.9), ("10", 0.83), ("90", 0.92)]
)
def test_each_suite_is_solved_often_enough_from_other_initial_states(suite, share):
    summary, _ = run_robot(suite=suite, first_init_state=40, episodes=1 if suite == "90" else 3)
    assert summary.outcome["success_rate"] >= share and not summary.outcome["errors"]
