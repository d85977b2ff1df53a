"""Imports a checkout's `libero.libero.envs` beside the installed LIBERO, whose package has the same name."""

import functools
import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

from simyard.config import user_code
from simyard.physics.mjcf import compiling
from simyard.robot.benchmarks.libero.extensions.checkout import Checkout

# They are imported for vector environments and for noise, and no scene needs them.
_NOT_FOR_SCENES = ("libero.libero.envs.venv", "wand", "wand.api", "wand.image", "skimage", "skimage.filters")


@dataclass(frozen=True)
class CheckoutCode:
    """What a checkout's environments are made from."""

    modules: dict[str, ModuleType]
    robots: dict[str, type]  # robosuite's table of them, with the checkout's added

    @property
    def wrapper(self) -> Any:
        return self.modules["libero.libero.envs.env_wrapper"]


@functools.cache
def import_checkout(checkout: Checkout) -> CheckoutCode:
    """Imports the code that builds scenes. The installed LIBERO, and robosuite with it, must have been imported."""
    from robosuite.models.robots.robot_model import REGISTERED_ROBOTS

    # The packages' own __init__.py would ask questions, and write into the home folder.
    outer = _package("libero", checkout.package.parent)
    outer.libero = _package("libero.libero", checkout.package)
    modules = {"libero": outer, "libero.libero": outer.libero}
    modules |= {name: mock.MagicMock(Image=object) for name in _NOT_FOR_SCENES}
    with _in_place_of_libero(checkout, modules), mock.patch.dict(REGISTERED_ROBOTS):
        importlib.import_module("libero.libero.envs")
        own = {name: module for name, module in sys.modules.items() if _is_liberos(name)}
        return CheckoutCode(own, dict(REGISTERED_ROBOTS))


def import_wrapper_with_noise(checkout: Checkout) -> Any:
    """Imports the checkout's env_wrapper.py once more, with the real libraries that it blurs pictures with."""
    file = checkout.package / "envs" / "env_wrapper.py"
    spec = importlib.util.spec_from_file_location("libero.libero.envs.env_wrapper", file)
    assert spec and spec.loader
    wrapper = importlib.util.module_from_spec(spec)
    with _in_place_of_libero(checkout, import_checkout(checkout).modules):
        spec.loader.exec_module(wrapper)
    return wrapper


@contextmanager
def _in_place_of_libero(checkout: Checkout, modules: dict[str, ModuleType]) -> Iterator[None]:
    """Has `import` find these modules and none of the installed LIBERO's. No scene is loaded meanwhile."""

    def take_out() -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if _is_liberos(name) or name in modules}

    with compiling:
        installed = take_out()
        sys.modules.update(modules)
        try:
            yield
        except Exception as error:  # the checkout's code may raise anything
            raise checkout.refusal(f"importing its code {user_code.describe_crash(error)}") from None
        finally:
            take_out()
            sys.modules.update(installed)


def _package(name: str, folder: Path) -> Any:
    package = ModuleType(name)
    package.__path__ = [str(folder)]
    return package


def _is_liberos(module: str) -> bool:
    return module.partition(".")[0] == "libero"
