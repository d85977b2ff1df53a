"""A real Ollama on loopback, with a home of its own."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import httpx
import pytest

from simyard.models.backends.local.hub import model_folder
from support.fake_model_server import free_port

needs_ollama = pytest.mark.skipif(not shutil.which("ollama"), reason="needs the ollama program on PATH")
VISION_MODEL = Path(__file__).parents[2] / ".ci" / "tools" / "smolvlm"
TEMPLATE = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"


@contextlib.contextmanager
def serving(name, folder):
    """Yields the address of a server that has the model of the folder's Modelfile."""
    host = f"127.0.0.1:{free_port()}"
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"OLLAMA_HOST": host, "HOME": home, "OLLAMA_NO_CLOUD": "1"}
        with subprocess.Popen(["ollama", "serve"], env=environment, stderr=subprocess.DEVNULL) as server:
            try:
                while not _answers(host):
                    assert server.poll() is None, "ollama serve has exited"
                    time.sleep(0.1)
                subprocess.run(["ollama", "create", name], cwd=folder, env=environment, check=True, capture_output=True)
                yield f"http://{host}"
            finally:
                server.terminate()


@contextlib.contextmanager
def serving_smol(template=TEMPLATE):
    """A small text-only model, named smol."""
    folder = Path(tempfile.mkdtemp())
    weights = model_folder("HuggingFaceTB/SmolLM2-135M-Instruct", ["*.json", "*.safetensors", "*.txt"])
    # Ollama refuses the links that the hub's cache is made of.
    shutil.copytree(weights, folder / "weights")
    # On a busy machine, threads that spin while they wait for each other take minutes over one reply.
    (folder / "Modelfile").write_text(f'FROM ./weights\nTEMPLATE """{template}"""\nPARAMETER num_thread 1\n')
    with serving("smol", folder) as url:
        shutil.rmtree(folder)
        yield url


def _answers(host):
    try:
        return httpx.get(f"http://{host}", timeout=60).is_success
    except httpx.ConnectError:
        return False
