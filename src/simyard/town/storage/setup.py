"""What a town is run with beside its scenario. It is saved with the town, so that a resume drops none of it.

Plug-ins and models are saved by name only, and never loaded from there: the database may be someone else's.
"""

from collections.abc import Collection

from pydantic import Field

from simyard.config.settings import Settings, check
from simyard.errors import SimyardError
from simyard.town.config import Droppable
from simyard.town.minds.plugins import Plugins
from simyard.town.minds.settings import MindSettings
from simyard.town.state.rows import Meta
from simyard.town.storage.store import TownStore

KEPT_OF_THE_MIND = {"plans", "retrieval", "reflections", "prompts"}  # they name nothing to load or to reach
MAX_NAME_CHARS = 300  # in a message


class TownSetup(Settings):
    """The plug-ins, models and settings that a town was last given."""

    plugins: dict[str, str] = Field(default_factory=dict)  # how each was named, by its action's id
    model: str | None = None  # its label
    reranker: str | None = None
    mind: MindSettings = MindSettings()  # only its KEPT_OF_THE_MIND

    def resumed(self, mind: MindSettings) -> MindSettings:
        """Fills in the saved settings that `mind` leaves unset."""
        return mind.model_copy(update=self.mind.model_dump(include=KEPT_OF_THE_MIND - mind.model_fields_set))

    def after(self, plugins: Plugins, mind: MindSettings, without: Collection[Droppable]) -> "TownSetup":
        """The setup once the town is opened with these. A model is forgotten only when that is asked for."""
        model = None if "model" in without else self.model
        reranker = None if "reranker" in without else self.reranker
        return TownSetup(
            plugins=plugins.names,
            model=mind.label if mind.model else model,
            reranker=mind.reranker or reranker,
            mind=MindSettings(**mind.model_dump(include=KEPT_OF_THE_MIND)),
        )

    def require_plugins(self, given: Plugins, meta: Meta, source: object) -> None:
        """Refuses to go on without a plug-in that the town had."""
        missing = [_quoted(name) for key, name in self.plugins.items() if key not in given.actions]
        if missing or (meta.has_plugins and not given.actions):
            plugin = f"the plug-in {' and '.join(missing)}" if missing else "a plug-in"
            raise SimyardError(
                f"{source} was run with {plugin}, and a saved town never loads code; "
                "if you trust it, name it again with --plugin, or else give --without plugins"
            )

    def models_left_out(self, mind: MindSettings, without: Collection[Droppable]) -> dict[Droppable, str]:
        """Describes each model that the town had, and that is neither named again nor given up."""
        left_out: dict[Droppable, str] = {}
        if self.model and not mind.model:
            left_out["model"] = f"the model {_quoted(self.model)}"
        if self.reranker and not mind.reranker:
            left_out["reranker"] = f"the reranker {_quoted(self.reranker)}"
        return {kind: words for kind, words in left_out.items() if kind not in without}


def saved_setup(store: TownStore, meta: Meta) -> TownSetup:
    """Reads the latest setup. A town that saved none still shows two of its mind's settings in its state."""
    data = store.setup_data()
    if data is not None:
        return check(TownSetup, data, str(store.path))
    plans = meta.plans_by_model or not meta.thoughts_per_hour
    return TownSetup(mind=MindSettings(plans=plans, reflections=meta.reflects))


def _quoted(name: str) -> str:
    return repr(name[:MAX_NAME_CHARS])
