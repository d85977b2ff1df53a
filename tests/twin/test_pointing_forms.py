"""Each model family's way of pointing is read in its own order and unit."""

import pytest

from simyard.embodied.language.meaning import InterpreterConfig
from simyard.twin import interpret

WIDTH, HEIGHT = 500, 400


@pytest.mark.parametrize(
    ("text", "pixel"),
    [
        ('{"box_2d": [700, 200, 800, 300]}', (125, 300)),
        ('```json\n[{"box_2d": [700, 200, 800, 300], "label": "door"}]\n```', (125, 300)),
        ('{"action": "go_to_pixel", "box_2d": [700, 200, 800, 300]}', (125, 300)),
        ('[{"point": [750, 250]}]', (125, 300)),
        ('{"reason": "a door", "point": [750, 250]}', (125, 300)),
        ('{"point": {"x": 120, "y": 300}, "label": "door"}', (120, 300)),
        ('<points x1="255" y1="300">', (255, 300)),
        ('<points x1="55" y1="30" alt="door">door</points>', (55, 30)),
        ('<point x="255" y="300">door</point>', (255, 300)),
        ('<points x1="25.0" y1="75.0" x2="30.5" y2="75.0" alt="doors">doors</points>', (125, 300)),
    ],
)
def test_a_point_lands_where_its_model_meant(text, pixel):
    reading = interpret(text)
    assert reading.status == "ok" and reading.pixel.in_pixels(WIDTH, HEIGHT) == pixel


@pytest.mark.parametrize("text", ['{"point": [1.5, 2.0]}', '{"point": [3, 2, 1]}', '{"point": [-3, 2]}'])
def test_a_place_in_the_world_is_no_pixel(text):
    assert interpret(text).pixel is None


@pytest.mark.parametrize(
    ("model", "unit", "pixel"),
    [("qwen3-vl:8b", None, (125, 120)), ("qwen2.5vl:7b", None, (250, 300)), ("qwen3-vl:8b", "pixels", (250, 300))],
)
def test_a_models_own_unit_is_the_default(model, unit, pixel):
    config = InterpreterConfig(point_unit=unit).for_model(model)
    assert interpret('{"point_2d": [250, 300]}', config).pixel.in_pixels(WIDTH, HEIGHT) == pixel
