import pytest

from simyard.town import Town, load_scenario
from simyard.town.scenario.generate.growth import with_population

# Between two frames, so that nothing moves. It gives the share of bytes that a full redraw changes visibly.
COMPARE = """() => {
  const { renderer } = simyard, { canvas } = renderer, draw = renderer.draw.bind(renderer);
  const read = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return new Promise((resolve) => { renderer.draw = (...frame) => {
    delete renderer.draw;
    draw(...frame);
    const patched = read();
    renderer.invalidate();
    draw(...frame);
    const whole = read();
    resolve([whole.filter((value, n) => Math.abs(value - patched[n]) > 12).length / whole.length, new Set(whole).size]);
    return 0;
  } });
}"""
FRAMES = "() => [simyard.frames.count, simyard.frames.redrawn]"


@pytest.mark.parametrize(("hours", "weather"), [(1, "clear"), (13, "rain")])
@pytest.mark.slow
def test_redrawing_only_what_moved_gives_the_picture_of_a_full_redraw(serve, visit, hours, weather):
    with Town("t.db", with_population(load_scenario(), 12)) as town:
        town.run(hours * 3600)
        town.command(type="weather", weather=weather)
    page = visit(serve(speed=1))
    page.wait_for_function("() => window.simyard?.frames.count > 30")
    page.get_by_role("button", name="Waterfront").click()
    count, redrawn = page.evaluate(FRAMES)
    page.wait_for_function("(count) => simyard.frames.count > count + 90", arg=count)
    differing, levels = page.evaluate(COMPARE)
    assert differing < 0.0005 and levels > 100
    later, more = page.evaluate(FRAMES)
    assert weather == "rain" or (more - redrawn) / (later - count) < 0.6
