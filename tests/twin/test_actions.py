"""Done, answer, look around, go to pixel and memory, in runs that must also replay."""

import io
import math

import numpy as np
import pytest
from PIL import Image
from support.twin_runs import room_settings, run_in_room

from simyard.config.settings import check
from simyard.runs import open_run
from simyard.twin.config import TwinConfig
from simyard.twin.replay import differences
from simyard.twin.session import Session, open_scene

AT_THE_PARTITION = {"start_x": 4.5, "start_y": 2}
FACING_THE_BLUE_BOX = {"start_x": 4, "start_y": 5.4, "start_yaw": 180}
NEAR_POINT = {"goal": {"reach": [3.5, 1, 1], "needs_done": True}}
BLUE_BOX = {"goal": {"reach": "blue box", "needs_done": True}}
QUESTION = {"question": {"count": "blue box", "choices": ["0", "1", "2"]}}
MENU, LOOKING = {"action_mode": "choice"}, {"action_mode": "choice", "choice_by": "looking"}


def prompts(summary):
    return [call["prompt"] for call in open_run(summary.run_dir).calls()]


def picture(summary, name):
    return np.asarray(Image.open(io.BytesIO(open_run(summary.run_dir).read(name))))


def place(event):
    return event["pose_after"]["x"], event["pose_after"]["y"], event["pose_after"]["yaw"]


def test_only_done_at_the_goal_succeeds():
    summary, events = run_in_room(["move forward 1 m", "done", "stay"], task=NEAR_POINT)
    assert [(event["at_goal"], event["success"]) for event in events] == [(True, False), (True, True)]
    assert "write done" in prompts(summary)[0] and "Decisions left, with this one: 2" in prompts(summary)[1]


def test_done_away_from_the_goal_ends_the_run_as_a_failure():
    summary, (event,) = run_in_room(["done", "move forward 1 m"], task=NEAR_POINT)
    assert (event["done"], "at_goal" in event, summary.outcome["success"]) == (True, False, False)


def test_done_is_not_taken_after_a_move_that_was_cut_down():
    summary, events = run_in_room(["move forward 3 m, then done", "move forward 0.2 m, then done"], task=NEAR_POINT)
    assert [event["success"] for event in events] == [False, True]
    assert "done was not taken" in prompts(summary)[1]


def test_an_old_kind_of_goal_knows_nothing_of_done_or_answer():
    replies = ["done", 'answer "1"', "Answer: move forward 1 m"]
    summary, events = run_in_room(replies, task={"goal": {"reach": [3.5, 1, 1]}})
    assert [event["parse_status"] for event in events] == ["unparsed", "unparsed", "ok"]
    assert summary.outcome["success"] and not {"done", "answer"} & set(prompts(summary)[0].split())


@pytest.mark.parametrize(("reply", "is_right"), [("Answer: 1", True), ("\\boxed{2}", False)])
def test_an_answer_ends_a_question(reply, is_right):
    summary, events = run_in_room(["Answer: move forward 1 m", reply, "stay"], task=QUESTION)
    assert (len(events), events[0]["travelled_m"], summary.outcome["success"]) == (2, 1, is_right)
    assert 'answer "your answer"' in prompts(summary)[0] and prompts(summary)[0].count("How many") == 1


@pytest.mark.parametrize("reply", ["<|begin_of_box|>F<|end_of_box|>", '{"choice": "F"}', "done"])
def test_a_menu_offers_done_where_the_goal_waits_for_it(reply):
    summary, events = run_in_room(["A", reply, "A"], agents=MENU, task=NEAR_POINT)
    assert (len(events), events[1]["done"], summary.outcome["success"]) == (2, True, True)


@pytest.mark.parametrize(("replies", "decisions"), [(["F", "B", "A"], 1), (["D", "D", "1"], 3)])
def test_a_menu_puts_the_question_when_it_is_picked_or_on_the_last_decision(replies, decisions):
    summary, events = run_in_room(replies, agents=MENU, task=QUESTION)
    assert (len(events), events[-1]["answer"], summary.outcome["success"]) == (decisions, "1", True)


