"""Starts one of Simyard's servers and opens it in Chromium, for the browser benchmarks and the picture scripts."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

FLAGS = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"]
SIMYARD = [sys.executable, "-m", "simyard"]


@contextmanager
def opened(*command: str | Path, width: int = 1440, height: int = 900) -> Iterator[Page]:
    with (
        subprocess.Popen([*SIMYARD, *command, "--port", "0", "--json"], stdout=subprocess.PIPE) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.set_default_timeout(120_000)
            page.on("pageerror", lambda error: print(error, file=sys.stderr))
            page.goto(json.loads(server.stdout.readline())["url"])
            yield page
        finally:
            server.terminate()


@contextmanager
def game(database: Path, width: int = 1440, height: int = 900) -> Iterator[Page]:
    with opened(
        "town",
        "serve",
        "--provider",
        "offline",
        "--database",
        database,
        width=width,
        height=height,
    ) as page:
        page.wait_for_function("() => window.simyard?.frames.count > 5")
        yield page
