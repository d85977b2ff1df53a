"""Serves a town and opens it in Chromium, for the browser benchmark and the screenshot script."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

FLAGS = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def game(database: Path, width: int = 1440, height: int = 900) -> Iterator[Page]:
    command = [sys.executable, "-m", "simyard", "town", "serve", "--port", "0", "--json", "--provider", "offline"]
    with (
        subprocess.Popen([*command, "--database", database], stdout=subprocess.PIPE) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.on("pageerror", lambda error: print(error, file=sys.stderr))
            page.goto(json.loads(server.stdout.readline())["url"])
            page.wait_for_function("() => window.simyard?.frames.count > 5")
            yield page
        finally:
            server.terminate()
