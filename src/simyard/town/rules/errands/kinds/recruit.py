"""A project's stage: ask round until someone takes on the project's helper steps."""

from simyard.town.rules.activities import goods
from simyard.town.rules.errands import lifecycle
from simyard.town.rules.errands.kinds.base import StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.invite import people_to_ask
from simyard.town.rules.social import meetings, senses
from simyard.town.state.clock import HOUR


class Recruit(StepKind):
    name = "recruit"
    label = "Recruit a helper"
    needs_helper_steps = True

    def act(self, work: Work) -> StepStatus:
        world = work.world
        person = work.person
        errand = work.errand
        project = world.setting.projects[work.action["project"]]
        if "asking" not in errand.progress:
            errand.progress = {"asking": people_to_ask(work)}
        if not (asking := errand.progress["asking"]):
            raise goods.Failed("Nobody was free to help.")
        try:
            helper = world.people[asking[0]]
            if not work.seek(helper):
                return StepStatus.BUSY
        except goods.Blocked:
            errand.progress = {"asking": asking[1:]}
            return StepStatus.BUSY
        senses.speak(world, person, helper, f"Will you help me with a {project.name}?")
        if helper.errand or any(meeting.at < world.now + HOUR for meeting in meetings.promised(world, helper)):
            senses.speak(world, helper, person, "Sorry, I have my hands full. Try someone else.")
            work.add_evidence("help_refused", f"{helper.name} was too busy to help.", person=helper.id)
            errand.progress = {"asking": asking[1:]}
            return StepStatus.BUSY
        senses.speak(world, helper, person, "Gladly. Leave it to me.")
        helping = lifecycle.create(world, helper, person, f"Help with the {project.name}", "running")
        helping.parent = errand.id
        errand.helper_errand = helping.id
        lifecycle.set_steps(world, helping, project.helper_steps, "project")
        lifecycle.start(world, helping)
        work.add_evidence("help_accepted", f"{helper.name} agreed to help {person.name}.", person=helper.id)
        return StepStatus.DONE
