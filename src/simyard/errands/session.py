"""One errand. The runner, Gymnasium, the tools, the live page and `verify` all drive it."""

import math
from dataclasses import replace

import numpy as np

from simyard.errands.agents.observation import Observation
from simyard.errands.config import ErrandConfig
from simyard.errands.events import RULES_VERSION, Action, ErrandDetails, ErrandOutcome, Moment
from simyard.errands.house.house import house_of
from simyard.errands.house.model import BODY
from simyard.errands.names import AGENT, PAINTS
from simyard.errands.rules.geometry import Geometry
from simyard.errands.rules.snapshots import floor_plan, snapshot
from simyard.errands.rules.step import Result, step
from simyard.errands.tasks.judge import Judge
from simyard.errands.tasks.request import in_words
from simyard.errands.tasks.suites import draw_errand
from simyard.errors import SimyardError
from simyard.runs import Recorder, StandIn
from simyard.spatial.pose import Pose

GREY = 128  # all that a blind agent sees
LIBRARIES = ("numba", "shapely")


class Session:
    """Call `observe` and `act` in turn until `is_over`. `state`, `geometry` and `judge` are privileged."""

    def __init__(self, config: ErrandConfig) -> None:
        self.config = config
        self.house = house_of(config.house_seed)
        self.geometry = Geometry(self.house, config.camera)
        errand = draw_errand(config.suite, config.task, config.residents, self.geometry)
        self.state = errand.state
        self.orders = errand.orders
        self.judge = Judge(errand.destinations)
        self.judge.watch(self.state, self.geometry)
        self._recorder: Recorder[ErrandOutcome] | None = None
        self._action: Action | None = None
        self._result = Result("")
        self._observation: Observation | None = None
        self._walked_m = 0.0
        self._questions = 0
        self._refused = 0

    @property
    def request(self) -> str:
        """The errand, in the words that the agent is given."""
        return in_words(self.orders)

    @property
    def has_ended(self) -> bool:
        """True once the errand is decided, or the agent has given up."""
        return self._action == Action("give up") or self.judge.is_decided(self.state)

    @property
    def is_over(self) -> bool:
        return self.has_ended or self.state.time_s >= self.config.step_limit

    def observe(self) -> Observation:
        """Gives what the agent has now. Its picture can be drawn later, and still shows this moment."""
        if self._observation is None:
            state, result = self.state, self._result
            pose, figures = state.pose, self.geometry.figures(state)
            self._observation = Observation(
                orders=self.orders,
                step=state.time_s,
                steps_left=self.config.step_limit - state.time_s,
                pose=pose,
                carried=state.carried,
                result=result.text,
                was_refused=result.is_refused,
                heard=tuple(speech for speech in result.speech if speech.is_heard and speech.speaker != AGENT),
                draw=lambda: self._draw(pose, figures),
            )
        return self._observation

    def act(self, action: Action, reply: str | None = None) -> Result:
        """Takes one step. `reply` is the text that was read as the action, for the record."""
        if self.is_over:
            raise SimyardError("the errand is over")
        before = self.state.pose
        result = step(self.state, self.geometry, action, may_ask=self.config.may_ask)
        self.judge.watch(self.state, self.geometry)
        self._action = action
        self._result = result
        self._observation = None
        self._walked_m += math.dist(before.feet, self.state.pose.feet)
        self._questions += action.verb == "ask" and not result.is_refused
        self._refused += result.is_refused
        self._write(reply)
        return result

    def outcome(self) -> ErrandOutcome:
        """Scores the errand as it stands."""
        cause = self.judge.cause(self.state)
        subgoals = self.judge.subgoals(self.state)
        return ErrandOutcome(
            success=cause is None,
            cause=cause,
            subgoals_met=sum(subgoal.is_met for subgoal in subgoals),
            subgoals=len(subgoals),
            steps=self.state.time_s,
            walked_m=round(self._walked_m, 2),
            questions=self._questions,
            refused=self._refused,
        )

    def moment(self) -> Moment:
        """Describes the last step and the world after it, as the record does."""
        return Moment(
            step=self.state.time_s,
            action=self._action,
            reading=str(self._action or ""),
            is_refused=self._result.is_refused,
            result=self._result.text,
            speech=self._result.speech,
            subgoals=self.judge.subgoals(self.state),
            **snapshot(self.house, self.state),
        )

    def record(self, agent: str, stand_in: StandIn | None = None) -> Recorder[ErrandOutcome]:
        """Begins a record, before the first step. The caller finishes it, or uses it as a `with` block."""
        config = self.config
        shirts = {resident.name: PAINTS[resident.shirt] for resident in self.state.residents}
        details = ErrandDetails(
            rules=RULES_VERSION,
            agent=agent,
            request=self.request,
            max_steps=config.step_limit,
            colours={**{str(colour): paint for colour, paint in PAINTS.items()}, **shirts},
            picture_size=(config.camera.width, config.camera.height),
            plan=floor_plan(self.house),
        )
        self._recorder = Recorder(
            config.output_dir,
            "errands",
            config,
            lambda run: self.outcome(),
            details=details,
            stand_ins=[stand_in],
            libraries=LIBRARIES,
            frame_name=lambda request: None,  # each picture is kept once, with its moment
        )
        self._write(None)
        return self._recorder

    def _write(self, reply: str | None) -> None:
        if recorder := self._recorder:
            name = f"step_{self.state.time_s:04d}"
            frame = recorder.add_frame(name, self.observe().png) if self.config.frames else {}
            recorder.add_event(self.moment().model_copy(update={"reply": reply, **frame}))

    def _draw(self, pose: Pose, figures: dict[int, Pose]) -> tuple[np.ndarray, np.ndarray]:
        eye = replace(pose, z=pose.z + BODY.eye_height)
        frame = self.house.renderer.render(self.config.camera, eye, figures)
        return np.full_like(frame.rgb, GREY) if self.config.blind else frame.rgb, frame.depth
