"""Go back to whoever gave the errand, and say what was done."""

from simyard.town.rules.errands.kinds.base import StepKind, StepStatus, Work
from simyard.town.rules.social import senses

MAX_REPORTED = 4  # the newest pieces of evidence, so that a project's report stays short


class ReportBack(StepKind):
    name = "report"
    patterns = (r"(?:report(?: back)?|come back)(?: to me)?",)
    prompt = "report (back to the asker)"
    compared = ()
    is_harmless = True

    def act(self, work: Work) -> StepStatus:
        giver = work.world.people[work.errand.giver]
        if not work.seek(giver):
            return StepStatus.BUSY
        done = (proof["text"] for proof in work.errand.evidence[-MAX_REPORTED:])
        senses.speak(work.world, work.person, giver, " ".join(["Here is my report.", *done]))
        text = f"{work.person.name} reported back to {giver.name}."
        work.add_evidence("reported", text, to=giver.id, to_tile=giver.tile)
        return StepStatus.DONE
