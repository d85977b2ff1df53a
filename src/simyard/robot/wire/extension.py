"""What Simyard's own server and clients add to both protocols, under one key that other servers never get."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from simyard.robot.actions import EpisodeError
from simyard.robot.policies.base import Policy

if TYPE_CHECKING:
    from simyard.robot.sim.layout import Layout, SceneState

KEY = "simyard"


def introduction(policy: Policy) -> dict[str, Any]:
    traits = {"stand_in": policy.stand_in, "privileged": policy.privileged, "uses_images": policy.uses_images}
    return {KEY: {"policy": policy.provider_name, **traits}}


def adopt(client: Policy, greeting: Any) -> str | None:
    """Gives a client the traits of the policy behind a Simyard server, and returns that policy's name."""
    served = greeting.get(KEY) if isinstance(greeting, dict) else None
    if not isinstance(served, dict):
        return None
    client.stand_in, client.privileged = bool(served.get("stand_in")), bool(served.get("privileged"))
    client.uses_images = bool(served.get("uses_images", True))
    return str(served.get("policy"))[:80]


def scene_fields(state: "SceneState | None") -> dict[str, Any]:
    if state is None:
        return {}
    return {
        KEY: {
            "scene": state.layout.scene_id,
            "qpos": state.qpos,
            "fixtures": state.fixture_poses,
            "width": state.commanded_width,
        }
    }


def ending(fields: Any) -> str | None:
    extra = fields.get(KEY) if isinstance(fields, dict) else None
    return str(extra["finished"])[:500] if isinstance(extra, dict) and extra.get("finished") else None


class Scenes:
    """The server's side: loads the shapes of the scene that a request names."""

    def __init__(self, assets: str | Path | None) -> None:
        self._assets = assets
        self._latest: Layout | None = None

    def state_in(self, request: dict[str, Any]) -> "SceneState":
        from simyard.robot.sim.layout import SceneState
        from simyard.robot.sim.simulator import Simulator
        from simyard.robot.tasks import find_task

        if not isinstance(fields := request.get(KEY), dict):
            raise EpisodeError(
                "this policy is privileged: it needs the simulator's poses, which only Simyard's clients send"
            )
        if not self._latest or list(self._latest.scene_id) != fields["scene"]:
            with Simulator(find_task(*fields["scene"]), assets=self._assets) as simulator:
                self._latest = simulator.layout
        return SceneState(
            self._latest, np.asarray(fields["qpos"]), np.asarray(fields["fixtures"]), float(fields["width"])
        )
