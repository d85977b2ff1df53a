"""One episode: asks the policy, steps the simulator, and records both."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.actions import EpisodeError, checked_actions
from simyard.robot.config import FaultConfig
from simyard.robot.faults import Fault
from simyard.robot.observations import for_policies, grey_pictures
from simyard.robot.policies.base import Policy
from simyard.robot.recorder import Recorder
from simyard.robot.rollouts import Rollout
from simyard.robot.stage import Stage

STOP_POLL_S = 0.05

T = TypeVar("T")


class Stopped(Exception):
    """Someone asked the run to stop."""


class Episode:
    def __init__(
        self,
        stage: Stage,
        recorder: Recorder,
        *,
        init_state: int,
        max_steps: int,
        seed: int,
        faults: Sequence[FaultConfig] = (),
        blind: bool = False,
        stop: threading.Event | None = None,
    ) -> None:
        stage.reset(init_state)
        self.stage, self.max_steps, self.steps = stage, max_steps, 0
        self.instruction: str | None = None
        self.result: dict[str, Any] | None = None
        self._recorder, self._init_state, self._stop = recorder, init_state, stop or threading.Event()
        self._seed = int(np.random.SeedSequence([seed, stage.task.index, init_state]).generate_state(1)[0])
        self._faults = [Fault(fault, cast(Any, stage)) for fault in faults]
        self._policy: Policy | None = None
        self._rollout: Rollout | None = None
        self._succeeded, self._is_blind = False, blind
        self._policy_calls, self._policy_s = 0, 0.0
        recorder.begin(stage, init_state, max_steps)

    @property
    def is_over(self) -> bool:
        return self._succeeded or self.steps >= self.max_steps or self.result is not None

    def pictures(self) -> dict[str, np.ndarray]:
        """What the policy and the planner are shown."""
        return grey_pictures() if self._is_blind else self.stage.pictures()

    def film(self, rollout: Rollout) -> None:
        self._rollout = rollout
        rollout.add(self.stage)

    async def follow(self, policy: Policy, instruction: str, steps: int, horizon: int | None, **source: Any) -> None:
        """Runs up to `steps` steps, or until the policy says that it has finished with the instruction."""
        if policy is not self._policy or policy.finished:
            self._policy = policy
            await self._unless_stopped(policy.reset(self._seed))
        if instruction != self.instruction or source:
            self.instruction = instruction
            self._recorder.note("instruction", text=instruction, **source)
        last = self.steps + steps
        while not self.is_over and self.steps < last and not policy.finished:
            observation = for_policies(
                self.stage.observe(images=False) | (self.pictures() if policy.uses_images else {})
            )
            scene = {"scene": self.stage.scene_state()} if policy.privileged else {}
            asked_at = time.perf_counter()
            chunk = checked_actions(await self._unless_stopped(policy.get_actions(observation, instruction, **scene)))
            self._policy_calls += 1
            self._policy_s += time.perf_counter() - asked_at
            for action in chunk[: horizon or policy.horizon]:
                if not self.is_over and self.steps < last:
                    self._step(action)

    @contextmanager
    def ending_on_error(self) -> Iterator[None]:
        """An EpisodeError ends the episode and goes no further. Anything else ends it, and is raised."""
        try:
            yield
        except (Stopped, KeyboardInterrupt, asyncio.CancelledError):
            self.end("stopped")
            raise
        except SimyardError as error:
            self.end("error", str(error))
            if not isinstance(error, EpisodeError):
                raise

    def end(self, outcome: str | None = None, message: str | None = None) -> dict[str, Any]:
        if self.result is None:
            policy, task = self._policy, self.stage.task
            outcome = outcome or ("success" if self._succeeded else "failure")
            if outcome == "failure" and not message:
                message = f"the policy stopped ({policy.finished})" if policy and policy.finished else "out of steps"
            rollout, self._rollout = self._rollout, None
            video = rollout and rollout.finish(
                self._init_state + 1, self._succeeded, self.instruction or task.instruction
            )
            self.result = self._recorder.note(
                "end",
                outcome=outcome,
                message=message,
                policy=policy and policy.label,
                stand_in=bool(policy and (policy.stand_in or policy.privileged)),
                preprocessing=policy and policy.preprocessing,
                policy_calls=self._policy_calls,
                policy_ms=round(1000 * self._policy_s),
                video=video and str(video),
            )
        return self.result

    def _step(self, action: np.ndarray) -> None:
        if self._stop.is_set():
            raise Stopped
        for fault in self._faults:
            if happened := fault.strike(self.steps):
                self._recorder.note("fault", **happened)
            action = fault.distort(action, self.steps)
        self._succeeded = self.stage.step(action)
        self._recorder.step(self.stage, action)
        self.steps += 1
        if self._rollout:
            self._rollout.add(self.stage)

    async def _unless_stopped(self, work: Awaitable[T]) -> T:
        task = asyncio.ensure_future(work)
        try:
            while not task.done():
                await asyncio.wait([task], timeout=STOP_POLL_S)
                if self._stop.is_set():
                    raise Stopped
        finally:
            task.cancel()
        try:
            return task.result()
        except SimyardError:
            raise
        except Exception as error:  # a policy is anyone's code
            raise EpisodeError(f"the policy raised {type(error).__name__}: {str(error)[:500]}") from None
