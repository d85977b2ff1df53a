"""The tools of one episode. Their docstrings are what a model reads."""

import json
from dataclasses import replace

from simyard.errors import SimyardError
from simyard.robot.interfaces.tools import depth_answers
from simyard.robot.interfaces.tools.direct_control import MoveToPose, RepeatedAction, checked_pose
from simyard.robot.interfaces.tools.episode import ToolEpisode
from simyard.robot.skills import poses
from simyard.robot.specs.actions import CLOSE, OPEN, checked_action
from simyard.worlds.tools import ToolResult

STEPS_FOR_AN_INSTRUCTION = 300  # enough to pick and place, with a second try
STEPS_FOR_A_POSE = 300
MOST_GRASPS = 20
_GRIPPER = {"open": OPEN, "close": CLOSE, "keep": None}


class ArmTools:
    """Looks, measures and moves in whichever episode is under way."""

    def __init__(self, episode: ToolEpisode | None = None) -> None:
        self._current = episode

    def robot_look(self, camera: str = "") -> ToolResult:
        """Look without moving. No time passes.

        Args:
            camera: One of those that you were told of. By default, the usual ones, side by side.
        """
        episode = self._episode()
        return episode.view(f"Step {episode.session.steps} of {episode.session.max_steps}.", camera=camera)

    def robot_measure(self, x: int, y: int, camera: str = "") -> ToolResult:
        """Get the point in the world that a pixel shows, from depth. No time passes.

        Args:
            x: Pixels from the picture's left edge.
            y: Pixels from its top edge.
            camera: As for robot_look, whose picture this is.
        """
        return ToolResult(json.dumps(depth_answers.measurement(self._episode(), x, y, camera)))

    def robot_regions(self, camera: str = "") -> ToolResult:
        """List what depth shows standing apart on the table, with no names. No time passes.

        Each region has the `low` and `high` corners of its bounds, and `top`, the surface over its middle. If the
        camera sees it, it has a `pixel` on it and a `box` in the picture: left, top, right and bottom.

        Args:
            camera: As for robot_look.
        """
        episode = self._episode()
        return ToolResult(json.dumps(depth_answers.region_list(episode, camera)), episode.view("", camera=camera).png)

    def robot_grasps(self, x: int, y: int, camera: str = "", count: int = 3) -> ToolResult:
        """Propose ways to grasp the thing that a pixel shows, from depth, best first. No time passes.

        To use one, call robot_reach with its `approach`, its `orientation` and the gripper open, and then
        robot_move_to with its `position` and the gripper closed.

        Args:
            x: Pixels from the picture's left edge.
            y: Pixels from its top edge.
            camera: As for robot_look, whose picture this is.
            count: The most to propose, from 1 to 20.
        """
        if not 1 <= count <= MOST_GRASPS:
            raise SimyardError(f"count must be from 1 to {MOST_GRASPS}")
        return ToolResult(json.dumps(depth_answers.grasp_list(self._episode(), x, y, camera, count)))

    def robot_reach(
        self, position: list[float], orientation: list[float] | None = None, gripper: str = "keep"
    ) -> ToolResult:
        """Move the hand to a pose, keeping the arm and its load clear of what depth shows, and then work the gripper.

        If there is no clear way, the arm does not move.

        Args:
            position: x, y and z, in metres.
            orientation: Roll, pitch and yaw, in degrees; 0, 0, 0 points straight down. By default, as it is.
            gripper: open, close or keep.
        """
        return self._move(position, orientation, gripper, avoids=True)

    def robot_move_to(
        self, position: list[float], orientation: list[float] | None = None, gripper: str = "keep"
    ) -> ToolResult:
        """Move the hand to a pose in a straight line, through whatever is in the way, and then work the gripper.

        Args:
            position: x, y and z, in metres.
            orientation: Roll, pitch and yaw, in degrees; 0, 0, 0 points straight down. By default, as it is.
            gripper: open, close or keep.
        """
        return self._move(position, orientation, gripper, avoids=False)

    def robot_move(self, action: list[float], steps: int = 5) -> ToolResult:
        """Give the arm one action, and keep it up.

        Args:
            action: As you were told. By default x, y, z, roll, pitch, yaw and gripper, from -1 to 1.
            steps: How many twentieths of a second to keep it up, from 1 to 100.
        """
        if not 1 <= steps <= 100:
            raise SimyardError("steps must be from 1 to 100")
        episode = self._episode()
        space = episode.simulator.physics.action_space
        numbers = checked_action(action, space)
        result = episode.follow(RepeatedAction(numbers, steps), "moved directly", steps)
        if not space.excess(numbers).any():
            return result
        acted = space.as_acted(numbers).tolist()
        return replace(result, text=f"The action was out of range, and acted as {acted}.\n{result.text}")

    def robot_instruct(self, instruction: str, steps: int = STEPS_FOR_AN_INSTRUCTION) -> ToolResult:
        """Have the policy that you were told of carry out one instruction.

        Args:
            instruction: Such as "pick up the milk", "put it in the basket" or "open the top drawer".
            steps: How long it may take, in twentieths of a second. Most policies use all of it.
        """
        episode = self._episode()
        if steps < 1:
            raise SimyardError("steps must be 1 or more")
        return episode.follow(episode.policy, instruction[:2000], steps)

    def robot_undo(self, calls: int = 1) -> ToolResult:
        """Put everything back as it was before your last calls that moved the arm. This is privileged.

        Args:
            calls: How many of them to take back.
        """
        return self._episode().undo(calls)

    def _episode(self) -> ToolEpisode:
        if not self._current or self._current.session.result:
            raise SimyardError("no episode is under way; call robot_start")
        return self._current

    def _move(self, position: list[float], orientation: list[float] | None, gripper: str, avoids: bool) -> ToolResult:
        episode = self._episode()
        word = gripper.strip().lower()
        if word not in _GRIPPER:
            raise SimyardError(f"gripper is open, close or keep, not {gripper[:80]!r}")
        hand = poses.of_the_hand(episode.session.observe(images=False))
        goal = checked_pose(position, poses.in_degrees(hand).tolist() if orientation is None else orientation)
        path = episode.depth_scene().path_to(goal) if avoids else [goal]
        now = episode.session.latency_state.gripper
        move = MoveToPose(path, now, _GRIPPER[word] or now)
        return episode.follow(move, f"{'reach' if avoids else 'move to'} {position}, gripper {word}", STEPS_FOR_A_POSE)
