from collections import Counter

import numpy as np
import pytest
from support.scenes import ROOM, box, load, write_stage
from support.twin_runs import run_in_room

from simyard import twin
from simyard.embodied.camera import CameraConfig
from simyard.embodied.renderer import SoftwareRenderer
from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.scenes.building.objects import things_present
from simyard.scenes.generate.catalogue import THINGS
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.placement import best_floor_spot
from simyard.spatial.pose import Pose
from simyard.twin.config import AgentSettings, TaskConfig
from simyard.twin.episode.setup import episode_maker, in_episode
from simyard.twin.runner import run_session
from simyard.twin.session import Session, open_scene, resolve_config
from simyard.twin.sim.body import AgentBody
from simyard.twin.sim.starts import StartFinder
from simyard.twin.tasks.episodes import EpisodeMaker

CAMERA = CameraConfig(width=96, height=72)
CRATES = box("Crate_1", (0.2, 2, 0), (0.8, 2.6, 0.6)) + box("Crate_2", (9, 0.2, 0), (9.6, 0.8, 0.6))
CORNERS = {"Lamp_1": (0.1, 0.1), "Lamp_2": (0.1, 1), "Bin": (9.5, 0.1), "Safe": (4.5, 0.1), "Drum": (9.5, 2)}
FURNISHED = ROOM + "".join(box(name, (x, y, 0), (x + 0.4, y + 0.4, 0.9)) for name, (x, y) in CORNERS.items())
NAMES = ("lamp", "bin", "safe", "drum")


def _run(baseline, body=ROOM, duration=40, seed=0, **task):
    scene, simulation = {"usd_path": write_stage(body, name="own.usda")}, {"duration": duration, "seed": seed}
    return run_in_room(scene=scene, task=task, agents={"baseline": baseline}, simulation=simulation)


def _maker(body):
    space = CollisionWorld(load(body))
    renderer = SoftwareRenderer(space)
    return EpisodeMaker(AgentBody(space, AgentSettings()), (2.0, 3.0, 0.0), CAMERA, renderer), space.scene, renderer


def _shown(scene, renderer, eyes):
    prims = np.unique([renderer.render(CAMERA, eye).prim_ids for eye in eyes])
    return {scene.prim_paths[prim] for prim in prims if prim >= 0}


@pytest.mark.parametrize("goal", [{"reach": "red box"}, {"see": "red box"}, {"visit": ["blue box", "red box"]}])
def test_the_oracle_says_done_on_arrival_and_not_before(goal):
    summary, events = _run("shortest_path", goal=goal | {"needs_done": True})
    assert summary.outcome["spl"] > 0.95 and [event.get("done") for event in events].index(True) == len(events) - 1
    assert 'Say "done" when you are' in open_run(summary.run_dir).config()["task"]["prompt"]


def test_the_random_baseline_says_done_only_where_it_counts():
    assert _run("random", duration=100, goal={"reach": "red box", "needs_done": True})[1][-1]["done"]
    assert not any(event.get("done") for event in _run("random", duration=60, goal={"reach": "red box"})[1])


def test_the_oracle_looks_at_all_the_evidence_before_it_answers():
    summary, events = _run("shortest_path", ROOM + CRATES, question={"count": "crate"})
    assert summary.outcome["success"] and events[-1]["answer"] == "2"
    _, scene, renderer = _maker(ROOM + CRATES)
    eyes = [Pose(**event["pose_before"] | {"z": 1.6}) for event in events]
    shown = _shown(scene, renderer, eyes)
    assert {"/Crate_1", "/Crate_2"} <= shown


def test_the_oracle_answers_on_its_last_decision_at_the_latest():
    summary, events = _run("shortest_path", ROOM + CRATES, duration=3, question={"count": "crate"})
    assert summary.outcome["success"] and len(events) == 3


def test_the_oracle_passes_over_evidence_that_shows_from_nowhere():
    summary, events = _run("shortest_path", ROOM + box("Crate", (12, 1, 0), (13, 2, 1)), question={"count": "crate"})
    assert summary.outcome["success"] and len(events) == 1


def test_the_random_baseline_walks_and_then_guesses_any_choice():
    runs = [_run("random", ROOM + CRATES, seed=seed, question={"exists": "crate"})[1] for seed in range(6)]
    assert {len(events) for events in runs} == {6} and {events[-1]["answer"] for events in runs} == {"yes", "no"}


