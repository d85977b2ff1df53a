"""The LIBERO that the field runs, on MuJoCo 3.2.3, in the environment that .ci/stock-libero builds."""

import os
import pickle
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.specs.presets import DEFAULT_PRESET

ENVIRONMENT = Path(__file__).parents[1] / ".ci" / "tools" / "stock-libero"
PYTHON = ENVIRONMENT / "bin" / "python"
WORKER = Path(__file__).with_name("stock_libero_worker.py")


class StockLibero:
    def __init__(self) -> None:
        if not PYTHON.exists():
            raise SystemExit("Stock LIBERO is not installed. Run: bash .ci/stock-libero")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [PYTHON, "-I", WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | {"LIBERO_CONFIG_PATH": str(ENVIRONMENT / "config")},
        )

    def load(
        self, task: LiberoTask, *, cameras: bool, hard_reset: bool = True, size: int = DEFAULT_PRESET.image_size
    ) -> None:
        """A hard reset, LIBERO's default, loads the scene again for each episode."""
        self._task = task
        scene = {"bddl_file": str(task.bddl_file), "assets": str(assets_folder()), "seed": DEFAULT_PRESET.seed}
        self._call("load", **scene, size=size, cameras=cameras, hard_reset=hard_reset)

    def episode(
        self, init_state: int, actions: list[list[float]], *, draw_every: int | None = None, settle: bool = True
    ) -> dict[str, Any]:
        state, settling_steps = self._task.init_states()[init_state], DEFAULT_PRESET.settling_steps if settle else 0
        return self._call("episode", state=state, actions=actions, settling_steps=settling_steps, draw_every=draw_every)

    def about(self) -> dict[str, Any]:
        return self._call("about")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()
        self._log.close()

    def _call(self, method: str, **arguments: Any) -> Any:
        pickle.dump((method, arguments), self._process.stdin)
        self._process.stdin.flush()
        try:
            return pickle.load(self._process.stdout)
        except EOFError:
            self._log.seek(0)
            raise RuntimeError(f"stock LIBERO failed: {self._log.read().decode(errors='replace')[-2000:]}") from None
