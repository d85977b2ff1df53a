"""Go back to whoever gave the errand, and say what was done."""

from simyard.town.rules.errands.kinds.base import StepKind, StepStatus, Work

MAX_REPORTED = 4  # the newest pieces of evidence, so that a project's report stays short


class ReportBack(StepKind):
    name = "report"
    title = "Report back"
    label = "Report back"
    patterns = (r"(?:report(?: back)?|come back)(?: to me)?",)
    compared = ()
    is_harmless = True

    def act(self, work: Work) -> StepStatus:
        done = (proof["text"] for proof in work.errand.evidence[-MAX_REPORTED:])
        return StepStatus.DONE if work.report(" ".join(["Here is my report.", *done])) else StepStatus.BUSY