def test_a_looking_agent_says_done_by_its_depth():
    agents = LOOKING | FACING_THE_BLUE_BOX
    summary, events = run_in_room(["Yes"], agents=agents, task=BLUE_BOX, simulation={"duration": 9})
    assert (len(events), summary.outcome["success"]) == (3, True)
    assert events[-1]["pose_after"]["x"] == pytest.approx(0.9 + 0.7, abs=0.02)


def test_a_blind_looking_agent_has_no_depth_and_says_done_last():
    agents = LOOKING | FACING_THE_BLUE_BOX | {"blind": True}
    _, events = run_in_room(["Yes"], agents=agents, task=BLUE_BOX, simulation={"duration": 5})
    assert [event.get("done", False) for event in events] == [False] * 4 + [True]


def test_a_looking_agent_answers_from_its_best_view():
    replies = ["No", "Yes", "No", "No", "No", "No", "B"]
    task = QUESTION | {"look_for": "blue box"}
    summary, events = run_in_room(replies, agents=LOOKING, task=task, simulation={"duration": 3})
    assert (events[-1]["answer"], summary.outcome["success"]) == ("1", True)
    assert (picture(summary, "frames/frame_0002_answer.png") == picture(summary, events[0]["frame"])).all()


@pytest.mark.parametrize(("max_turn", "yaw"), [(180, 90), (30, 30)])
def test_a_move_before_a_turn_keeps_its_course(max_turn, yaw):
    replies = ["Move forward 1 m, then turn left 90 degrees", "stay"]
    summary, events = run_in_room(replies, agents={"max_turn": max_turn})
    assert place(events[0]) == pytest.approx((3, 1, yaw))
    assert f"- move forward 1 m, then turn left {yaw} degrees" in prompts(summary)[1]


def test_looking_around_takes_a_decision_and_shows_the_views_all_round_once():
    summary, events = run_in_room(["look around", "turn left 72 degrees", "stay"])
    assert events[0]["looked_around"] and place(events[0]) == (2, 1, 0)
    assert [len(event.get("more_frames", ())) for event in events] == [0, 4, 0]
    assert "Picture 2 is what you see if you turn left 72 degrees" in prompts(summary)[1]
    assert (picture(summary, events[1]["more_frames"][0]) == picture(summary, events[2]["frame"])).all()


def test_a_changed_view_does_not_verify():
    summary, events = run_in_room(["look around", "stay"])
    Image.new("RGB", (96, 72)).save(summary.run_dir / events[1]["more_frames"][2])
    assert "around3" in next(differences(open_run(summary.run_dir)))


def pixel_of(ahead, left, up, pitch_deg=0):
    """Where a place that is this far from the eyes shows in a picture of 640 by 480."""
    cos, sin, focal = math.cos(math.radians(pitch_deg)), math.sin(math.radians(pitch_deg)), 240 / math.tan(math.pi / 6)
    depth = ahead * cos + up * sin
    return f"go to pixel ({320 - focal * left / depth:.1f}, {240 - focal * (up * cos - ahead * sin) / depth:.1f})"


LARGE = {"width": 640, "height": 480}


@pytest.mark.parametrize("max_turn", [180, 5])
def test_a_pixel_on_the_floor_is_walked_onto(max_turn):
    agents = {"max_translation": 5, "start_pitch": -30, "max_turn": max_turn}
    _, (event,) = run_in_room([pixel_of(2, 1, -1.6, -30)], agents=agents, camera=LARGE)
    assert place(event) == pytest.approx((4, 2, min(26.6, max_turn)), abs=0.1)


def test_a_pixel_on_a_wall_is_walked_up_to_within_the_bodys_limits():
    _, events = run_in_room(["go to pixel (48, 36)"] * 3)
    assert [event["travelled_m"] for event in events] == pytest.approx([1, 1, 0.6], abs=0.01)
    assert (events[0]["pixel"], events[0]["clamped"], events[2]["collided_with"]) == ([48, 36], True, None)


def test_a_flier_goes_along_the_pixels_ray():
    _, (event,) = run_in_room([pixel_of(3, 0, 1)], agents={"movement": "fly"}, camera=LARGE)
    assert event["command"]["vertical"] / event["command"]["distance"] == pytest.approx(1 / 3, abs=0.01)


