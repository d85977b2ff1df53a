"""Plays one arm with one seed, as a trial of the evaluator. Its measurements go into its record."""

import itertools
import json
import math
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from simyard.causes import ErrorCause
from simyard.config import user_code
from simyard.config.settings import check
from simyard.town.config import TownConfig
from simyard.town.events import TownDetails, describe_mind
from simyard.town.experiments import assignment, surveys
from simyard.town.experiments.arm import Arm, most_answers, most_moves, most_thoughts
from simyard.town.experiments.asking import NOBODY
from simyard.town.experiments.assignment import Conditions
from simyard.town.experiments.design import Intervention
from simyard.town.experiments.groups.game import Game
from simyard.town.experiments.groups.playing import play_in
from simyard.town.experiments.groups.replay import GAMES_FILE, games_file
from simyard.town.experiments.measurements import MEASUREMENTS_FILE, Measurements
from simyard.town.minds.mind import Mind
from simyard.town.play.recorder import TownRecorder
from simyard.town.session import Town
from simyard.town.state.clock import HOUR, MINUTE, in_words, seconds_at
from simyard.town.state.scenario import Scenario
from simyard.worlds.outcomes import Outcome, outcome_of
from simyard.worlds.trials import Job, Trial

SETTING = "arm"  # the key of a task's settings that makes it an experiment's
SAMPLE_EVERY_S, MAX_SAMPLES = 30 * MINUTE, 100
TOLD, NOT_TOLD = "told", "not told"


def run_arm(job: Job) -> Outcome:
    arm = Arm.model_validate(job.trial.task.settings[SETTING])
    seed = job.trial.seed
    scenario = check(Scenario, arm.scenario, "the scenario")
    conditions = assignment.conditions_of(arm.assign, scenario, seed)
    scenario = assignment.with_conditions(scenario, conditions)
    mind = arm.mind.model_copy(update={"model": job.model})
    config = TownConfig(seed=seed, hours=arm.seconds / HOUR, output_dir=str(job.folder), mind=mind)
    bundle = job.trial.task.file
    plugins = plugins_under(job.root_of(bundle) if bundle else None, arm.plugins)
    with Town(None, scenario, seed=seed, mind=mind, plugins=plugins) as town:
        # A model that cannot be reached ends the run, which can be run again.
        town.mind = Mind(mind, town.store, seed, lambda call: town.on_call(call), may_fall_back=False)
        task = f"{job.trial.task.group}: {job.trial.task.name}, seed {seed}"
        recorder = TownRecorder(config, TownDetails(mind=mind.label, task=task))
        measured = Measurements(town)
        recorder.follow(town)
        with recorder:
            if played := _live(town, arm, conditions, measured):
                recorder.add_file(GAMES_FILE, games_file(played))
            recorder.checkpoint()
            recorder.add_file(MEASUREMENTS_FILE, zlib.compress(json.dumps(measured.tables).encode()))
    if recorder.summary.status == "interrupted":
        raise KeyboardInterrupt
    ending = recorder.summary.typed_outcome
    metrics = {"decisions": ending.mind.get("decisions", 0), "fallbacks": ending.mind["fallbacks"]}
    metrics["unmade"] = measured.unmade
    label, stand_in = describe_mind(ending.mind), town.mind.stand_in
    usage = ending.mind
    # Where the model gave nothing and no rule took its place, the figures are nobody's.
    if job.model and not (usage["answers"] or usage["fallbacks"]) and (usage["requests"] or not arm.seconds):
        why = "never gave a usable answer" if usage["requests"] else "was never asked"
        label, stand_in = f"{NOBODY}, since {mind.label} {why}", mind.stand_in
    verdict = Outcome(status="success", metrics=metrics, end=ending.state_hash, label=label)
    outcome = outcome_of(recorder.summary, job, verdict)
    outcome.stand_in = stand_in
    return outcome.as_error(ErrorCause.RUN_FAILED, outcome.message) if outcome.status == "failure" else outcome


def most_requests(trial: Trial) -> int:
    arm = Arm.model_validate(trial.task.settings[SETTING])
    embeds = bool(trial.agent.spec.model and trial.agent.spec.model.embedding_model)
    answers = sum(most_answers(arm, survey) for survey in arm.surveys)
    moves = sum(most_moves(arm, group, step) for group in arm.groups for step in group.steps)
    return most_thoughts(arm) + (answers + moves) * (1 + embeds)


def plugins_under(root: Path | None, references: Iterable[str]) -> list[str]:
    """Names the plug-ins that are in files from the root of their bundle, wherever that now is."""
    return [str(root / reference) if root and user_code.file_in(reference) else reference for reference in references]


def _live(town: Town, arm: Arm, conditions: Conditions, measured: Measurements) -> list[list[Game]]:
    """Runs the arm to its end, and gives each group's games. Groups meet after interventions, and before surveys."""
    start = town.world.now
    apart = SAMPLE_EVERY_S * max(1, math.ceil(arm.seconds / SAMPLE_EVERY_S / MAX_SAMPLES))
    samples = {*range(start, start + arm.seconds, apart), start + arm.seconds}
    moments = [step.at for step in arm.interventions] + [at for survey in arm.surveys for at in survey.at]
    moments += [group.at for group in arm.groups]
    played = []
    for factor, dealt in conditions.items():
        for person in town.world.residents:
            measured.add_assignment(person.id, factor, dealt[person.id])
    draws = itertools.count(1)
    for now in sorted(samples | {seconds_at(moment) for moment in moments if moment}):
        town.run(now - town.world.now)
        for intervention in (step for step in arm.interventions if step.at == in_words(now)):
            _intervene(town, intervention, _hearers(town, intervention, conditions, draws, measured), measured)
        town.settle_thoughts()  # so that hearers have made up their minds before they are asked
        played += [play_in(town, group, conditions, measured) for group in arm.groups if group.at == in_words(now)]
        due = [survey for survey in arm.surveys if in_words(now) in survey.at]
        items = surveys.items_of(town, due, arm.assign, conditions)
        for item, response in zip(items, surveys.responses_to(town, items), strict=True):
            measured.add_answer(item.person.id, item.survey.id, response, item.wording)
        if now in samples:
            measured.sample()
    measured.list_residents()
    measured.list_beliefs()
    return played


def _hearers(
    town: Town, intervention: Intervention, conditions: Conditions, draws: Iterator[int], measured: Measurements
) -> list[str] | None:
    """Picks who is told in private, and notes a random draw as an assignment.

    An arm's first draw takes the same people as any other arm's first, and so on.
    """
    who = intervention.tell
    if not who or who.is_everyone:
        return None
    people = assignment.eligible(town, who, conditions)
    if not who.is_random:
        return [person.id for person in people]
    told = dict.fromkeys(person.id for person in assignment.drawn(town, people, who, f"tell {next(draws)}"))
    factor = f"{intervention.claim or 'the news'} at {in_words(town.world.now).removeprefix('day 1, ')}"
    for person in people:
        measured.add_assignment(person.id, factor, TOLD if person.id in told else NOT_TOLD)
    return list(told)


def _intervene(town: Town, intervention: Intervention, hearers: list[str] | None, measured: Measurements) -> None:
    for command in intervention.commands(hearers):
        if fact := town.command(None, **command).get("fact"):
            measured.follow_claim(fact, intervention.claim)
    for site in town.world.sites.values():
        if site.closed:
            measured.follow_claim(site.closed, None)
