import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.command_line import server_of, simyard

STORED = Path(__file__).parents[1] / "release" / "stored" / "1"


@pytest.mark.parametrize("stored", ["town-run", "twin-runs/see"])
def test_the_page_and_the_export_of_a_cut_run_say_that_it_is_damaged(visit, stored):
    shutil.copy(STORED / "twin-runs" / "hall.usda", ".")
    log = shutil.copytree(STORED / stored, Path("runs/cut")) / "run.jsonl"
    log.write_bytes(log.read_bytes()[:-40])
    moved = ["--usd", "hall.usda"] if "twin" in stored else []
    assert "damaged" in simyard("export", "runs/cut", "-o", "cut.html", *moved).stderr
    with server_of("view", "runs", *moved) as api:
        for page in (visit(api, "?run=cut"), visit(Path("cut.html").absolute().as_uri())):
            expect(page.get_by_text("This record is damaged: run.jsonl does not end")).to_be_visible()
