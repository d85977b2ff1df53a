"""Go to a place."""

from simyard.town.rules.errands.kinds.base import StepKind, StepStatus, Work


class Visit(StepKind):
    name = "visit"
    patterns = (r"(?:visit|(?:go|walk|head)(?: over)?(?: to)?) (?P<place>.+)",)
    prompt = "visit (place)"
    needs = ("place",)

    def act(self, work: Work) -> StepStatus:
        place = work.world.setting.places[work.action["place"]]
        if not work.go(place.id):
            return StepStatus.BUSY
        work.add_evidence("visited", f"{work.person.name} reached {place.name}.", place=place.id)
        return StepStatus.DONE
