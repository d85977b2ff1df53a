"""The built-in agent."""

import math

import pytest

from simyard.embodied.navigation.view import DepthView
from simyard.errands.agents.built_in.agent import BuiltInAgent
from simyard.errands.agents.built_in.patches import STRIDE_PX, patches_in
from simyard.errands.agents.oracle import Oracle
from simyard.errands.config import ErrandConfig
from simyard.errands.house.model import BODY
from simyard.errands.names import KINDS
from simyard.errands.runner import run
from simyard.errands.session import Session
from simyard.models import Model, ModelConfig, Reply
from simyard.worlds.verification import verify


class _NoEyes:
    """A stand-in for the models. It finds no furniture, and takes every patch for every kind of thing."""

    def chat(self, request, seed):
        return Reply("[]") if request.schema else Reply("mug", scores=dict.fromkeys(KINDS, 0.2))


def test_the_thing_and_the_person_that_the_oracle_points_at_are_patches_of_their_size():
    session = Session(ErrandConfig(task=2))
    oracle = Oracle(session.state, session.geometry, session.judge)
    (order,) = session.orders
    found = []
    while not session.is_over:
        action = oracle.decide().action
        if action.verb in ("pick", "give"):
            seen = session.observe()
            view = DepthView(seen.rgb, seen.depth, seen.pose, BODY.eye_height, session.config.camera)
            pointed = session.geometry.point_at(session.state, action.pixel).point
            patches = patches_in(view, view.points(stride=STRIDE_PX))
            patch = min(patches, key=lambda patch: math.dist(patch.point, pointed))
            found.append((patch.colour, patch.may_be_a_thing, patch.may_be_a_shirt))
        session.act(action)
    assert found == [(order.colour, True, False), (order.shirt, False, True)]


@pytest.mark.slow
def test_it_puts_back_what_it_took_for_the_thing_and_goes_on():
    session = Session(ErrandConfig(task=2))
    session.state.opened.update(session.house.doors)
    locations = session.state.locations
    (wanted,) = session.judge.destinations
    decoy = next(thing for thing in locations if thing.colour == wanted.colour and thing != wanted)
    locations[wanted], locations[decoy] = locations[decoy], locations[wanted]  # so it comes to the decoy first
    model = Model(ModelConfig(backend="scripted"), backend=_NoEyes())
    agent = BuiltInAgent(model, BODY, session.config.camera, 1.0, may_ask=False)
    results = []
    while not session.is_over:
        results.append(session.act(agent.decide(session.observe()).action).text)
    assert session.outcome().success and session.outcome().questions == 0
    assert any(result.startswith("You put the red") for result in results)


@pytest.mark.slow
def test_with_its_real_models_it_asks_whose_it_is_and_brings_that():
    summary = run(ErrandConfig(suite="ask", task=0))
    assert summary.typed_outcome.success and summary.typed_outcome.questions
    assert verify(summary.run_dir)
