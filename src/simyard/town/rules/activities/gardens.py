"""Garden beds. Each resident may have one, which recipes take from stage to stage."""

from simyard.town.rules.activities import goods
from simyard.town.state.rows import Person
from simyard.town.state.scenario import Recipe
from simyard.town.state.town_state import TownState

EMPTY = "empty"  # the stage of a garden bed that nobody has


def bed_for(world: TownState, person: Person, place: str) -> int:
    """Returns the tile of the resident's own garden bed, or of a free one."""
    if person.bed:
        return person.bed["tile"]
    free = set(world.grid.spots(world.setting.places[place]))
    free -= {gardener.bed["tile"] for gardener in world.people.values() if gardener.bed}
    free -= {errand.progress.get("bed") for errand in world.errands.values()}
    if not free:
        raise goods.Blocked("Every garden bed is taken.")
    return min(free, key=lambda tile: (world.grid.ground[tile] != "s", tile))


def advance(world: TownState, person: Person, recipe: Recipe, tile: int) -> None:
    stage = recipe.bed[1] if recipe.bed else EMPTY
    person.bed = None if stage == EMPTY else {"tile": tile, "stage": stage, "ripe_at": world.now + recipe.ripens_s}
