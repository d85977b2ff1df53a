from pathlib import Path

import pytest
import typer
from support.command_line import simyard, simyard_json
from support.fitting_answers import answering

from simyard import cli

HAMLET = Path(__file__).parents[2] / "examples/town/hamlet.yaml"
MODEL = {"--model", "--backend", "--provider", "--base-url", "--model-option"}
TOWN = MODEL | {"--scene", "--scenario", "--seed"}


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        ("run", TOWN | {"--config", "--output-dir"}),
        ("ask", TOWN | {"--instruction"}),
        ("say", TOWN),
        ("serve", TOWN),
        ("create", MODEL | {"--seed"}),
        ("interview", MODEL),
        ("experiment", MODEL | {"--output-dir"}),
        ("scenario", {"--scene", "--scenario"}),
    ],
)
def test_an_idea_that_other_worlds_have_goes_by_their_flag(command, wanted):
    parameters = typer.main.get_command(cli.app).commands["town"].commands[command].params
    assert wanted <= {flag for parameter in parameters for flag in parameter.opts}


def test_scene_and_scenario_name_the_same_town():
    runs = [simyard_json("town", "run", flag, HAMLET, "--hours", 0.1) for flag in ("--scene", "--scenario")]
    described = simyard_json("town", "scenario", "--scene", HAMLET)
    assert runs[0]["state_hash"] == runs[1]["state_hash"]
    assert runs[0]["residents"] == described["residents"] and described["name"] != "Larkmead"
    assert "not both" in simyard("town", "scenario", HAMLET, "--scene", HAMLET, expect=2).stderr


def test_an_errand_is_an_argument_or_an_instruction():
    report = simyard_json("town", "ask", "Samir", "--instruction", "Visit the park")
    assert report["status"] == "completed" and report == simyard_json("town", "ask", "Samir", "Visit the park")
    assert "not both" in simyard("town", "ask", "Samir", "Wait", "--instruction", "Go", expect=2).stderr
    assert "give the errand" in simyard("town", "ask", "Samir", expect=2).stderr


def test_the_seed_reaches_the_model_that_invents_people(server):
    server.answers = answering()
    model = ("--backend", "ollama", "--model", "m", "--base-url", server.url)
    sent = []
    for number, seed in enumerate([(), ("--seed", 0), ("--seed", 1)]):
        simyard("town", "create", "A port.", "--residents", 1, "-o", f"{number}.json", *seed, *model)
        sent.append(server.received[-1].body["options"]["seed"])
    assert sent[0] == sent[1] != sent[2]
