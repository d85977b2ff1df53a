"""Turns an agent whose `checkpoint` is a glob into one agent for each match."""

import glob
import re
from dataclasses import replace
from pathlib import Path

from simyard.errors import SimyardError
from simyard.worlds.trials import Agent

_WILDCARD = re.compile(r"[*?\[]")


def for_each_checkpoint(agent: Agent, folder: Path) -> list[Agent]:
    """Gives an agent for each match, by training step, named as in `mine@2000`. Any other agent comes back alone."""
    pattern = agent.spec.policy_options.get("checkpoint")
    if not isinstance(pattern, str) or not _WILDCARD.search(pattern) or Path(pattern).expanduser().exists():
        return [agent]
    if agent.spec.checkpoint_label:
        raise SimyardError("one checkpoint_label cannot name every checkpoint of a glob; remove it")
    return [
        replace(
            agent,
            name=f"{agent.name}@{step}",
            spec=agent.spec.model_copy(update={"policy_options": agent.spec.policy_options | {"checkpoint": path}}),
            curve=agent.name,
            training_step=step,
        )
        for step, path in sorted(_by_step(Path(pattern).expanduser(), folder).items())
    ]


def _by_step(pattern: Path, folder: Path) -> dict[int, str]:
    """Finds the matches by step.

    A step is the last number in the names that have a wildcard. A match with none, such as `last`, is left out.
    """
    found: dict[int, str] = {}
    for match in sorted(glob.glob(str(pattern), root_dir=folder)):  # noqa: PTH207 (Path.glob takes no absolute pattern)
        names = [name for name, part in zip(Path(match).parts, pattern.parts, strict=True) if _WILDCARD.search(part)]
        # Neither a decimal, such as a loss of 0.25, nor a suffix's digit, as in .h5, is a step.
        numbers = re.findall(r"(?<!\d)(?<!\d\.)\d+(?!\.?\d)", re.sub(r"\.[a-z]\w*$", "", "/".join(names)))
        if not numbers:
            continue
        if (step := int(numbers[-1])) in found:
            raise SimyardError(f"{found[step]} and {match} both seem to be step {step}; narrow the glob")
        found[step] = str((folder / match).absolute())
    if not found:
        raise SimyardError(
            f"the glob {pattern} matches no checkpoint with a step in its name, from {folder.absolute()}"
        )
    return found
