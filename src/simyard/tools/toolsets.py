"""Gathers the worlds' tools, for Strands and MCP to serve."""

import functools
import inspect
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager

from simyard.worlds.registry import get_world, world_names
from simyard.worlds.tools import ToolResult

# Makes a call, and turns what it returns or raises into the host's own form.
Present = Callable[[Callable[[], ToolResult]], object]


@contextmanager
def open_tools(
    worlds: Iterable[str] | None, configs: Mapping[str, object], output_dir: str, present: Present
) -> Iterator[list[Callable[..., object]]]:
    """Opens the worlds' tools, by default of every world.

    `configs` are by world; they come from the user, and never from a model.
    """
    tools = []
    with ExitStack() as opened:
        for world in dict.fromkeys(world_names() if worlds is None else worlds):
            if toolset := get_world(world).toolset(configs.get(world), output_dir):
                methods = inspect.getmembers(opened.enter_context(closing(toolset)), inspect.ismethod)
                lock = threading.Lock()
                tools += [_served(method, lock, present) for name, method in methods if name.startswith(f"{world}_")]
        yield tools


def _served(method: Callable[..., ToolResult], lock: threading.Lock, present: Present) -> Callable[..., object]:
    @functools.wraps(method)
    def tool(**arguments: object) -> object:
        with lock:  # a model may call several tools at once
            return present(functools.partial(method, **arguments))

    return tool
