import contextlib
import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support.town import serving

FLAGS = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs the chromium program on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a page as a new visitor. The test fails on any console error that it does not expect, or any other host."""
    contexts, problems = [], []

    def open_page(api, path="", size=(900, 640), expected=(), script=""):
        url = api if isinstance(api, str) else str(api.base_url).removesuffix("api/")
        contexts.append(
            context := browser.new_context(viewport={"width": size[0], "height": size[1]}, device_scale_factor=0.5)
        )
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(script)
        page.on("pageerror", problems.append)
        page.on(
            "console",
            lambda m: m.type == "error" and not any(each in m.text for each in expected) and problems.append(m.text),
        )
        page.on(
            "request", lambda request: request.url.startswith((url, "data:", "blob:")) or problems.append(request.url)
        )
        page.goto(url + path)
        return page

    yield open_page
    found = list(problems)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture
def serve():
    with contextlib.ExitStack() as stack:

        def start(*arguments, scenario=None, speed=4):
            if scenario:
                Path("s.json").write_text(json.dumps(scenario))
            api = stack.enter_context(
                serving("--database", "t.db", *arguments, *(["--scenario", "s.json"] if scenario else []))
            )
            api.post("/commands", json={"type": "pace", "speed": speed})
            return api

        yield start