def test_a_question_replaces_the_flats_own_task():
    config = twin.load_config(overrides={"task.question": {"count": "chair"}})
    resolved = resolve_config(config, open_scene(config), print)
    assert (resolved.task.prompt, resolved.task.goal) == (config.task.question.text, None)
    assert (resolved.task.look_for, resolved.simulation.duration) == ("chair", 120)


def _up_open_sided_stairs(start_y):
    steps = "".join(box(f"Step_{n}", (0, 2 + 0.28 * n, 0), (1.4, 2.28 + 0.28 * n, 0.178 * (n + 1))) for n in range(14))
    body = box("Floor", (0, 0, -0.1), (6, 8, 0)) + steps
    scene, agents = (
        {"usd_path": write_stage(body, name="stairs.usda")},
        {"start_x": 3, "start_y": start_y, "start_z": 0},
    )
    task = {"goal": {"reach": [0.7, 5.8, 4], "within_m": 0.3}}
    sections = {"agents": agents | {"baseline": "shortest_path"}, "simulation": {"duration": 30}}
    return run_in_room(scene=scene, task=task, **sections)[0].outcome["agents"][0]


def test_the_oracle_goes_round_to_the_foot_of_open_sided_stairs():
    assert _up_open_sided_stairs(7)["spl"] > 0.9


def test_the_shortest_path_takes_no_step_that_the_body_cannot():
    # Up the stairs' side, it would be 5.0 m.
    walked = _up_open_sided_stairs(2.5)
    assert walked["success"] and 5.25 < walked["shortest_path_m"] <= walked["path_m"]


def test_no_usual_start_is_on_top_of_the_furniture():
    hall = box("Floor", (0, 0, -0.1), (8, 8, 0)) + box("Stage", (2.8, 2.8, 0), (5.2, 5.2, 0.45))
    assert best_floor_spot(AgentBody(CollisionWorld(load(hall)), AgentSettings()))[2] == 0


def test_a_find_episode_starts_far_from_its_goal_and_out_of_sight_of_it():
    maker, scene, renderer = _maker(FURNISHED)
    episodes = [maker.find_episode(number, NAMES) for number in range(2, 6)]
    assert Counter(episode.goal.reach for episode in episodes) == dict.fromkeys(NAMES, 1)
    assert episodes[0] == _maker(FURNISHED)[0].find_episode(2, NAMES) != maker.find_episode(6, NAMES)
    for episode in episodes:
        assert 3 <= episode.shortest_path_m <= 25 and (episode.goal.needs_done, episode.goal.within_m) == (True, 1)
        eyes = [
            Pose(episode.start.x, episode.start.y, 1.6, yaw, pitch) for yaw in range(0, 360, 60) for pitch in (0, -55)
        ]
        shown = _shown(scene, renderer, eyes)
        assert not any(episode.goal.reach in path.lower() for path in shown)


@pytest.mark.parametrize(("names", "message"), [([], "is in the scene"), (["partition wall"], "out of sight")])
def test_a_find_episode_that_cannot_be_made_says_why(names, message):
    with pytest.raises(SimyardError, match=message):
        _maker(FURNISHED)[0].find_episode(0, names)


def test_any_start_follows_from_its_number():
    first, second = ([maker.any_start(number) for number in range(5)] for maker, _, _ in map(_maker, (ROOM, ROOM)))
    assert first == second and len(set(first)) == 5 and {round(start.z, 6) for start in first} == {0}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_oracle_finds_things_in_generated_buildings(seed):
    overrides = {"scene.usd_path": f"builtin:building:{seed}", "agents.baseline": "shortest_path"}
    config = twin.load_config(overrides=overrides | {"visualization.save_frames": False})
    (agent,), scene = config.agent_configs, open_scene(config)
    maker = episode_maker(scene, StartFinder(scene.space, agent, print), config.camera)
    episodes = [maker.find_episode(4 * seed + number, things_present(maker.space.scene, THINGS)) for number in range(4)]
    assert len({episode.goal.reach for episode in episodes}) == 4
    for episode in episodes:
        session = Session(config.with_agents([in_episode(agent, episode, TaskConfig())]), scene)
        assert run_session(session).outcome["spl"] > 0.9
