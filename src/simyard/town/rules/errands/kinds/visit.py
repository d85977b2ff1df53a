"""Go to a place."""

from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work

GO = "(?:visit|(?:go|walk|head)(?: over)?(?: to)?)"


class Visit(StepKind):
    name = "visit"
    title = "Go to a place"
    label = "Go to"
    slots = (Slot("place", question="Where should I go?"),)
    verb = "go_to"
    alike = ("meet", "inspect")
    patterns = (rf"{GO} (?P<place>.+)",)

    def act(self, work: Work) -> StepStatus:
        place = work.world.setting.places[work.action["place"]]
        if not work.go(place.id):
            return StepStatus.BUSY
        work.add_evidence("visited", f"{work.person.name} reached {place.name}.", place=place.id)
        return StepStatus.DONE
