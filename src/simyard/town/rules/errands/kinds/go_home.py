"""Go to one's own home."""

from simyard.town.rules.activities import goods
from simyard.town.rules.errands.kinds.base import StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.visit import GO
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState


class GoHome(StepKind):
    name = "go_home"
    title = "Go home"
    label = "Go home"
    patterns = (f"{GO} home",)

    def objection(self, step: StepData, world: TownState, resident: Person) -> str | None:
        return None if world.setting.personas[resident.id].home else f"{resident.name} has no home in town."

    def act(self, work: Work) -> StepStatus:
        setting = work.world.setting
        if not (home := setting.personas[work.person.id].home):
            raise goods.Failed(self.objection(work.action, work.world, work.person))
        if not work.go(home):
            return StepStatus.BUSY
        work.add_evidence("went_home", f"{work.person.name} went home to {setting.places[home].name}.", place=home)
        return StepStatus.DONE
