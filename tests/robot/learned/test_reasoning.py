import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from simyard.robot.policies.learned import turns
from simyard.robot.policies.learned.arm import Arm, Hand, Stalled
from simyard.robot.policies.learned.grounding import matches
from simyard.robot.policies.learned.keyposes import Keypose
from simyard.robot.policies.learned.obstacles import Obstacles, hand_points
from simyard.robot.policies.learned.parts import Part, Thing
from simyard.robot.policies.learned.scene_memory import SceneMemory
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Which
from simyard.robot.policies.learned.vision import Sighting, View


def _thing(part, *position):
    return Thing(part, np.array(position, float))


def _view(*things, error=0.003, is_wrist=True):
    """A camera that looks down from 0.4 m, in whose picture only these are found."""
    camera = np.column_stack([turns.DOWN, (0, 0, 0.4)])
    sightings = [Sighting(thing, error**2 * np.eye(3), 0.1, 0.9) for thing in things]
    return View(sightings, camera, 0, is_wrist, np.zeros((32, 32), int))


def test_rotations_agree_with_scipy():
    for rotation in Rotation.random(200, rng=0):
        assert np.allclose(turns.from_vector(rotation.as_rotvec()), rotation.as_matrix())
        assert np.allclose(turns.as_vector(rotation.as_matrix()), rotation.as_rotvec())


@pytest.mark.parametrize("seed", range(20))
def test_a_mention_picks_the_same_bowl_wherever_the_scene_is_and_in_any_order(seed):
    rng = np.random.default_rng(seed)
    places = {"on": (0.2, -0.2, 0.055), "between": (0, 0.1, 0.025), "beside": (0.25, 0.13, 0.025)}
    bowls = {name: _thing(Part.BOWL, *place) for name, place in places.items()}
    others = [
        _thing(Part.STOVE, 0.2, -0.2, 0.015),
        _thing(Part.PLATE, 0.12, 0.1, 0.01),
        _thing(Part.RAMEKIN, -0.12, 0.1, 0.02),
    ]
    things, shift = [*bowls.values(), *others], rng.uniform(-0.2, 0.2, 3)
    for thing in things:
        thing.position += shift + rng.normal(0, 0.005, 3)
    rng.shuffle(things)

    def found(relation=None, *landmarks, which=None):
        return matches(Mention(Noun.BOWL, which, relation, tuple(map(Mention, landmarks))), things, shift)[:1]

    assert found(Relation.ON, Noun.STOVE) == found(which=Which.LEFT) == [bowls["on"]]
    assert (
        found(Relation.BETWEEN, Noun.PLATE, Noun.RAMEKIN) == found(Relation.BESIDE, Noun.RAMEKIN) == [bowls["between"]]
    )
    assert found(Relation.FRONT_OF, Noun.PLATE) == [bowls["beside"]]
    assert found(Relation.ON, Noun.CABINET) == []


def test_the_front_camera_does_not_wear_down_what_the_wrist_saw():
    scene = SceneMemory(0)
    scene.see(_view(_thing(Part.MILK, 0, 0, 0.07)))
    for _ in range(50):
        scene.see(_view(_thing(Part.MILK, 0.04, 0, 0.07), error=0.025, is_wrist=False))
    assert [thing.position[0] for thing in scene.things] == [0]


def test_a_thing_that_moves_stays_one_thing_and_one_that_goes_is_forgotten():
    scene = SceneMemory(0)
    scene.see(_view(_thing(Part.MILK, 0, 0, 0.07)))
    (milk,) = scene.things
    scene.see(_view(_thing(Part.MILK, 0.09, 0, 0.07)))
    assert scene.things == [milk] and milk.position[0] == pytest.approx(0.09, abs=0.003)
    for _ in range(5):
        scene.see(_view())
    assert scene.things == []


def test_the_hand_rises_for_what_is_on_its_path_and_for_nothing_else():
    start, end, points = np.array([0, 0, 0.05]), np.array([0.3, 0, 0.05]), hand_points(0.08) @ turns.DOWN
    in_the_way, aside = (Obstacles([_thing(Part.MILK, 0.08, y, 0.066)], 0) for y in (0, 0.3))
    assert in_the_way.floor(points, start, end) > 0.132 and aside.floor(points, start, end) < 0.05


def test_a_hand_that_does_not_move_has_stalled_unless_it_was_meant_to_touch():
    hand = Hand(np.zeros(3), turns.DOWN, 0.08)

    def followed(may_stall):
        arm, keyposes = Arm(hand), [Keypose(np.array([0.1, 0, 0]), turns.DOWN, 0.08, 0.01, may_stall)]
        for calls in range(9):
            if arm.advance(keyposes):
                return calls
            assert arm.actions(keyposes, -np.inf)[0, 0] > 0.5
            arm.sense(hand, 5)

    assert followed(may_stall=True) == 1
    with pytest.raises(Stalled):
        followed(may_stall=False)
