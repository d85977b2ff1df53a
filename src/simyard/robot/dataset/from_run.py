"""Makes a data set of a run that is over, by taking its actions again and drawing each step."""

from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from simyard.atomic import scratch_folder
from simyard.errors import SimyardError
from simyard.robot.dataset.assembly import WrittenDataset, assemble, require_free, successes_of
from simyard.robot.dataset.episode_writer import EpisodeWriter
from simyard.robot.episode.playback import played_back, recorded_config
from simyard.robot.events import EndEvent, InstructionEvent, StartEvent, StepsEvent
from simyard.runs import Run
from simyard.runs.integrity import require_whole


def write_dataset(run: Run, folder: Path, *, as_png: bool = False) -> WrittenDataset:
    require_whole(run)
    require_free(folder)
    config = recorded_config(run, None)
    numbers = {end.episode for end in successes_of(run)}
    with scratch_folder(folder.absolute().parent) as episodes, ExitStack() as writers:
        for event, simulator in played_back(run, episodes=numbers):
            if isinstance(event, StartEvent):
                writer = writers.enter_context(closing(EpisodeWriter(episodes / str(event.episode), config, as_png)))
            if isinstance(event, InstructionEvent):
                instruction = event.text
            for action in event.actions if isinstance(event, StepsEvent) else ():
                writer.add(simulator, np.array(action), instruction)
                simulator.step(action)
            if isinstance(event, EndEvent):
                if not simulator.success:
                    raise SimyardError(f"episode {event.episode} does not replay to a success; see `simyard verify`")
                writer.finish()
                writers.close()
        return assemble(run, config, episodes, folder)
