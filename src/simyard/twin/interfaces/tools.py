"""The twin's tools, for MCP and Strands."""

from typing import TYPE_CHECKING, Literal

from simyard.config.settings import check
from simyard.errors import SimyardError, require_extra
from simyard.worlds.tools import ToolResult

if TYPE_CHECKING:
    from simyard.twin.config import TaskConfig, TwinConfig
    from simyard.twin.interfaces.walk import Walk
    from simyard.twin.sim.loaded_scene import LoadedScene


class WalkTools:
    """The tools of a walk that is under way."""

    def __init__(self, walk: "Walk | None" = None) -> None:
        self._walk = walk

    def twin_move(self, move: str) -> ToolResult:
        """Move, and get the new view. Only the world says when the goal is reached.

        Args:
            move: In plain words, such as "turn left 30 degrees and move forward 1 m" or "look down 20 degrees".
                Also "look around", "go to pixel (300, 250)", and where the task asks for one, "done" or "answer 3".
        """
        return self._under_way().move(move)

    def twin_navigate(self, target: str, moves: int = 100) -> ToolResult:
        """Have a navigator search for a thing or a room, and walk up to it. It goes by sight, so it can be wrong.

        Args:
            target: Such as "sofa", "kitchen" or "chair by the window in the office". Repeat it to search on.
            moves: The most moves that it may make, from 1 to 250.
        """
        return self._under_way().navigate(target, moves)

    def twin_measure(self, x: int, y: int) -> ToolResult:
        """Read your sensors at one pixel of the present view: how far it is, where, and what. It takes no turn.

        Args:
            x: Pixels from the left edge.
            y: Pixels from the top edge.
        """
        agent = self._under_way().agent
        from simyard.twin.interfaces.tool_results import measurement

        return ToolResult(measurement(agent, x, y))

    def _under_way(self) -> "Walk":
        if not self._walk:
            raise SimyardError("call twin_start first")
        return self._walk


class TwinTools(WalkTools):
    """Lets an outside agent walk through the scene, and records each walk."""

    def __init__(self, config: "TwinConfig | None", output_dir: str) -> None:
        super().__init__()
        self._config = config
        self._output_dir = output_dir
        self._scene: LoadedScene | None = None

    def twin_start(
        self,
        goal: str = "",
        episode: int = -1,
        question: str = "",
        needs_done: bool = False,
        sensors: list[Literal["depth", "masks", "camera"]] | None = None,
    ) -> ToolResult:
        """Start a walk through a 3D building, and get your task and your first view.

        Args:
            goal: A thing in the building to get close to, such as "sofa". By default, the building's own task.
            episode: From 0, a generated task with a start of its own, in place of a goal.
            question: In place of a goal, a question that the world checks, such as "How many chairs are there?".
            needs_done: With a goal: it counts only if you say "done" there.
            sensors: What else each view brings. Masks name every object in view, so the record is marked privileged.
        """
        require_extra("twin")
        from simyard.twin.config import TwinConfig
        from simyard.twin.interfaces.tool_results import task_lines, view_result
        from simyard.twin.interfaces.walk import Walk
        from simyard.twin.session import Session, open_scene

        config = (self._config or TwinConfig()).with_values("visualization", output_dir=self._output_dir)
        agent, *others = config.agent_configs
        if others:
            raise SimyardError("these tools drive one agent, and the config has several")
        agent = agent.model_copy(update={"task": _task(goal, episode, question, needs_done) or agent.task})
        config = config.with_agents([agent]).with_sensors(sensors, "twin_start")
        self._scene = self._scene or open_scene(config)
        session = Session(config, self._scene)
        folder = session.record(outside_agent=True).path
        self.close()
        self._walk = Walk(session)
        return view_result(self._walk.agent, *task_lines(self._walk.agent), f"Record: {folder}")

    def close(self) -> None:
        """Ends the record of the walk that is under way."""
        if self._walk:
            self._walk.session.close()


def _task(goal: str, episode: int, question: str, needs_done: bool) -> "TaskConfig | None":
    from simyard.twin.config import TaskConfig

    if needs_done and not goal:
        raise SimyardError("needs_done goes with a goal")
    task: dict[str, object] = {"question": question} if question else {}
    if goal:
        task["goal"] = {"reach": goal, "needs_done": needs_done}
    elif episode >= 0:
        task["episode"] = episode
    return check(TaskConfig, task, "twin_start") if task else None
