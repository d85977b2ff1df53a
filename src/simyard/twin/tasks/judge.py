"""Decides, from the world's state alone, whether an agent has done its task."""

from dataclasses import replace

from simyard.embodied.language.reading import ExpectedReply, Reading
from simyard.spatial.pose import Pose
from simyard.twin.tasks.goals.base import DrawView, Goal
from simyard.twin.tasks.questions.answers import Question


class Judge:
    """Keeps one agent's progress towards its goal, or its answer to its question. It may have neither."""

    def __init__(self, goal: Goal | None, question: Question | None) -> None:
        self.goal = goal
        self.question = question
        self.expected = ExpectedReply(
            done=bool(goal and goal.config.needs_done),
            answer=bool(question),
            choices=question.choices if question else (),
        )
        self.stops_done = 0
        self.answer: str | None = None
        self.has_stopped = False  # by the agent's own word, where the task waits for one
        self.is_at_goal = False  # where a goal waits for `done`: saying it here would succeed

    @property
    def has_task(self) -> bool:
        return bool(self.goal or self.question)

    @property
    def has_succeeded(self) -> bool:
        if self.question:
            return self.answer is not None and self.question.is_right(self.answer)
        return self.goal is not None and self.stops_done == len(self.goal.targets)

    def update(self, reading: Reading, pose: Pose, look: DrawView) -> None:
        """Checks the goal after a decision's movement, and takes the agent's `done` or its answer.

        An answer that cannot be read is asked for once more. Whatever the next decision gives then stands.
        """
        if self.question and (reading.answer is not None or self.expected.again):
            self.answer = self.answer if reading.answer is None else reading.answer
            form = self.question.form
            self.has_stopped = bool(self.expected.again) or form.read(self.answer or "") is not None
            self.expected = replace(self.expected, again=None if self.has_stopped else form)
        if not self.goal:
            return
        self.stops_done = self.goal.stops_done(self.stops_done, pose, look)
        if self.expected.done:
            stops = len(self.goal.targets)
            self.is_at_goal = self.stops_done == stops
            if reading.done:
                self.has_stopped = True
            else:
                self.stops_done = min(self.stops_done, stops - 1)
