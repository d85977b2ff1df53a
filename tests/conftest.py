import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from support.fake_model_server import FakeModelServer

from simyard.models import model

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=200, database=None)
settings.load_profile("seeded")

# A shell makes its background jobs ignore Ctrl+C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests run side by side, so a library's idle threads must not spin. The workers and commands inherit this.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def _own_folder_and_no_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(model, "FIRST_BACKOFF_S", 0.001)
    for name in [
        name
        for name in os.environ
        if name.startswith(
            (
                "OPENAI_",
                "OLLAMA_",
                "AGENT_",
                "SIMYARD_TOKEN",
                "SIMYARD_TWIN_",
                "SIMYARD_ROBOT_",
                "SIMYARD_TOWN_",
                "SIMYARD_ERRANDS_",
            )
        )
    ]:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs other people's sample files in ../shared/data")
    return SHARED_DATA


@pytest.fixture
def server():
    with FakeModelServer() as fake:
        yield fake