@pytest.mark.parametrize(("reply", "agents"), [("go to pixel (48, 0)", {}), ("go to pixel (48, 71)", {"blind": True})])
def test_a_pixel_with_no_depth_gives_one_stride(reply, agents):
    _, (event,) = run_in_room([reply], agents=agents)
    assert (event["travelled_m"], event["clamped"]) == (pytest.approx(1), False)


def test_a_pixel_outside_the_picture_moves_nobody_and_the_model_is_told():
    replies = ["move forward 1 m", "go to pixel (500, 20)", "stay"]
    summary, events = run_in_room(replies, interpreter={"on_unparsed": "repeat_last"})
    assert (events[1]["parse_status"], events[1]["travelled_m"]) == ("unparsed", 0)
    assert "outside the picture of 96 x 72" in prompts(summary)[2]
    assert "0 at the left to 96 at the right" in prompts(summary)[0]


@pytest.mark.parametrize(
    ("yaw", "reply", "told"),
    [
        (0, "move forward 1 m", "ahead; you moved 0.25 m"),
        (-45, "move forward 1 m", "ahead on your left; you moved 0.80 m"),
        (90, "move right 1 m", "on your right; you moved 0.25 m"),
        (0, "move forward 1 m, then turn left 180 degrees", "behind you; you moved 0.25 m"),
    ],
)
def test_a_collision_is_told_by_its_side_and_the_distance_moved(yaw, reply, told):
    summary, _ = run_in_room([reply, "stay"], agents=AT_THE_PARTITION | {"start_yaw": yaw})
    assert f"(something was in the way {told}" in prompts(summary)[1]
    assert "75 degrees wide and 60 degrees high" in prompts(summary)[0] and "0.5 m wide" in prompts(summary)[0]


def test_the_latest_notes_are_kept():
    replies = ['note "a"', 'note "b" and move forward 1 m', 'note "c"', "stay"]
    summary, events = run_in_room(replies, agents={"memory_notes": 2})
    assert 'Your notes, oldest first:\n- "b"\n- "c"\n' in prompts(summary)[3]
    assert [event.get("note") for event in events] == ["a", "b", "c", None]
    assert "note" not in prompts(run_in_room(replies, agents={"memory_notes": 0})[0])[3]


def test_the_last_frames_and_the_map_follow_the_present_view():
    _, events = run_in_room(["turn left 30 degrees"] * 4, agents={"memory_frames": 2, "memory_map": True})
    assert events[3]["more_frames"] == [events[1]["frame"], events[2]["frame"], "frames/frame_0003_map.png"]


def test_a_run_that_keeps_no_pictures_replays():
    _, events = run_in_room(["look around", "stay"], agents={"memory_map": True}, visualization={"save_frames": False})
    assert "more_frames" not in events[1]


def observation_after(moves, **agents):
    config = check(TwinConfig, room_settings(agents=agents), "test")
    session = Session(config, open_scene(config))
    for move in moves:
        session.act({"agent": move})
    return session.observe("agent")


def test_a_blind_agent_gets_only_grey_from_its_camera():
    seen = observation_after(["stay", "look around"], blind=True, memory_frames=2)
    images = seen.request("").messages[0].images
    assert len(images) == 7 and all((np.asarray(Image.open(io.BytesIO(png))) == 128).all() for png in images)
    assert np.isinf(seen.depth).all()


def test_depth_is_in_metres():
    seen = observation_after([], action_mode="choice", choice_by="looking")
    assert seen.depth.dtype == np.float32 and seen.depth[36, 48] == pytest.approx(3)


def test_a_map_shows_a_wall_only_where_it_was_run_into():
    def red_places(moves):
        rgb = observation_after(moves, memory_map=True, **AT_THE_PARTITION).pictures[0].rgb
        return np.argwhere((rgb == (220, 30, 30)).all(axis=-1))

    assert not len(red_places(["move forward 0.2 m"]))
    # The map shows x from 1 to 9 m and y from -2 to 6 m, at 48 pixels a metre; the wall was met at (5, 2).
    assert red_places(["move forward 1 m"]).mean(axis=0) == pytest.approx((192, 192), abs=2)
