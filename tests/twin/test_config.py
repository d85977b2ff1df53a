import codecs
import re
from pathlib import Path

import pytest

import simyard
from simyard.errors import SimyardError
from simyard.twin import load_config

CLEAN = "simulation:\n  duration: 7\nagents:\n  movement: fly\ntask:\n  prompt: 赤い箱を探す\n"
BOMB = "a: &a [x,x,x,x,x,x,x,x,x,x]\n" + "".join(
    f"{new}: &{new} [{','.join([f'*{old}'] * 10)}]\n" for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    "folder", ["spatial", "twin/sensors", "twin/tasks", "embodied/navigation", "twin/agents/minds"]
)
def test_the_inner_parts_take_only_their_own_settings(folder):
    sources = list((Path(simyard.__file__).parent / folder).rglob("*.py"))
    taking_more = [file.name for file in sources if re.search(r"\b(TwinConfig|AgentConfig)\b", file.read_text("utf-8"))]
    assert sources and taking_more == []


def _load(content, overrides=None):
    Path("c.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config("c.yaml", overrides)


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        "\n\n" + CLEAN.replace("\n", "  \n\n") + "camera:\n",
        CLEAN.replace("fly", "FLY"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(content):
    assert _load(content) == _load(CLEAN)
    assert _load(content).task.prompt == "赤い箱を探す"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("agents: {eye_hight: 1}", "unknown key agents.eye_hight; did you mean eye_height?"),
        ("simulaton: {seed: 1}", "did you mean simulation?"),
        ("duration: 3", "did you mean simulation.duration?"),
        ("simulation: {duration: 0}", "simulation.duration: Input should be greater than or equal to 1"),
        ("simulation: {sim_dt: 0.3}", "decision_interval must be a multiple of sim_dt"),
        ("agents: {start_x: .nan, start_y: 0}", "agents.start_x"),
        ("agents: {start_x: 1}", "both start_x and start_y"),
        ("task: {goal: {reach: a, see: b}}", "exactly one of"),
        ("camera: 3", "camera: expected indented lines"),
        ("camera: {}\ncamera: {}", "line 2: not valid YAML: the key camera appears twice"),
        ("task:\n\tprompt: x", "line 2: not valid YAML: it has a tab"),
        ("- a", "found a list"),
        ("version: 2", "newer than this Simyard"),
        (CLEAN.encode("shift_jis"), "not UTF-8"),
        pytest.param("[" * 5000, "limit of 20 levels", id="deep"),
        pytest.param(BOMB, "100,000 values", id="aliases"),
        pytest.param("#" * 1_000_001, "larger than the limit", id="large"),
    ],
)
def test_a_bad_file_names_the_cause(content, message):
    with pytest.raises(SimyardError) as error:
        _load(content)
    assert message in str(error.value) and str(error.value).startswith("c.yaml")


@pytest.mark.parametrize(
    "setting", ["api_key: sk-secret", "api_key_env: sk-secret", "base_url: 'http://u:sk-secret@h'"]
)
def test_a_key_typed_into_the_file_is_refused_and_not_repeated(setting):
    with pytest.raises(SimyardError) as error:
        _load(f"vlm: {{{setting}}}")
    assert "sk-secret" not in str(error.value)


def test_overrides_win_over_the_file():
    assert _load(CLEAN, {"simulation.duration": 2, "simulation.seed": None}).simulation.duration == 2


def test_a_scene_is_found_beside_its_config():
    Path("sub").mkdir()
    Path("sub/c.yaml").write_text("scene: {usd_path: room.usda}")
    assert load_config("sub/c.yaml").scene.usd_path == str(Path("sub/room.usda"))


def test_a_team_inherits_settings_but_no_address_meant_for_another_back_end():
    a, b = _load(
        "vlm: {backend: ollama, model: m, base_url: 'http://box:1'}\n"
        "agents: {eye_height: 1.2, team: [{vlm: {model: n}}, {vlm: {backend: openai, model: g}}]}"
    ).agent_configs
    assert (a.eye_height, a.vlm.model, a.vlm.base_url) == (1.2, "n", "http://box:1")
    assert (b.eye_height, b.vlm.base_url) == (1.2, None)
