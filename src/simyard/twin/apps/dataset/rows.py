"""The files of a training set. docs/agents.md describes each column.

Loaders guess a column's type from its first values, so absent text is "" and never null.
"""

from typing import Literal

from simyard.embodied.language.command import Command
from simyard.runs.format import RecordModel, optional
from simyard.spatial.pose import Pose
from simyard.twin.sensors.masks import SeenObject

DATASET_VERSION = 1
ROWS, SUMMARY = "metadata.jsonl", "dataset.json"

RunOutcome = Literal["success", "failure", "no goal", "unfinished"]


class MessagePart(RecordModel):
    """One part of a message. An image part stands for the next of the row's pictures."""

    type: Literal["image", "text"]
    text: str | None = None


class ChatTurn(RecordModel):
    """One message, as chat templates take it."""

    role: Literal["user", "assistant"]
    content: list[MessagePart]


class DatasetRow(RecordModel):
    """A line of metadata.jsonl: one decision. `imagefolder` turns each column that ends in file_name into pictures."""

    file_name: str
    file_names: list[str]
    messages: list[ChatTurn]
    task: str
    prompt: str
    reply: str
    action: str
    command: Command
    parse_status: str
    collided: bool
    pose: Pose
    pose_after: Pose
    intrinsics: list[list[float]]
    camera_to_world: list[list[float]]
    outcome: RunOutcome
    success: bool
    decided_by: str
    action_mode: str
    stand_in: bool
    stand_in_kind: str
    privileged: bool
    run: str
    agent: str
    step: int
    scene: str
    depth_file_name: str | None = optional()
    masks_file_name: str | None = optional()
    objects: list[SeenObject] | None = optional()


class DatasetSummary(RecordModel):
    """The contents of dataset.json."""

    version: int = DATASET_VERSION
    rows: int
    runs: int
    runs_left_out: int  # with no decision, or with no success where only successes were asked for
    only_successes: bool
    sensors: list[str]
    stand_in: bool
    decided_by: dict[str, int]  # rows


def chat(prompt: str, pictures: int, reply: str) -> list[ChatTurn]:
    """Builds one exchange, with the pictures before the prompt."""
    asked = [*[MessagePart(type="image")] * pictures, MessagePart(type="text", text=prompt)]
    return [
        ChatTurn(role="user", content=asked),
        ChatTurn(role="assistant", content=[MessagePart(type="text", text=reply)]),
    ]
