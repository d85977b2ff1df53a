"""An agent that is a vision-language model, or a Python function in its place. It sees and answers in free text."""

from collections import deque

from simyard.embodied.language.points import usual_unit_of
from simyard.errands.agents.base import Decision
from simyard.errands.agents.language import read_action
from simyard.errands.agents.observation import Observation
from simyard.errands.config import ErrandConfig
from simyard.errands.names import KINDS
from simyard.errands.rules.geometry import REACH_M
from simyard.errands.rules.speech import EARSHOT_M
from simyard.errands.rules.step import STRIDE_M
from simyard.errands.tasks.request import in_words
from simyard.models import Message, Model, Request

STEPS_SHOWN, LINES_KEPT = 8, 12
HOW_THINGS_WORK = (
    f"You can walk up to {STRIDE_M:g} m in a step, reach {REACH_M:g} m, and carry one thing. Things may be shut away "
    "in a drawer, a cupboard, a wardrobe or the fridge. A sign over each door names the room behind it. "
    "If you hand the wrong thing to the person who asked, the errand has failed."
)


class PromptedAgent:
    """Shows the model its view, its last steps and what it has heard."""

    def __init__(self, model: Model, config: ErrandConfig) -> None:
        self._model = model
        self._config = config
        self._unit = usual_unit_of(model.config.model)
        self._steps: deque[str] = deque(maxlen=STEPS_SHOWN)
        self._heard: deque[str] = deque(maxlen=LINES_KEPT)
        self._last: Decision | None = None

    def decide(self, seen: Observation) -> Decision:
        if self._last:
            self._steps.append(f"{seen.step}. {self._last.action}: {seen.result}")
        self._heard.extend(f'At step {seen.step}, {speech.speaker} said: "{speech.text}"' for speech in seen.heard)
        labels = {"suite": self._config.suite, "task": self._config.task, "step": seen.step}
        request = Request((Message(self._prompt(seen), (seen.png,)),), purpose="decide", labels=labels)
        reply = self._model.ask(request).text
        self._last = Decision(read_action(reply, self._config.camera, self._unit), reply)
        return self._last

    def _prompt(self, seen: Observation) -> str:
        camera = self._config.camera
        size = f"{camera.width} x {camera.height}" if self._unit == "pixels" else "1000 x 1000"
        asking = f"ask about the red mug (someone within {EARSHOT_M:g} m; any {', '.join(KINDS)})"
        sections = [
            f"You run an errand in a house. {in_words(seen.orders)}",
            HOW_THINGS_WORK,
            "\n".join(["Your last steps:", *self._steps]) if self._steps else "",
            "\n".join(self._heard),
            seen.status,
            f"The picture is your view. Point in it as if it were {size} pixels, from the top left. The actions are:",
            "\n".join(
                [
                    "turn left 30 degrees and move forward 1 m (or any other such move)",
                    "look down 20 degrees",
                    "go to pixel (x, y)",
                    "open pixel (x, y)",
                    "close pixel (x, y)",
                    "pick up pixel (x, y)",
                    "put down at pixel (x, y)",
                    "give to pixel (x, y)",
                    *([asking] if self._config.may_ask else []),
                    "wait",
                    "give up",
                ]
            ),
            'End your reply with "Action:" and one action.',
        ]
        return "\n\n".join(filter(None, sections))
