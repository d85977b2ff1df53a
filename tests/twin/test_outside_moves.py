"""Moves that an operator or a program makes in place of the model."""

from support.twin_runs import room_settings, verified_events

from simyard.runs import open_run
from simyard.twin.agents.minds.base import OperatorInput
from simyard.twin.config import TwinConfig
from simyard.twin.interfaces.viewer.playback import TwinPlayback
from simyard.twin.runner import run_session
from simyard.twin.session import Session, open_scene


def _operated(moves, replies, **sections):
    config = TwinConfig.model_validate(room_settings(replies, **sections))
    summary = run_session(
        Session(config, open_scene(config)), intervene=lambda seen: OperatorInput(move=moves.get(seen.step))
    )
    return summary.outcome, verified_events(summary.run_dir)


def test_an_operators_moves_are_not_in_the_models_parse_rate():
    outcome, events = _operated({0: "turn left", 1: "turn left", 2: "Eh?"}, ["Hmm.", "Hmm.", "Hmm.", "stay"])
    assert [outcome[key] for key in ("decisions", "operated", "parse_rate")] == [7, 3, 0.25]
    assert [(event["model"], event["stand_in"]) for event in events[2:4]] == [
        ("operator", False),
        ("scripted (stand-in), with depth (exact, for go to pixel), pose (exact), colour, collisions", True),
    ]


def test_a_model_that_made_no_move_gets_no_credit():
    outcome, _ = _operated({0: "move forward 1 m"}, ["stay"], task={"goal": {"reach": [3.5, 1, 1]}})
    (agent,) = outcome["agents"]
    assert (agent["success"], agent["model"], agent["parse_rate"], outcome["stand_in"]) == (
        True,
        "operator",
        None,
        False,
    )


def test_an_outside_agents_moves_are_its_own():
    config = TwinConfig.model_validate(room_settings(simulation={"duration": 2}))
    session = Session(config, open_scene(config))
    folder = session.record(outside_agent=True).path
    for move in ("turn left", "Hmm."):
        session.act({"agent": move})
    session.close()
    assert {(event["model"], event["stand_in"]) for event in verified_events(folder)} == {("outside agent", False)}
    outcome = open_run(folder).result.outcome
    assert (outcome["parse_rate"], outcome["agents"][0]["model"], "operated" in outcome) == (
        0.5,
        "outside agent, with depth (exact, for go to pixel), pose (exact), colour, collisions, "
        "a navigator with depth (exact)",
        False,
    )
    assert [move.driven for move in TwinPlayback(open_run(folder)).whole_moves()] == [False, False]
