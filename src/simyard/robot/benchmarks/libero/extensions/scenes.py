"""Has an extension's own code build a task's environment, so that its cameras, robots and objects are its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock
from xml.etree import ElementTree

from simyard.config import user_code
from simyard.errors import SimyardError
from simyard.physics.memory import explaining_lack_of_memory
from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.extensions.checkout import Checkout
from simyard.robot.benchmarks.libero.extensions.importing import import_checkout
from simyard.robot.benchmarks.libero.extensions.task import ExtendedTask


def extended_environment(task: ExtendedTask, assets: str | Path | None, **options: Any) -> Any:
    """Builds the checkout's ControlEnv."""
    from robosuite.models.robots.robot_model import REGISTERED_ROBOTS

    checkout = task.checkout
    code = import_checkout(checkout)
    folder = checkout.assets if checkout.uses_own_assets(assets) else assets_folder(assets)
    # LIBERO-Plus reads the camera, the robot and the noise from the name of a file that need not exist.
    named = task.problem_file.with_name(f"{Path(task.name).name}.bddl")
    try:
        with (
            explaining_lack_of_memory(),
            mock.patch.dict(REGISTERED_ROBOTS, code.robots),
            _reading_assets(checkout, folder),
        ):
            wrapper = code.wrapper.ControlEnv(bddl_file_name=str(named), **options)
    except SimyardError:
        raise
    except Exception as error:  # the checkout's code may raise anything
        raise checkout.refusal(f"loading {task.name} {user_code.describe_crash(error)}", "fetch it again") from None
    # Textures and drawn meshes are read only by the cameras, which may be midway through a run.
    for element in ElementTree.fromstring(wrapper.env.model.get_xml()).iterfind("asset/*[@file]"):
        _require_asset(checkout, Path(element.attrib["file"]))
    sim = wrapper.env.sim
    if (found := task.init_states().shape[1]) != (size := len(sim.get_state().flatten())):
        problem = f"the initial states of {task.name} have {found} numbers, and its scene has {size}"
        raise checkout.refusal(problem, "fetch its BDDL file and its initial states again")
    return wrapper


@contextmanager
def _reading_assets(checkout: Checkout, folder: Path) -> Iterator[None]:
    """Has robosuite read from `folder` each model that the checkout's code looks for in its own assets."""
    from robosuite.models.base import MujocoXML

    read = MujocoXML.__init__
    own = checkout.assets.resolve()

    def read_from_folder(model: Any, fname: str) -> None:
        file = Path(fname)
        if file.resolve().is_relative_to(own):
            file = folder / file.resolve().relative_to(own)
        _require_asset(checkout, file)
        read(model, str(file))

    with mock.patch.object(MujocoXML, "__init__", read_from_folder):
        yield


def _require_asset(checkout: Checkout, file: Path) -> None:
    if not file.is_file():
        raise checkout.refusal(f"its assets lack {file}", "fetch them again")
