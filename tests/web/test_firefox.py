"""The main pages in a stock Firefox. Selenium drives it, since Playwright needs a patched build."""

import shutil

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import element_to_be_clickable
from selenium.webdriver.support.wait import WebDriverWait
from support.command_line import server_of
from support.twin_runs import run_in_room

pytestmark = pytest.mark.slow
PATIENCE_S = 120
COLOURS_DRAWN = """
const pixels = simyard.renderer.canvas.getContext("2d").getImageData(0, 0, 200, 200).data;
return new Set(new Uint32Array(pixels.buffer)).size;
"""


@pytest.fixture
def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("needs Firefox and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def _open(firefox, api):
    firefox.get(str(api.base_url).removesuffix("api/"))


def _press(firefox, name):
    control = f"//*[self::button or self::a][starts-with(normalize-space(), '{name}') or @aria-label='{name}']"
    WebDriverWait(firefox, PATIENCE_S).until(element_to_be_clickable((By.XPATH, control)), name).click()


def _wait_for_text(firefox, selector, text):
    wait = WebDriverWait(firefox, PATIENCE_S, ignored_exceptions=[StaleElementReferenceException])
    wait.until(lambda _: any(text in each.text for each in firefox.find_elements(By.CSS_SELECTOR, selector)), text)


def test_the_game_draws_the_town_and_an_errand_is_done(serve, firefox):
    _open(firefox, serve())
    for name in ("Ask Samir", "Assign task"):
        _press(firefox, name)
    _wait_for_text(firefox, "article", "completed")
    assert firefox.execute_script(COLOURS_DRAWN) > 100
    for name in ("Town", "Scenario editor", "Validate"):
        _press(firefox, name)
    _wait_for_text(firefox, "dialog output", "Valid: 5 residents.")


def test_the_viewer_lists_and_replays_a_twin_run(firefox):
    summary, _ = run_in_room(["Turn left 90 degrees.", "Move forward 1 m."])
    with server_of("view", "runs") as api:
        _open(firefox, api)
        for name in (summary.run_dir.name, "Next decision"):
            _press(firefox, name)
        _wait_for_text(firefox, "blockquote", "Move forward 1 m.")
        # With no display, Firefox may have no WebGL, and then the page says so.
        scene = "//*[@data-ready or contains(text(), 'The 3D view cannot be shown')]"
        assert WebDriverWait(firefox, PATIENCE_S).until(lambda _: firefox.find_element(By.XPATH, scene)).is_displayed()
        firefox.get("about:blank")
