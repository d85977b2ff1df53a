"""The `skills` policy."""

from typing import Any

from simyard.robot.actions import EpisodeError
from simyard.robot.policies.base import Policy
from simyard.robot.sim.layout import SceneState
from simyard.robot.skills.doing import carry_out
from simyard.robot.skills.hand import SQUEEZE, Motion, SkillFailed, toward
from simyard.robot.skills.language import read
from simyard.robot.skills.naming import NotUnderstood
from simyard.robot.skills.probe import Probe
from simyard.robot.skills.world import World

# Lets what was released come to rest before the policy says that it has finished.
CLOSING_STEPS = 8


class SkillsPolicy(Policy):
    """Follows the instruction that it is given. It is never shown the task's goal."""

    uses_images = False
    privileged = True
    stand_in = True

    def __init__(self, attempts: int = 3) -> None:
        self._attempts = max(1, int(attempts))
        self._scene: tuple[World, Probe] | None = None
        self._instruction: str | None = None

    @property
    def provider_name(self) -> str:
        return "skills"

    def set_robot_state_keys(self, robot_state_keys: list[str]) -> None:
        """The skills read no sensors."""

    async def reset(self, seed: int) -> None:
        self._instruction, self.finished = None, None

    async def get_actions(
        self, observation_dict: dict[str, Any], instruction: str, **kwargs: Any
    ) -> list[dict[str, Any]]:
        state: SceneState | None = kwargs.get("scene")
        if state is None:
            raise EpisodeError(
                "the skills policy is privileged: it needs the simulator's poses, which only Simyard's loops pass"
            )
        if not self._scene or self._scene[0].layout is not state.layout:
            self._scene, self._instruction = (world := World(state.layout), Probe(world)), None
        self._scene[0].update(state)
        if instruction != self._instruction:
            self._instruction, self.finished = instruction, None
            self._actions = self._follow(*self._scene, instruction)
        return [{"action": next(self._actions).tolist()}]

    def _follow(self, world: World, probe: Probe, instruction: str) -> Motion[None]:
        try:
            yield from carry_out(world, probe, read(world, instruction, probe.held()), self._attempts)
            ending = "done"
        except NotUnderstood as error:
            ending = f"not understood: {error}"
        except SkillFailed as error:
            ending = f"failed: {error}"
        here, width = world.hand, SQUEEZE if probe.held() else world.commanded_width
        for _ in range(CLOSING_STEPS):
            yield toward(world, here, width)
        self.finished = ending
        while True:
            yield toward(world, here, width)
